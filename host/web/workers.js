// The scripts of workers.  A loader holds each as a string, which no bundler
// rearranges.
//
// A browser starts a worker only once its parent is idle, which a thread that
// waits for its child never is.  So a foreman, which does nothing else, starts
// them all.

import { importNode, instantiate, raw } from './instance.js';
import { placeInTable } from './callbacks.js';
import { Common, State, Word, getValues, putText, putValues } from './mailbox.js';
import { doze, meanwhile } from './process.js';

/** @typedef {import('./mailbox.js').Hiring} Hiring */

/** The loader has the script that calls `runThreads` here. */
const workerScript = '';

const STACK_MEGABYTES = 64;

/** @type {typeof import('node:worker_threads') | undefined} */
const nodeWorkers = globalThis.process?.versions?.node ? await importNode('worker_threads') : undefined;

/**
 * @param {string} script
 * @param {(failure?: string) => void} receive Takes its messages, and its errors.
 * @returns {{postMessage(message: unknown): void, terminate(): unknown, unref?(): void}}
 */
export function startWorker(script, receive) {
  script = `(async()=>{${script}})()`;
  if (nodeWorkers)
    return new nodeWorkers.Worker(script, { eval: true, resourceLimits: { stackSizeMb: STACK_MEGABYTES } })
      .on('message', receive).on('error', (error) => receive(String(error)));
  const address = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  const worker = new Worker(address);
  worker.onmessage = (event) => (URL.revokeObjectURL(address), receive(event.data));
  worker.onerror = (event) => receive(event.message ?? 'a worker could not be started');
  return worker;
}

/** @param {string} [failure] */
const tellParent = (failure) => (nodeWorkers?.parentPort ?? self).postMessage(failure);

/** @param {(hiring: Hiring) => void} receive */
function listenToParent(receive) {
  if (nodeWorkers) nodeWorkers.parentPort?.on('message', receive);
  else self.onmessage = (event) => receive(event.data);
}

/**
 * The loader's thread may be blocked, and would then see no message.
 * @param {Int32Array} mailbox
 * @param {unknown} error
 */
function reportFailure(mailbox, error) {
  putText(mailbox, String(Object(error).stack ?? error));
  Atomics.store(mailbox, Word.state, State.failed);
  tellParent();
}

export function runForeman() {
  // A browser may collect a worker that nothing refers to.
  const hired = [];
  listenToParent((given) => {
    try {
      const worker = startWorker(workerScript, (failure) => (failure ? reportFailure(given.mailbox, failure) : tellParent()));
      hired.push(worker);
      worker.postMessage(given);
    } catch (error) {
      reportFailure(given.mailbox, error);
    }
  });
  tellParent();
}

/** @type {Hiring} */
export let hiring;

/** Have the loader's thread look at the mailboxes, whether it is idle or waiting. */
function nudge() {
  if (!Atomics.exchange(hiring.common, Common.isNudged, 1)) tellParent();
  Atomics.notify(new Int32Array(hiring.memory.buffer), Atomics.load(hiring.common, Common.awaitedAddress) >>> 2);
}

/**
 * A function that the loader's thread runs.
 * @param {number} number An import's place among those; or minus a callback's address.
 * @returns {(...values: unknown[]) => unknown}
 */
export const remote = (number) => (...values) => {
  const { mailbox } = hiring;
  putValues(mailbox, [number, ...values]);
  Atomics.store(mailbox, Word.state, State.asking);
  nudge();
  for (let state; (state = Atomics.load(mailbox, Word.state)) !== State.running;) doze(mailbox, state, Infinity);
  return getValues(mailbox)[0];
};

let knownSlots = 0;

/** Each instance has a table of its own. */
function copySlots() {
  const { common, adapters } = hiring;
  for (; knownSlots < Atomics.load(common, Common.slotCount); knownSlots++) {
    const [address, signature] = common.subarray(Common.slots + 2 * knownSlots);
    placeInTable(address, adapters[signature], remote(-address));
  }
}

const THREAD_END = {};

export function end_thread() {
  throw THREAD_END;
}

/** @param {() => Record<string, Record<string, any>>} makeImports */
export const runThreads = (makeImports) => listenToParent(async (given) => {
  const { mailbox, module } = (hiring = given);
  try {
    await instantiate(module, makeImports());
    meanwhile.attend = copySlots;
    Atomics.store(mailbox, Word.isReady, 1);
    nudge();
    for (;;) {
      while (Atomics.load(mailbox, Word.state) === State.idle) doze(mailbox, State.idle, Infinity);
      copySlots();
      try {
        raw.wasi_thread_start(mailbox[Word.threadId], mailbox[Word.argument]);
      } catch (error) {
        if (error !== THREAD_END) throw error;
      }
      Atomics.store(mailbox, Word.state, State.idle);
    }
  } catch (error) {
    reportFailure(mailbox, error);
  }
});
