// The module's tree of files: WASI's calls on paths, and the page's own.

import { bytesAt, bytesOf, decode, encode, options, toBytes } from './instance.js';
import { fail, setWord } from './process.js';
import { FILE, FOLDER, MAY_READ, MAY_WRITE, changeTimes, descriptorAt, descriptors, storeStatus } from './descriptors.js';
import { MemoryEntry } from './memory-files.js';
import { LINK, realFolder } from './real-files.js';

/**
 * @typedef {import('./memory-files.js').Entry} Entry
 *
 * @typedef {object} Place What a path names, or would name.
 * @property {string} path With no link or dot in it.  The root's is empty.
 * @property {string} name
 * @property {Entry} [entry]
 * @property {Place} [parent]
 */

const MOST_LINKS = 40;

/** @type {Map<string, Entry>} The root and the real folders, by their paths. */
const mounts = new Map([['', new MemoryEntry(FOLDER)]]);

/**
 * @param {string} path From the root.
 * @param {unknown} [follows] Whether to follow a link at its end.
 */
function resolve(path, follows) {
  /** @type {Place} */
  const root = { path: '', name: '', entry: mounts.get('') };
  const names = path.split('/').reverse();
  let place = root;
  for (let name, links = 0; (name = names.pop()) !== undefined;) {
    const folder = place.entry;
    if (folder ? folder.type !== FOLDER : name) fail(folder ? 'ENOTDIR' : 'ENOENT', path);
    if (name === '..') place = place.parent ?? root;
    if (['', '.', '..'].includes(name)) continue;
    const inner = `${place.path}/${name}`;
    const entry = mounts.get(inner) ?? folder?.find(name);
    if (entry?.target && (follows || names.length)) {
      if (++links > MOST_LINKS) fail('ELOOP', path);
      if (entry.target[0] === '/') place = root;
      names.push(...entry.target.split('/').reverse());
    } else {
      place = { path: inner, name, entry, parent: place };
    }
  }
  return place;
}

/** @param {Place} place */
const existing = (place) => place.entry ?? fail('ENOENT', place.path);

/**
 * The folder that holds `place`, which is to be changed.
 * @param {Place} place
 */
const holderOf = (place) => (!mounts.has(place.path) && place.parent?.entry) || fail('EBUSY', place.path);

/** @type {(place: Place, type: number, target?: string) => Entry} */
const create = (place, type, target) =>
  place.entry ? fail('EEXIST', place.path) : holderOf(place).make(place.name, type, target);

/** @param {Entry} entry */
const asFile = (entry) => (entry.type === FOLDER ? fail('EISDIR') : entry.type === LINK ? fail('ELOOP') : entry);

/** @param {Entry} entry */
const asFolder = (entry) => (entry.type === FOLDER ? entry : fail('ENOTDIR'));

/** @type {(first: Entry, second: Entry) => void} */
function requireOneDevice(first, second) {
  if (first instanceof MemoryEntry !== second instanceof MemoryEntry) fail('EXDEV');
}

/**
 * A folder is looked up at each use.  Were its real path kept, a link that was
 * moved there later could lead anywhere.
 * @param {string} path
 * @returns {import('./descriptors.js').Descriptor}
 */
function openFolder(path) {
  const entry = () => existing(resolve(path));
  const transfer = () => fail('EISDIR');
  return {
    path,
    rights: ~MAY_WRITE,
    position: 0,
    flags: 0,
    file: {
      type: FOLDER,
      status: () => entry().status(),
      setTimes: (accessed, modified) => entry().setTimes?.(accessed, modified),
      read: transfer,
      write: transfer,
    },
  };
}

/**
 * A path must be UTF-8.  Decoding others would give two files one name.
 * @type {(address: number, size: number) => string}
 */
function pathAt(address, size) {
  const bytes = bytesAt(address, size);
  const path = decode(bytes, size) || fail('ENOENT');
  return encode(path).every((byte, index) => byte === bytes[index]) ? path : fail('EILSEQ');
}

