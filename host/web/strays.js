// Pointers that C hands back, and that lead into the copy of an argument.  That
// is freed as the call ends, so they must not reach the memory again.

import { bytesAt, decode } from './instance.js';
import { loans } from './loans.js';
import { Pointer } from './pointers.js';

/** @type {(value: unknown) => Pointer[]} */
const pointersIn = (value) =>
  value instanceof Pointer ? [value] : value && typeof value === 'object' ? Object.values(value).flatMap(pointersIn) : [];

/** @type {(first: {address: number}, second: {address: number}) => number} */
const byAddress = (first, second) => first.address - second.address;

/**
 * Those that point to text keep a copy of it, for the sake of `strchr` and its like.
 * @template Value
 * @param {Value} value A result, or what C has stored.
 * @param {import('./loans.js').Loans} list
 */
export function disarmStrays(value, list = loans) {
  const pointers = pointersIn(value).sort(byAddress);
  for (const { address, size = 0 } of [...list.values()].sort(byAddress).reverse()) {
    /** @type {Uint8Array | undefined} */
    let copy;
    for (let pointer; address <= Number(pointers.at(-1)?.address) && (pointer = pointers.pop());) {
      const offset = pointer.address - address;
      if (!address || offset > size) continue;
      if (['char', 'uint8_t'].includes(pointer.type)) {
        const text = (copy ??= bytesAt(address, size + 1).slice()).subarray(offset);
        pointer.string = (length) => decode(text, length);
      }
      pointer.type = '';
    }
  }
  return value;
}
