// What a worker shares with the thread that loaded the module.  That thread has
// the files and the user's functions, so a worker asks it to make such calls.
// Either may be blocked, and would then see no message; so they use memory.

import { bytesOf, decode, encode, raw } from './instance.js';
import { doze, meanwhile } from './process.js';

/**
 * @typedef {Int32Array} Mailbox The words that `Word` names, and then text.
 *
 * @typedef {object} Hiring What a worker starts with.
 * @property {WebAssembly.Module} module
 * @property {WebAssembly.Memory} memory
 * @property {Mailbox} mailbox
 * @property {Int32Array} common The words that `Common` names.
 * @property {WebAssembly.Module[]} adapters Of the signatures of callbacks.
 */

export const Word = { state: 0, isReady: 1, threadId: 2, argument: 3, textSize: 4, text: 5 };

export const State = { idle: 0, running: 1, asking: 2, beingServed: 3, failed: 4 };

/** The slots of callbacks follow, each as its address and its signature's number. */
export const Common = { isNudged: 0, awaitedAddress: 1, slotCount: 2, slots: 3 };

export const MAILBOX_BYTES = 32768;

/** @type {(mailbox: Mailbox, text: string) => void} */
export function putText(mailbox, text) {
  const room = bytesOf(mailbox.subarray(Word.text));
  const bytes = encode(text).subarray(0, room.length);
  room.set(bytes);
  mailbox[Word.textSize] = bytes.length;
}

/** @param {Mailbox} mailbox */
export const getText = (mailbox) => decode(bytesOf(mailbox.subarray(Word.text)), mailbox[Word.textSize]);

/** @type {(mailbox: Mailbox, values: unknown[]) => void} */
export const putValues = (mailbox, values) => putText(mailbox, values.map(
  (value) => (typeof value === 'bigint' ? value + 'n' : Object.is(value, -0) ? '-0' : Number(value))).join());

/** @type {(mailbox: Mailbox) => any[]} */
export const getValues = (mailbox) =>
  getText(mailbox).split(',').map((text) => (text.endsWith('n') ? BigInt(text.slice(0, -1)) : Number(text)));

/**
 * The runtime calls this in place of memory.atomic.wait32, and looks again when
 * it returns.
 * @type {(address: number, expected: number, patience: bigint) => void}
 */
export function wait_for_word(address, expected, patience) {
  meanwhile.awaits(address);
  doze(new Int32Array(raw.memory.buffer, address >>> 0, 1), expected, patience < 0n ? Infinity : Number(patience) / 1e6);
}
