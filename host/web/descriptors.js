// The table of descriptors, the three streams, and WASI's calls on open files.

import { bytesAt, encode, options, toBytes } from './instance.js';
import { fail, getWord, lineEnders, readClock, setLongs, setWord } from './process.js';

/**
 * As Node.js's `stat` gives it, with times in nanoseconds.
 * @typedef {Record<'dev' | 'ino' | 'nlink' | 'size' | 'atimeNs' | 'mtimeNs' | 'ctimeNs', number | bigint>} Status
 *
 * @typedef {object} Item Anything that has a status.
 * @property {number} type
 * @property {() => Status} status
 * @property {(accessed: bigint, modified: bigint) => void} [setTimes]
 *
 * @typedef {object} Access
 * @property {(target: Uint8Array, position: number) => number} read
 * @property {(source: Uint8Array, position: number) => number} write
 * @property {(size: number) => void} [resize]
 * @property {() => void} [sync]
 * @property {() => void} [close]
 *
 * @typedef {Item & Access} OpenFile
 *
 * @typedef {object} Descriptor
 * @property {OpenFile} file
 * @property {bigint} rights
 * @property {number} position
 * @property {number} flags
 * @property {string} [path] Of a folder.
 * @property {string[]} [listing] The names that are being read from it.
 * @property {boolean} [isPreopened]
 */

const TERMINAL = 2;

export const FOLDER = 3;

export const FILE = 4;

export const MAY_READ = 2n;

export const MAY_WRITE = 64n;

const APPENDS = 1;

/**
 * C's library writes each line at once only to a terminal.
 * @param {number} number
 * @param {bigint} rights
 * @param {(bytes: Uint8Array) => number} transfer
 * @returns {Descriptor}
 */
const stream = (number, rights, transfer) => ({
  rights,
  position: 0,
  flags: 0,
  file: {
    type: options.terminals?.[number] ?? number > 0 ? TERMINAL : 0,
    status: () => ({ dev: 0, ino: number, nlink: 1, size: 0, atimeNs: 0, mtimeNs: 0, ctimeNs: 0 }),
    read: transfer,
    write: transfer,
  },
});

function inputStream() {
  const source = options.stdin;
  let waiting = toBytes(typeof source === 'function' ? '' : source ?? '');
  return stream(0, MAY_READ, (target) => {
    if (!waiting.length && typeof source === 'function') waiting = toBytes(source() ?? '');
    const part = waiting.subarray(0, target.length);
    waiting = waiting.subarray(part.length);
    target.set(part);
    return part.length;
  });
}

/**
 * A console takes whole lines.
 * @param {'stdout' | 'stderr'} name
 * @returns {(text: string, bytes: Uint8Array) => void}
 */
function usualOutput(name) {
  const pipe = globalThis.process?.[name];
  if (pipe) return (_, bytes) => pipe.write(bytes);
  let rest = '';
  /** @param {string} text */
  function print(text) {
    const lines = (rest + text).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) console[name === 'stdout' ? 'log' : 'error'](line);
  }
  lineEnders.push(() => rest && print('\n'));
  return print;
}

/**
 * @param {number} number
 * @param {'stdout' | 'stderr'} name
 */
function outputStream(number, name) {
  const receive = options[name] ?? usualOutput(name);
  const pieces = new TextDecoder('utf-8', { ignoreBOM: true });
  return stream(number, MAY_WRITE, (bytes) => {
    receive(pieces.decode(bytes, { stream: true }), bytes);
    return bytes.length;
  });
}

/** @type {(Descriptor | undefined)[]} */
export const descriptors = [inputStream(), outputStream(1, 'stdout'), outputStream(2, 'stderr')];

/**
 * @param {number} number
 * @param {bigint} rights Those that it must have.
 */
export function descriptorAt(number, rights = 0n) {
  const found = descriptors[number];
  return found && (found.rights & rights) === rights ? found : fail('EBADF');
}

/** @param {Descriptor} descriptor */
const seekable = (descriptor) => (descriptor.file.type === FILE ? descriptor : fail('ESPIPE'));

/**
 * @param {number} address
 * @param {number} count
 */
const vectorsAt = (address, count) =>
  Array.from({ length: count }, (_, index) => bytesAt(getWord(address + 8 * index), getWord(address + 8 * index + 4)));

/**
 * A stream that has given something is not asked again, as it might wait.
 * @param {OpenFile} file
 * @param {Uint8Array[]} targets
 * @param {number} position
 */
function readVectors(file, targets, position) {
  let done = 0;
  for (const target of targets) {
    const count = target.length && file.read(target, position + done);
    done += count;
    if (count < target.length || (done && file.type !== FILE)) break;
  }
  return done;
}

/**
 * @param {OpenFile} file
 * @param {Uint8Array[]} sources
 * @param {number} position
 */
function writeVectors(file, sources, position) {
  const all = new Uint8Array(sources.reduce((sum, source) => sum + source.length, 0));
  sources.reduce((offset, source) => (all.set(source, offset), offset + source.length), 0);
  return all.length && file.write(all, position);
}

/** @param {bigint} value */
export const offsetOf = (value) => (value < 0n ? fail('EINVAL') : Number(value));