/** @type {(number: number, address: number, size: number, follows?: unknown) => Place} */
const placeAt = (number, address, size, follows) =>
  resolve(`${descriptorAt(number).path ?? fail('ENOTDIR')}/${pathAt(address, size)}`, follows);

/**
 * The same for what is to be removed or renamed, which a dot cannot name.
 * @type {(number: number, address: number, size: number) => Place}
 */
const namedPlaceAt = (number, address, size) =>
  ['.', '..'].includes(pathAt(address, size).split('/').findLast((name) => name) ?? '')
    ? fail('EINVAL') : placeAt(number, address, size);

/**
 * @type {(number: number, follows: number, address: number, size: number, how: number,
 *         rights: bigint, inherited: bigint, flags: number, result: number) => void}
 */
export function path_open(number, follows, address, size, how, rights, _inherited, flags, result) {
  const [creates, wantsFolder, mustBeNew, truncates] = [1, 2, 4, 8].map((bit) => how & bit);
  const place = placeAt(number, address, size, follows && !mustBeNew);
  if (creates && pathAt(address, size).endsWith('/')) fail('EISDIR');
  const entry = creates && (mustBeNew || !place.entry) ? create(place, FILE) : existing(place);
  if (wantsFolder) asFolder(entry);
  const opened = entry.type === FOLDER && !(creates || truncates || rights & MAY_WRITE)
    ? openFolder(place.path)
    : { file: asFile(entry).open(truncates ? rights | MAY_WRITE : rights), rights, position: 0, flags };
  if (truncates && entry.type === FILE) opened.file.resize?.(0);
  const lowest = [...descriptors, undefined].indexOf(undefined);
  descriptors[lowest] = opened;
  setWord(result, lowest);
}

/** @typedef {(number: number, address: number, size: number) => void} TakesPath */

/** @type {TakesPath} */
export function path_create_directory(...path) {
  create(placeAt(...path), FOLDER);
}

/** @type {TakesPath} */
export function path_remove_directory(...path) {
  const place = namedPlaceAt(...path);
  asFolder(existing(place));
  holderOf(place).remove(place.name);
}

/** @type {TakesPath} */
export function path_unlink_file(...path) {
  const place = placeAt(...path);
  if (existing(place).type === FOLDER) fail('EISDIR');
  holderOf(place).remove(place.name);
}

/** @type {(number: number, follows: number, address: number, size: number, result: number) => void} */
export const path_filestat_get = (number, follows, address, size, result) =>
  storeStatus(result, existing(placeAt(number, address, size, follows)));

/**
 * @type {(number: number, follows: number, address: number, size: number,
 *         accessed: bigint, modified: bigint, flags: number) => void}
 */
export const path_filestat_set_times = (number, follows, address, size, ...rest) =>
  changeTimes(existing(placeAt(number, address, size, follows)), ...rest);

/** @type {(number: number, address: number, size: number, ...to: Parameters<TakesPath>) => void} */
export function path_rename(number, address, size, ...path) {
  const from = namedPlaceAt(number, address, size);
  const to = namedPlaceAt(...path);
  const isFolder = existing(from).type === FOLDER;
  if (to.path.startsWith(from.path + '/')) fail('EINVAL');
  if (to.entry ? (to.entry.type === FOLDER) !== isFolder : !isFolder && pathAt(path[1], path[2]).endsWith('/'))
    fail(to.entry?.type === FOLDER ? 'EISDIR' : 'ENOTDIR');
  requireOneDevice(holderOf(from), holderOf(to));
  holderOf(from).move(from.name, holderOf(to), to.name);
}

/** @type {(number: number, follows: number, address: number, size: number, ...to: Parameters<TakesPath>) => void} */
export function path_link(number, follows, address, size, ...path) {
  const entry = existing(placeAt(number, address, size, follows));
  const to = placeAt(...path);
  if (to.entry) fail('EEXIST');
  if (entry.type === FOLDER) fail('EPERM');
  requireOneDevice(entry, holderOf(to));
  holderOf(to).link(to.name, entry);
}

