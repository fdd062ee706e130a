// Pointers as JavaScript holds them.

import { raw, readString } from './instance.js';
import { allocate, borrowing, repay } from './loans.js';

/**
 * How the values of a C type lie in memory.
 * @typedef {object} Type
 * @property {number} size
 * @property {(address: number) => any} get
 * @property {(address: number, value: any) => void} set
 * @property {any} [View] The typed array that can hold them.
 */

/** @type {Record<string, Type>} By name.  An opaque one has only a size. */
export const types = {};

/** interface.d.ts describes its methods. */
export class Pointer {
  /** @type {import('./loans.js').Loans} The strings that `set` has stored. */
  #loans = new Map();

  #free;

  /**
   * @param {number} address
   * @param {string} type
   * @param {(address: number) => void} free
   * @param {number} [length]
   */
  constructor(address, type, free = raw.$free, length) {
    this.address = address >>> 0;
    this.type = type;
    this.length = length;
    this.#free = free;
  }

  get(index = 0) {
    return types[this.type].get(this.as('void', index).address);
  }

  /** @param {unknown} value */
  set(value, index = 0) {
    borrowing(this.#loans, () => types[this.type].set(this.as('void', index).address, value));
  }

  /** @param {string} type */
  as(type, index = 0) {
    return new Pointer(this.address + index * types[this.type].size, type);
  }

  view(length = this.length ?? 1) {
    const { size, View } = types[this.type];
    return new (View ?? Uint8Array)(raw.memory.buffer, this.address, View ? length : length * size);
  }

  /** @param {number} [size] */
  string(size) {
    return readString(this.address, size);
  }

  free() {
    addressOf(this, 'void');
    this.#free(this.address);
    repay(this.#loans);
    this.type = '';
  }
}

/**
 * @param {number} address
 * @param {string} type
 * @param {(address: number) => void} [free]
 */
export const pointerAt = (address, type, free) => (address ? new Pointer(address, type, free) : null);

/** @param {string} type */
export const newPointer = (type, length = 1) =>
  new Pointer(allocate(types[type]?.size || refuse('type of known size'), length), type, raw.$free, length);

/**
 * @param {string} wanted
 * @returns {never}
 */
export function refuse(wanted) {
  throw TypeError(`not a ${wanted}`);
}

/**
 * As in C, a pointer to void converts to and from any other.
 * @param {unknown} value
 * @param {string} type
 */
export const addressOf = (value, type) =>
  value === null ? 0
  : value instanceof Pointer && value.type && (type === 'void' || [type, 'void'].includes(value.type))
    ? value.address
  : refuse(`valid argument for ${type} *`);

/**
 * @param {number} address
 * @param {(address: number) => void} free
 */
export function takeString(address, free) {
  const text = readString(address);
  if (address) free(address);
  return text;
}
