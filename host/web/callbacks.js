// JavaScript functions as pointers to functions.
//
// Each gets a slot in the module's table.  C does not say whether it keeps a
// pointer, so a slot is used again only once no word in memory has its number.

import { memoryView, raw, readString } from './instance.js';
import { loans } from './loans.js';
import { Pointer, addressOf, pointerAt } from './pointers.js';
import { indirectType } from './types.js';

/**
 * @typedef {object} Slot
 * @property {number} address
 * @property {Signature} signature
 * @property {any} [value] What the user passed.
 * @property {Function} [run] That, taking and giving WebAssembly's values.
 *
 * @typedef {object} Signature
 * @property {WebAssembly.Module} adapter It exports the function that it imports.
 * @property {(action: Function) => Function} wrap Deals with what a callback throws.
 * @property {Map<unknown, Slot>} taken By their values.
 * @property {Slot[]} spare
 */

const FUNCTION = '(function)';

/** A search of memory is paid for by one new slot for so many bytes. */
const BYTES_PER_SLOT = 8192;

/** @type {Map<number, Slot>} By their addresses. */
export const slots = new Map();

/** @type {Signature[]} */
export const signatures = [];

export const collector = {
  /** How many calls from C are running.  C's locals cannot be searched. */
  blocks: 0,
  survivors: 0,
};

/**
 * @param {(...values: unknown[]) => unknown} action C calls it.
 * @returns {(...values: unknown[]) => unknown}
 */
export const tracked = (action) => (...values) => {
  collector.blocks++;
  try {
    return action(...values);
  } finally {
    collector.blocks--;
  }
};

/** @type {(address: number, adapter: WebAssembly.Module, action: Function) => void} */
export function placeInTable(address, adapter, action) {
  raw.$table.grow(address + 2 - raw.$table.length);
  raw.$table.set(address, new WebAssembly.Instance(adapter, { '': { '': action } }).exports['']);
}

/**
 * Returns its address, which is even, as a pointer to a function must be.
 * @param {Signature} signature
 */
export function addSlot(signature) {
  /** @type {Slot} */
  const slot = { signature, address: raw.$table.length + (raw.$table.length % 2) };
  placeInTable(slot.address, signature.adapter, signature.wrap(tracked((...values) => slot.run?.(...values))));
  slots.set(slot.address, slot);
  signature.spare.push(slot);
  return slot.address;
}

function collectSlots() {
  const view = memoryView();
  const isNamed = new Uint8Array(raw.$table.length);
  // A packed struct may hold a pointer at any address.
  for (let address = view.byteLength - 4; address >= 0; address--) {
    const word = view.getUint32(address, true);
    if (word && word < isNamed.length) isNamed[word] = 1;
  }
  collector.survivors = 0;
  for (const slot of slots.values())
    if (isNamed[slot.address] || loans.has(slot)) {
      collector.survivors++;
    } else if (slot.signature.taken.delete(slot.value)) {
      slot.value = slot.run = undefined;
      slot.signature.spare.push(slot);
    }
}

/**
 * See that `signature` has a spare slot.  With threads, the loader puts
 * `restockForThreads` in this one's place.
 * @param {Signature} signature
 */
function restock(signature) {
  if (signature.spare.length) return;
  const takenCount = signatures.reduce((sum, { taken }) => sum + taken.size, 0);
  if (!collector.blocks && takenCount > 2 * collector.survivors + raw.memory.buffer.byteLength / BYTES_PER_SLOT)
    collectSlots();
  if (!signature.spare.length) addSlot(signature);
}

/**
 * @callback Adapt Wraps the user's function, so that C can call it.
 * @param {Function} action
 * @param {(address: number) => unknown} text What to make of a string's address.
 * @returns {Function}
 */

/**
 * @param {any} value A function, or an object that has one which wants no strings.
 * @param {Adapt} adapt
 */
export const adapted = (value, adapt) =>
  value.withPointers ? adapt(value.withPointers, (address) => pointerAt(address, 'char')) : adapt(value, readString);

/**
 * @param {number[]} adapter The bytes of a signature's adapter.
 * @param {Adapt} adapt
 * @param {Signature['wrap']} wrap
 */
export function functionType(adapter, adapt, wrap = (action) => action) {
  /** @type {Signature} */
  const signature = { adapter: new WebAssembly.Module(new Uint8Array(adapter)), wrap, taken: new Map(), spare: [] };
  signatures.push(signature);

  /** @param {number} address */
  const fromAddress = (address) => slots.get(address)?.value ?? pointerAt(address, FUNCTION);

  /** @param {any} value */
  function toAddress(value) {
    if (value instanceof Pointer || typeof (value?.withPointers ?? value) !== 'function')
      return addressOf(value, FUNCTION);
    let slot = signature.taken.get(value);
    if (!slot) {
      restock(signature);
      slot = /** @type {Slot} */ (signature.spare.shift());
      Object.assign(slot, { value, run: adapted(value, adapt) });
      signature.taken.set(value, slot);
    }
    loans.set(slot, { address: 0 });
    return slot.address;
  }

  return indirectType(fromAddress, toAddress);
}