/** @type {(address: number, size: number, ...at: Parameters<TakesPath>) => void} */
export function path_symlink(address, size, ...path) {
  create(placeAt(...path), LINK, pathAt(address, size));
}

/** @type {(bytes: Uint8Array, buffer: number, room: number) => number} */
function storePart(bytes, buffer, room) {
  const part = bytes.subarray(0, room);
  bytesAt(buffer).set(part);
  return part.length;
}

/** @type {(number: number, address: number, size: number, buffer: number, room: number, result: number) => void} */
export const path_readlink = (number, address, size, buffer, room, result) =>
  setWord(result, storePart(encode(existing(placeAt(number, address, size)).target || fail('EINVAL')), buffer, room));

/** @type {(number: number, buffer: number, room: number, cookie: bigint, result: number) => void} */
export function fd_readdir(number, buffer, room, cookie, result) {
  const descriptor = descriptorAt(number);
  const path = descriptor.path ?? fail('ENOTDIR');
  if (!cookie || !descriptor.listing) descriptor.listing = ['.', '..', ...asFolder(existing(resolve(path))).list()];
  let used = 0;
  for (let index = Number(cookie); index < descriptor.listing.length && used < room; index++) {
    const { entry } = resolve(`${path}/${descriptor.listing[index]}`);
    if (!entry) continue;
    const name = encode(descriptor.listing[index]);
    const head = BigUint64Array.from([index + 1, entry.status().ino, entry.type * 2 ** 32 + name.length], BigInt);
    for (const bytes of [bytesOf(head), name]) used += storePart(bytes, buffer + used, room - used);
  }
  setWord(result, used);
}

/**
 * @template Result
 * @param {Entry} entry
 * @param {bigint} rights
 * @param {(file: import('./descriptors.js').OpenFile) => Result} use
 */
function withFile(entry, rights, use) {
  const file = asFile(entry).open(rights);
  try {
    return use(file);
  } finally {
    file.close?.();
  }
}

/** @type {import('./interface.js').Files} */
export const fileTree = {
  read: (path) => withFile(existing(resolve(path, true)), MAY_READ, (file) => {
    const bytes = new Uint8Array(Number(file.status().size));
    return bytes.subarray(0, file.read(bytes, 0));
  }),

  readText(path) {
    return decode(fileTree.read(path), Infinity);
  },

  write(path, contents) {
    const bytes = toBytes(contents);
    fileTree.makeFolder(path.slice(0, path.lastIndexOf('/') + 1));
    const place = resolve(path, true);
    withFile(place.entry ?? create(place, FILE), MAY_WRITE, (file) => {
      file.resize?.(0);
      for (let done = 0; done < bytes.length;) done += file.write(bytes.subarray(done), done);
    });
  },

  makeFolder(path) {
    let start = '';
    for (const name of path.split('/')) {
      const place = resolve((start += '/' + name), true);
      asFolder(place.entry ?? create(place, FOLDER));
    }
  },

  list(path = '/') {
    return asFolder(existing(resolve(path, true))).list()
      .map((name) => (resolve(`${path}/${name}`).entry?.type === FOLDER ? name + '/' : name)).sort();
  },

  remove(path) {
    const place = resolve(path);
    existing(place);
    holderOf(place).remove(place.name);
  },
};

export async function openFiles() {
  fileTree.makeFolder('/tmp');
  for (const [path, realPath] of Object.entries(options.folders ?? {})) {
    fileTree.makeFolder(path);
    mounts.set(resolve(path, true).path, await realFolder(realPath));
  }
  for (const [path, contents] of Object.entries(options.files ?? {})) fileTree.write(path, contents);
  descriptors[3] = { ...openFolder(''), isPreopened: true };
}
