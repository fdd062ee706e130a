// Pointers as JavaScript holds them.

import { raw, readString } from './instance.js';
import { allocate, borrowing, repay } from './loans.js';

/**
 * How the values of a C type lie in memory.
 * @typedef {object} Type
 * @property {number} size
 * @property {(address: number) => any} get
 * @property {(address: number, value: any) => void} set
 * @property {(old: any, now: any) => unknown} [update] Makes the user's object like one from `get`.
 * @property {any} [View] The typed array that can hold them.
 */

/** @type {Record<string, Type>} By name. */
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
    const { address } = this.as('void', index);
    return types[this.type].get(address);
  }

  /** @param {unknown} value */
  set(value, index = 0) {
    const { address } = this.as('void', index);
    borrowing(this.#loans, () => types[this.type].set(address, value));
  }

  /** @param {string} type */
  as(type, index = 0) {
    return new Pointer(addressOf(this, 'void') + index * types[this.type].size, type);
  }

  view(length = this.length ?? 1) {
    const address = addressOf(this, 'void');
    const { size, View } = types[this.type];
    return new (View ?? Uint8Array)(raw.memory.buffer, address, View ? length : length * size);
  }

  /** @param {number} [size] */
  string(size) {
    return readString(addressOf(this, 'void'), size);
  }

  free() {
    this.#free(addressOf(this, 'void'));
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
 * As in C, a pointer to void converts to and from any other.  One with no type
 * has been freed.
 * @param {any} value
 * @param {string} type
 */
export const addressOf = (value, type) =>
  value === null ? 0
  : value instanceof Pointer && value.type && (type === 'void' || [type, 'void'].includes(value.type))
    ? value.address
  : refuse(value?.type === '' ? 'live pointer' : `valid argument for ${type} *`);

/** The attribute `malloc` names a function that is static, or takes more arguments. */
export const cannotFree = () => refuse('pointer that free() can release; call its deallocator');

/**
 * @param {number} address
 * @param {(address: number) => void} free
 */
export function takeString(address, free) {
  const text = readString(address);
  if (address) free(address);
  return text;
}
