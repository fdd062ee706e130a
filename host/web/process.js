// WASI's calls that need no descriptor: arguments, the environment, clocks,
// random bytes and exit.  A call that returns nothing has succeeded.

import { bytesAt, encode, importNode, memoryView, options } from './instance.js';

/** The loader has the module's name here. */
const programName = '';

/** WASI's numbers, by the names that Node.js gives its errors too. @type {Record<string, number>} */
const ERRORS = {
  EACCES: 2, EAGAIN: 6, EBADF: 8, EBUSY: 10, EEXIST: 20, EILSEQ: 25, EINVAL: 28, EIO: 29, EISDIR: 31,
  ELOOP: 32, EMFILE: 33, ENAMETOOLONG: 37, ENOENT: 44, ENOSPC: 51, ENOSYS: 52, ENOTDIR: 54, ENOTEMPTY: 55,
  EPERM: 63, EPIPE: 64, EROFS: 69, ESPIPE: 70, EXDEV: 75,
};

/**
 * @param {string} code
 * @param {string} [path]
 * @returns {never}
 */
export function fail(code, path) {
  throw Object.assign(Error(path === undefined ? code : `${code}: ${path}`), { code, syscall: 'wasi' });
}

/**
 * Give `action` its addresses without a sign, and C its failure as a number.
 * @param {Function} action
 * @returns {(...values: (number | bigint)[]) => number}
 */
export const systemCall = (action) => (...values) => {
  try {
    action(...values.map((value) => (typeof value === 'number' ? value >>> 0 : value)));
    return 0;
  } catch (error) {
    const { code, syscall } = Object(error);
    if (!syscall) throw error;
    return ERRORS[code] ?? ERRORS.EIO;
  }
};

export const unsupported = () => fail('ENOSYS');

/** @param {number} address */
export const getWord = (address) => memoryView().getUint32(address, true);

/**
 * @param {number} address
 * @param {number} value
 */
export const setWord = (address, value) => memoryView().setUint32(address, value, true);

/**
 * @param {number} address
 * @param {(number | bigint)[]} values
 */
export const setLongs = (address, ...values) =>
  values.forEach((value, index) => memoryView().setBigUint64(address + 8 * index, BigInt(value), true));

/**
 * @param {string[]} strings
 * @param {number} count
 * @param {number} size
 */
function measureStrings(strings, count, size) {
  setWord(count, strings.length);
  setWord(size, strings.reduce((sum, text) => sum + encode(text).length + 1, 0));
}

/**
 * @param {string[]} strings
 * @param {number} pointers
 * @param {number} next
 */
function storeStrings(strings, pointers, next) {
  strings.forEach((text, index) => {
    const bytes = encode(text + '\0');
    setWord(pointers + 4 * index, next);
    bytesAt(next).set(bytes);
    next += bytes.length;
  });
}

const commandLine = [programName, ...(options.args ?? [])].map(String);

const environment = Object.entries(options.env ?? {})
  .filter(([, value]) => value !== undefined)
  .map((entry) => entry.join('='));

/** @typedef {(first: number, second: number) => void} TakesTwo */

/** @type {TakesTwo} */
export const args_sizes_get = (count, size) => measureStrings(commandLine, count, size);

/** @type {TakesTwo} */
export const args_get = (pointers, text) => storeStrings(commandLine, pointers, text);

/** @type {TakesTwo} */
export const environ_sizes_get = (count, size) => measureStrings(environment, count, size);

/** @type {TakesTwo} */
export const environ_get = (pointers, text) => storeStrings(environment, pointers, text);

/**
 * The time in nanoseconds.  Each worker counts from an origin of its own.
 * @param {number} clock The time of day, a steady time, or one of two
 *     processor times, for which elapsed time must stand.
 */
export const readClock = (clock = 0) =>
  BigInt(Math.round(1000 * (
    [Date.now(), performance.timeOrigin + performance.now(), performance.now(), performance.now()][clock] ??
    fail('EINVAL')))) * 1000n;

/** @type {(clock: number, precision: bigint, result: number) => void} */
export const clock_time_get = (clock, _precision, result) => setLongs(result, readClock(clock));

/** @type {TakesTwo} */
export function clock_res_get(clock, result) {
  readClock(clock);
  setLongs(result, clock ? 1e3 : 1e6);
}

/** What a thread has to do besides, in a module that has others. */
export const meanwhile = {
  attend() {},
  longestDoze: Infinity,
  /** @type {(address: number) => void} */
  awaits() {},
};

/**
 * Wait for `words[0]` to change from `expected`, or for less long.  A page's
 * own thread may not wait at all.
 * @param {Int32Array} words
 * @param {number} expected
 * @param {number} milliseconds
 */
export function doze(words, expected, milliseconds) {
  meanwhile.attend();
  if (!globalThis.document && !(words.buffer instanceof ArrayBuffer))
    Atomics.wait(words, 0, expected, Math.min(milliseconds, meanwhile.longestDoze));
  meanwhile.attend();
}

const pillow = new Int32Array(new (globalThis.SharedArrayBuffer ?? ArrayBuffer)(4));

/**
 * Descriptors are always ready, so this waits only if it is given none.
 * @type {(subscriptions: number, events: number, count: number, result: number) => void}
 */
export function poll_oneoff(subscriptions, events, count, result) {
  const start = readClock(1);
  const waits = Array.from({ length: count || fail('EINVAL') }, (_, index) => {
    const address = subscriptions + 48 * index;
    const view = memoryView();
    const kind = view.getUint8(address + 8);
    const origin = kind || !(view.getUint8(address + 40) & 1) ? 0n : readClock(getWord(address + 16));
    const end = kind ? start : start + view.getBigUint64(address + 24, true) - origin;
    return { key: view.getBigUint64(address, true), kind, end };
  });
  const soonest = waits.reduce((first, other) => (other.end < first.end ? other : first)).end;
  for (let left; (left = soonest - readClock(1)) > 0n;) doze(pillow, 0, Number(left) / 1e6);
  const ready = waits.filter(({ end }) => end <= readClock(1));
  ready.forEach(({ key, kind }, index) => setLongs(events + 32 * index, key, kind << 16, 0, 0));
  setWord(result, ready.length);
}

export const sched_yield = () => meanwhile.attend();

/** @type {Crypto} Node.js 18 has no global one. */
const randomSource = globalThis.crypto ?? (await importNode('crypto')).webcrypto;

/** @type {TakesTwo} */
export function random_get(address, size) {
  for (let done = 0; done < size; done += 65536)
    bytesAt(address + done).set(randomSource.getRandomValues(new Uint8Array(Math.min(size - done, 65536))));
}

export class Exit extends Error {
  /** @param {number} status */
  constructor(status) {
    super(`the program exited with status ${status}`);
    this.name = 'Exit';
    this.status = status;
  }
}

/** @param {number} status */
export function proc_exit(status) {
  throw new Exit(status | 0);
}

/** @type {(() => void)[]} These print the lines that have not been ended. */
export const lineEnders = [];

/** @param {() => number | undefined} entry */
export function statusOf(entry) {
  try {
    return entry() ?? 0;
  } catch (error) {
    if (error instanceof Exit) return error.status;
    throw error;
  } finally {
    for (const endLine of lineEnders) endLine();
  }
}
