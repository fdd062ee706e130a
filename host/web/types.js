// Reading and writing the values of C's types in memory.

import { bytesAt, decode, encode, memoryView, raw, readString } from './instance.js';
import { lendString } from './arguments.js';
import { allocate } from './loans.js';
import { Pointer, addressOf, pointerAt, refuse } from './pointers.js';

/** @typedef {import('./pointers.js').Type} Type */

/**
 * @param {any} View
 * @returns {Type}
 */
export const numberType = (View, name = View.name.slice(0, -'Array'.length)) => ({
  View,
  size: View.BYTES_PER_ELEMENT,
  get: (address) => /** @type {any} */ (memoryView())['get' + name](address, true),
  set: (address, value) => /** @type {any} */ (memoryView())['set' + name](address, value, true),
});

/**
 * @param {Type} integer
 * @returns {Type}
 */
export const booleanType = (integer) => ({
  ...integer,
  get: (address) => !!integer.get(address),
  set: (address, value) => integer.set(address, value ? 1 : 0),
});

const addressType = numberType(Uint32Array);

/**
 * @param {(address: number) => unknown} fromAddress
 * @param {(value: any) => number} toAddress
 * @returns {Type & Record<'fromAddress' | 'toAddress', Function>}
 */
export const indirectType = (fromAddress, toAddress) => ({
  size: addressType.size,
  fromAddress,
  toAddress,
  get: (address) => fromAddress(addressType.get(address)),
  set: (address, value) => addressType.set(address, toAddress(value)),
});

/** @param {string} target */
export const pointerType = (target) =>
  indirectType((address) => pointerAt(address, target), (value) => addressOf(value, target));

export const stringType = () => indirectType(readString, lendString);

const refuseOpaque = () => refuse('pointer to a plain type');

/**
 * @param {number} size
 * @returns {Type}
 */
export const opaqueType = (size) => ({ size, get: refuseOpaque, set: refuseOpaque });

/**
 * A member that a value lacks is left as it is, even one called `valueOf`.
 * @param {number} size
 * @param {[name: string, offset: number, type: Type][]} members
 * @returns {Type}
 */
export const structType = (size, members) => ({
  size,
  get: (address) =>
    Object.fromEntries(members.map(([name, offset, type]) => [name, type.get(address + offset)])),
  set(address, value) {
    if (Object(value) !== value || value instanceof Pointer || Array.isArray(value)) refuse('plain object');
    for (const [name, offset, type] of members)
      if (![undefined, Object()[name]].includes(value[name])) type.set(address + offset, value[name]);
  },
  update: Object.assign,
});

/**
 * An array of char may hold what no string can, such as bytes after a zero.  So
 * C gets its own bytes back wherever an object's text has not been changed.
 * @param {Type} type A struct.
 * @param {[name: string, offset: number, size: number][]} texts Its arrays of char.
 * @returns {Type}
 */
export function keepingBytes(type, texts) {
  const images = new WeakMap();
  return {
    size: type.size,
    get(address) {
      const value = type.get(address);
      images.set(value, bytesAt(address, type.size).slice());
      return value;
    },
    set(address, value) {
      const image = images.get(value);
      for (const [name, offset, size] of image ? texts : [])
        if (value[name] !== undefined) bytesAt(address + offset).set(image.subarray(offset, offset + size));
      type.set(address, value);
    },
    update: (old, now) => (images.set(old, images.get(now)), Object.assign(old, now)),
  };
}

/**
 * @param {Type} element
 * @param {number} length
 * @returns {Type}
 */
export const arrayType = (element, length) => ({
  size: element.size * length,
  get: (address) => Array.from({ length }, (_, index) => element.get(address + index * element.size)),
  set(address, values) {
    if (!(values.length <= length)) refuse(`list of at most ${length}`);
    for (let index = 0; index < values.length; index++)
      element.set(address + index * element.size, values[index]);
  },
});

/**
 * An array of char, which text may fill to its end.
 * @param {number} size
 * @returns {Type}
 */
export const textType = (size) => ({
  size,
  get(address) {
    const bytes = bytesAt(address, size);
    return decode(bytes, bytes.includes(0) ? undefined : size);
  },
  set(address, value) {
    if (value === this.get(address)) return;
    const bytes = encode(value);
    if (!(bytes.length <= size)) refuse(`string of at most ${size} bytes`);
    bytesAt(address, size).fill(0).set(bytes);
  },
});

/**
 * @param {number} shift Within its first byte.
 * @param {number} width
 * @param {(width: number, bits: bigint) => bigint} extend
 * @param {(value: any) => unknown} Kind Number, BigInt or Boolean.
 * @returns {Type}
 */
export function bitFieldType(shift, width, extend, Kind) {
  const size = Math.ceil((shift + width) / 8);
  const mask = BigInt.asUintN(width, -1n) << BigInt(shift);
  /** @param {number} address */
  const unit = (address) => bytesAt(address, size).reduceRight((all, byte) => (all << 8n) | BigInt(byte), 0n);
  return {
    size,
    get: (address) => Kind(extend(width, unit(address) >> BigInt(shift))),
    set(address, value) {
      const bits = (unit(address) & ~mask) | ((BigInt(value) << BigInt(shift)) & mask);
      for (let index = 0; index < size; index++)
        bytesAt(address)[index] = Number((bits >> BigInt(8 * index)) & 255n);
    },
  };
}

/**
 * A struct with one member is passed as the number that has its bytes.
 * @param {unknown} value
 * @param {Type} from
 * @param {Type} to
 */
export function reinterpret(value, from, to) {
  const address = allocate(from.size);
  try {
    from.set(address, value);
    return to.get(address);
  } finally {
    raw.$free(address);
  }
}