/**
 * @typedef {(number: number, vectors: number, count: number, result: number) => void} Transfer
 * @typedef {(number: number, vectors: number, count: number, offset: bigint, result: number) => void} TransferAt
 * @typedef {import('./process.js').TakesTwo} TakesTwo
 */

/** @type {Transfer} */
export function fd_read(number, vectors, count, result) {
  const descriptor = descriptorAt(number, MAY_READ);
  const done = readVectors(descriptor.file, vectorsAt(vectors, count), descriptor.position);
  descriptor.position += done;
  setWord(result, done);
}

/** @type {Transfer} */
export function fd_write(number, vectors, count, result) {
  const descriptor = descriptorAt(number, MAY_WRITE);
  if (descriptor.flags & APPENDS) descriptor.position = Number(descriptor.file.status().size);
  const done = writeVectors(descriptor.file, vectorsAt(vectors, count), descriptor.position);
  descriptor.position += done;
  setWord(result, done);
}

/** @type {TransferAt} */
export const fd_pread = (number, vectors, count, offset, result) => setWord(result,
  readVectors(seekable(descriptorAt(number, MAY_READ)).file, vectorsAt(vectors, count), offsetOf(offset)));

/** @type {TransferAt} */
export const fd_pwrite = (number, vectors, count, offset, result) => setWord(result,
  writeVectors(seekable(descriptorAt(number, MAY_WRITE)).file, vectorsAt(vectors, count), offsetOf(offset)));

/** @type {(number: number, offset: bigint, whence: number, result: number) => void} */
export function fd_seek(number, offset, whence, result) {
  const descriptor = seekable(descriptorAt(number));
  const origin = [0, descriptor.position, descriptor.file.status().size][whence] ?? fail('EINVAL');
  setLongs(result, (descriptor.position = offsetOf(BigInt(origin) + offset)));
}

/** @type {TakesTwo} */
export const fd_tell = (number, result) => setLongs(result, seekable(descriptorAt(number)).position);

/** @param {number} number */
export function fd_close(number) {
  const { file } = descriptorAt(number);
  descriptors[number] = undefined;
  file.close?.();
}

/** @type {TakesTwo} */
export function fd_renumber(from, to) {
  const moved = descriptorAt(from);
  if (descriptorAt(to) === moved) return;
  fd_close(to);
  descriptors[to] = moved;
  descriptors[from] = undefined;
}

/** @type {TakesTwo} */
export function fd_fdstat_get(number, result) {
  const { file, flags, rights } = descriptorAt(number);
  setLongs(result, file.type | (flags << 16), rights, -1);
}

/** @type {TakesTwo} */
export function fd_fdstat_set_flags(number, flags) {
  descriptorAt(number).flags = flags;
}

/**
 * @param {number} address
 * @param {Item} item
 */
export function storeStatus(address, item) {
  const { dev, ino, nlink, size, atimeNs, mtimeNs, ctimeNs } = item.status();
  setLongs(address, dev, ino, item.type, nlink, size, atimeNs, mtimeNs, ctimeNs);
}

/** @type {TakesTwo} */
export const fd_filestat_get = (number, result) => storeStatus(result, descriptorAt(number).file);

/** @type {(number: number, size: bigint) => void} */
export function fd_filestat_set_size(number, size) {
  const { file, rights } = descriptorAt(number);
  if (!file.resize || !(rights & MAY_WRITE)) fail('EINVAL');
  file.resize(offsetOf(size));
}

/** @type {(number: number, offset: bigint, size: bigint) => void} */
export function fd_allocate(number, offset, size) {
  if (offset + size > seekable(descriptorAt(number, MAY_WRITE)).file.status().size)
    fd_filestat_set_size(number, offset + size);
}

/**
 * @param {Item} item
 * @param {bigint} accessed
 * @param {bigint} modified
 * @param {number} flags Two bits for each time: it is given, or it is now.
 */
export function changeTimes(item, accessed, modified, flags) {
  const { atimeNs, mtimeNs } = item.status();
  const now = readClock();
  item.setTimes?.([BigInt(atimeNs), accessed, now][flags & 3] ?? fail('EINVAL'),
                  [BigInt(mtimeNs), modified, now][flags >> 2] ?? fail('EINVAL'));
}

/** @type {(number: number, accessed: bigint, modified: bigint, flags: number) => void} */
export const fd_filestat_set_times = (number, ...rest) => changeTimes(descriptorAt(number).file, ...rest);

/** @param {number} number */
export const fd_sync = (number) => descriptorAt(number).file.sync?.();

export const fd_datasync = fd_sync;

/** Its EBADF also shuts the door through which the POSIX layer asks for more. */
export const fd_advise = (/** @type {number} */ number) => descriptorAt(number);

/** @type {TakesTwo} The only preopened folder is "/". */
export function fd_prestat_get(number, result) {
  if (!descriptorAt(number).isPreopened) fail('EBADF');
  setWord(result, 0);
  setWord(result + 4, 1);
}

/** @type {TakesTwo} */
export const fd_prestat_dir_name = (_number, result) => bytesAt(result).set(encode('/'));
