// Threads, as the thread that loaded the module sees them: it starts them in
// workers, and makes their calls for them whenever it is idle or waits.

import { importNode, instantiate, options, raw } from './instance.js';
import { addSlot, signatures, slots } from './callbacks.js';
import { Common, MAILBOX_BYTES, State, Word, getText, getValues, putValues } from './mailbox.js';
import { meanwhile, statusOf } from './process.js';
import { startWorker } from './workers.js';

/** The loader has the script that calls `runForeman` here. */
const foremanScript = '';

const MOST_SLOTS = 2 ** 20;

/** A worker learns of slots only when it waits, so some are made ahead. */
const SLOTS_AHEAD = 16;

/** A nudge can come just too early to wake this thread. */
const LONGEST_DOZE = 2;

export function requireSharedMemory() {
  if (!globalThis.SharedArrayBuffer)
    throw Error('This module has threads, so the page must be cross-origin isolated. Serve it from HTTPS or ' +
                'localhost, with the headers "Cross-Origin-Opener-Policy: same-origin" and ' +
                '"Cross-Origin-Embedder-Policy: require-corp".');
}

/**
 * A phone may refuse to reserve all that the module could use.
 * @param {WebAssembly.MemoryDescriptor & {maximum: number}} limits
 * @returns {WebAssembly.Memory}
 */
export function newSharedMemory(limits) {
  try {
    return new WebAssembly.Memory(limits);
  } catch (error) {
    if (limits.maximum < 2 * limits.initial) throw error;
    return newSharedMemory({ ...limits, maximum: limits.maximum >> 1 });
  }
}

/** @type {Function[]} The imports that workers may ask for, by number. */
const offered = [];

/** @param {Function} action */
export const offer = (action) => (offered.push(action), action);

/** @type {Int32Array[]} */
const mailboxes = [];

/** @type {Omit<import('./mailbox.js').Hiring, 'mailbox'>} */
let workplace;

/** @type {ReturnType<typeof startWorker>} */
let foreman;

/** @type {{reason: unknown} | undefined} */
let ending;

let threadCount = 0;

/** @param {unknown} reason Is thrown at any wait from now on. */
function endThreads(reason) {
  ending ??= { reason };
  foreman.terminate();
}

export const closeLibrary = () => endThreads(Error('the module has been closed'));

/** @param {Int32Array} mailbox */
function answer(mailbox) {
  if (Atomics.load(mailbox, Word.state) === State.failed)
    throw new WebAssembly.RuntimeError(`in thread ${mailbox[Word.threadId]}: ${getText(mailbox)}`);
  if (Atomics.compareExchange(mailbox, Word.state, State.asking, State.beingServed) !== State.asking) return;
  const [number, ...values] = getValues(mailbox);
  putValues(mailbox, [(number < 0 ? slots.get(-number)?.run : offered[number])?.(...values)]);
  Atomics.store(mailbox, Word.state, State.running);
  Atomics.notify(mailbox, Word.state);
}

/** What ends one thread, such as a trap or an exit, ends them all. */
function serveWorkers() {
  if (ending) throw ending.reason;
  try {
    mailboxes.forEach(answer);
  } catch (error) {
    endThreads(error);
    throw error;
  }
}

function hireWorker() {
  const mailbox = new Int32Array(new SharedArrayBuffer(MAILBOX_BYTES));
  mailboxes.push(mailbox);
  foreman.postMessage({ ...workplace, mailbox });
  return mailbox;
}

/** @param {number} argument */
export function thread_spawn(argument) {
  if (ending) return -1;
  const mailbox = mailboxes.find((each) => Atomics.load(each, Word.state) === State.idle) ?? hireWorker();
  mailbox[Word.threadId] = threadCount = (threadCount % (2 ** 29 - 1)) + 1;
  mailbox[Word.argument] = argument;
  Atomics.store(mailbox, Word.state, State.running);
  Atomics.notify(mailbox, Word.state);
  return threadCount;
}

/** @type {number} */
const processorCount = options.threads ?? globalThis.navigator?.hardwareConcurrency ??
  ((await importNode('os')).cpus().length || 1);

export const count_processors = () => processorCount;

/**
 * Other threads' locals cannot be searched, so no slot is ever used again.
 * @param {import('./callbacks.js').Signature} signature
 */
export function restockForThreads(signature) {
  const { common } = workplace;
  while (signature.spare.length < SLOTS_AHEAD) {
    const count = slots.size;
    common.set([addSlot(signature), signatures.indexOf(signature)], Common.slots + 2 * count);
    Atomics.store(common, Common.slotCount, count + 1);
  }
}

/** @type {typeof instantiate} */
export async function instantiateThreaded(module, imports) {
  await instantiate(module, imports);
  const common = new Int32Array(new SharedArrayBuffer(4 * (Common.slots + (signatures.length && 2 * MOST_SLOTS))));
  workplace = { module, memory: raw.memory, common, adapters: signatures.map(({ adapter }) => adapter) };
  signatures.forEach(restockForThreads);
  Object.assign(meanwhile, {
    attend: serveWorkers,
    longestDoze: LONGEST_DOZE,
    awaits: (/** @type {number} */ address) => Atomics.store(common, Common.awaitedAddress, address),
  });

  // Chromium starts the foreman's first worker only while the page's own thread
  // is idle.  So a browser hires ahead, and Node.js, which has `unref`, does not.
  await new Promise((succeed, reject) => {
    let isReady = false;
    foreman = startWorker(foremanScript, (failure) => {
      if (ending) return;
      Atomics.store(common, Common.isNudged, 0);
      try {
        if (failure) endThreads(Error(failure));
        serveWorkers();
      } catch (error) {
        if (isReady) throw error;
        reject(error);
      }
      while (!foreman.unref && mailboxes.length < Math.max(processorCount - 1, 1)) hireWorker();
      if (mailboxes.every((mailbox) => Atomics.load(mailbox, Word.isReady))) succeed((isReady = true));
    });
  });
  foreman.unref?.();
}

/** @param {() => number | undefined} entry */
export function statusOfThreads(entry) {
  try {
    return statusOf(entry);
  } finally {
    closeLibrary();
  }
}
