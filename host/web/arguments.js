// Passing strings, arrays and objects where C takes a pointer.  Each is copied
// into a loan, and if C `writes` there, back again after the call.

import { bytesAt, bytesOf, encode, raw } from './instance.js';
import { allocate, borrow, loans, scratch } from './loans.js';
import { Pointer, addressOf, refuse, types } from './pointers.js';

/**
 * Whether `value` is a typed array of `type`, but perhaps for its sign.
 * @param {any} value
 * @param {string} type
 */
const fits = (value, type) => value?.BYTES_PER_ELEMENT === types[type].size &&
  value[Symbol.toStringTag].startsWith('F') === types[type].View.name.startsWith('F');

/**
 * A view of the module's memory becomes a pointer, before the loan of another
 * argument can grow the memory and so empty it.
 * @param {any} value
 * @param {string} type
 */
export const pinned = (value, type) =>
  value?.buffer === raw.memory.buffer && (type === 'void' || fits(value, type))
    ? new Pointer(value.byteOffset, type, undefined, value.byteLength / types[type].size) : value;

/**
 * @param {any} value
 * @param {string} type
 * @param {boolean} [writes]
 * @param {unknown} original What `value` has the bytes of.
 * @returns {number}
 */
export function lendNumbers(value, type, writes, original = value) {
  const { size, View } = types[type];
  if (!Array.isArray(value) && !fits(value, type)) return addressOf(value, type);
  if (value.buffer === raw.memory.buffer) return value.byteOffset;
  const loan = borrow(original, size, value.length, Array.isArray(value) && type);
  const view = () => new View(raw.memory.buffer, loan.address, value.length);
  view().set(value);
  if (writes) loan.copyBack = () => (value.set ? value.set(view()) : Object.assign(value, view()));
  return loan.address;
}

/**
 * A plain array gets booleans back, not numbers.
 * @type {typeof lendItems}
 */
export const lendBooleans = (value, type, writes) => (Array.isArray(value) ? lendItems : lendNumbers)(value, type, writes);

/** @param {unknown} value */
export const lendString = (value) => lendNumbers(encode(value), 'char', false, value);

/**
 * @param {unknown} value
 * @param {boolean} [writes]
 */
export const lendBytes = (value, writes) =>
  ArrayBuffer.isView(value) ? lendNumbers(bytesOf(value), 'uint8_t', writes, value) : addressOf(value, 'void');

/**
 * An array of structs or of pointers; or one struct.
 * @param {any} value
 * @param {string} type
 * @param {boolean} [writes]
 * @param {typeof import('./strays.js').disarmStrays} [review] Sees what C has stored.
 */
export function lendItems(value, type, writes, review) {
  if (Object(value) !== value || value instanceof Pointer || ArrayBuffer.isView(value))
    return addressOf(value, type);
  const { size, get, set, update } = types[type];
  const items = Array.isArray(value) ? value : [value];
  const list = loans;
  const loan = borrow(value, size, items.length, type);
  items.forEach((item, index) => set(loan.address + index * size, item));
  if (writes)
    loan.copyBack = () => {
      const stored = Array.from(items, (_, index) => get(loan.address + index * size));
      review?.(stored, list);
      stored.forEach((now, index) => (items[index] = update && items[index] ? update(items[index], now) : now));
    };
  return loan.address;
}

/**
 * A struct that is passed by value.
 * @param {unknown} value
 * @param {import('./pointers.js').Type} type
 */
export function lendCopy(value, type) {
  const address = scratch(type.size);
  type.set(address, value);
  return address;
}

/**
 * A string that C is to free.
 * @param {unknown} value
 */
export function giveString(value) {
  if (typeof value !== 'string') return addressOf(value, 'char');
  const bytes = encode(value);
  const address = allocate(1, bytes.length);
  bytesAt(address).set(bytes);
  return address;
}

/**
 * Give a callback an array of C's to change.  It gets a copy, since a view would
 * empty if it made a call that grew the memory.
 * @param {Pointer} pointer
 * @param {(array: unknown) => unknown} use
 */
export function editing(pointer, use) {
  const copy = pointer.view().slice();
  const result = use(copy);
  pointer.view().set(copy);
  return result;
}

/**
 * A reference to a number also takes the number itself.
 * @param {unknown} value
 */
export const boxed = (value) => (['number', 'bigint', 'boolean'].includes(typeof value) ? [value] : value);

/**
 * @param {any} value
 * @param {number} fewest
 */
export const atLeast = (value, fewest) =>
  value?.length < fewest ? refuse(`list of at least ${fewest}`) : value;

/** @param {any} value */
export const sizeOf = (value) =>
  value && { length: value instanceof Pointer ? Number(value.length) * types[value.type].size : value.byteLength };

/**
 * The length that `arrays` share.  Any may be null.
 * @param {number} limit Of the C type that holds it.
 * @param {any[]} arrays
 */
export function lengthOf(limit, ...arrays) {
  const [length = 0, ...others] = arrays.filter((array) => array).map((array) => array.length ?? NaN);
  return length < limit && others.every((other) => other === length) ? length : refuse('length that fits, and that the arrays share');
}
