// Files, folders and links that lie in JavaScript's memory.

import { encode } from './instance.js';
import { fail, readClock } from './process.js';
import { FOLDER } from './descriptors.js';

/**
 * A file, folder or link, in memory or real.  paths.js has made the checks that
 * POSIX asks for.
 * @typedef {object} Parts
 * @property {string} [target] Of a link.
 * @property {(rights: bigint) => import('./descriptors.js').OpenFile} open
 * @property {(name: string) => Entry | undefined} find
 * @property {() => string[]} list
 * @property {(name: string, type: number, target?: string) => Entry} make
 * @property {(name: string) => void} remove
 * @property {(name: string, entry: any) => void} link
 * @property {(name: string, folder: any, newName: string) => void} move
 *
 * @typedef {import('./descriptors.js').Item & Parts} Entry
 */

let entryCount = 0;

/** @implements {Entry} */
export class MemoryEntry {
  dev = 1;
  ino = ++entryCount;
  nlink = 0;
  size = 0;
  atimeNs = readClock();
  mtimeNs = this.atimeNs;
  ctimeNs = this.atimeNs;
  /** It holds zeros beyond `size`. */
  bytes = new Uint8Array();
  /** @type {Map<string, MemoryEntry>} */
  children = new Map();

  /** @param {number} type */
  constructor(type, target = '') {
    this.type = type;
    this.target = target;
    this.size = encode(target).length;
  }

  status() {
    return this;
  }

  /** @type {(accessed: bigint, modified: bigint) => void} */
  setTimes(accessed, modified) {
    this.atimeNs = accessed;
    this.mtimeNs = modified;
    this.ctimeNs = readClock();
  }

  touch() {
    this.mtimeNs = this.ctimeNs = readClock();
  }

  open() {
    return this;
  }

  /** @type {(target: Uint8Array, position: number) => number} */
  read(target, position) {
    const part = this.bytes.subarray(position, Math.min(position + target.length, this.size));
    target.set(part);
    return part.length;
  }

  /** @type {(source: Uint8Array, position: number) => number} */
  write(source, position) {
    this.resize(Math.max(position + source.length, this.size));
    this.bytes.set(source, position);
    return source.length;
  }

  /** @param {number} size */
  resize(size) {
    const old = this.bytes;
    if (size > old.length || size < old.length / 4)
      try {
        this.bytes = new Uint8Array(size + Math.min(size, this.size));
        this.bytes.set(old.subarray(0, Math.min(size, this.size)));
      } catch {
        fail('ENOSPC');
      }
    else old.fill(0, size, this.size);
    this.size = size;
    this.touch();
  }

  /** @param {string} name */
  find(name) {
    return this.children.get(name);
  }

  list() {
    return [...this.children.keys()];
  }

  /** @type {(name: string, type: number, target?: string) => Entry} */
  make(name, type, target) {
    const entry = new MemoryEntry(type, target);
    this.link(name, entry);
    return entry;
  }

  /** @param {string} name */
  remove(name) {
    const entry = this.find(name);
    if (!entry) return;
    if (entry.type === FOLDER && entry.children.size) fail('ENOTEMPTY');
    entry.nlink--;
    this.children.delete(name);
    this.touch();
  }

  /** @type {(name: string, entry: MemoryEntry) => void} */
  link(name, entry) {
    this.remove(name);
    entry.nlink++;
    this.children.set(name, entry);
    this.touch();
  }

  /** @type {(name: string, folder: MemoryEntry, newName: string) => void} */
  move(name, folder, newName) {
    const entry = /** @type {MemoryEntry} */ (this.find(name));
    if (folder.find(newName) === entry) return;
    folder.link(newName, entry);
    entry.nlink--;
    this.children.delete(name);
    this.touch();
  }
}
