// Real files, folders and links, through Node.js.  paths.js follows the links
// itself, so the system never follows one out of a folder that was granted.

import { importNode } from './instance.js';
import { fail } from './process.js';
import { FILE, FOLDER, MAY_READ, MAY_WRITE } from './descriptors.js';

/** @typedef {import('./memory-files.js').Entry} Entry */

export const LINK = 7;

/** @typedef {typeof import('node:fs')} FileSystem */

/** @param {bigint} nanoseconds */
const secondsOf = (nanoseconds) => Number(nanoseconds / 1000n) / 1e6;

/**
 * @param {FileSystem} fs
 * @param {string} path
 * @param {number} type
 * @param {bigint} rights
 * @returns {import('./descriptors.js').OpenFile}
 */
function openRealFile(fs, path, type, rights) {
  const { O_RDONLY, O_WRONLY, O_RDWR } = fs.constants;
  const number = fs.openSync(path, !(rights & MAY_WRITE) ? O_RDONLY : rights & MAY_READ ? O_RDWR : O_WRONLY);
  return {
    type,
    status: () => fs.fstatSync(number, { bigint: true }),
    setTimes: (accessed, modified) => fs.futimesSync(number, secondsOf(accessed), secondsOf(modified)),
    read: (bytes, position) => fs.readSync(number, bytes, 0, bytes.length, type ? position : null),
    write: (bytes, position) => fs.writeSync(number, bytes, 0, bytes.length, type ? position : null),
    resize: (size) => fs.ftruncateSync(number, size),
    sync: () => fs.fsyncSync(number),
    close: () => fs.closeSync(number),
  };
}

/**
 * @param {FileSystem} fs
 * @param {string} path
 * @returns {Entry & {path: string} | undefined}
 */
function realEntry(fs, path) {
  const found = fs.lstatSync(path, { throwIfNoEntry: false });
  if (!found) return undefined;
  const type = found.isFile() ? FILE : found.isDirectory() ? FOLDER : found.isSymbolicLink() ? LINK : 0;
  /** @param {string} name */
  const within = (name) =>
    process.platform === 'win32' && (name.includes('\\') || name.includes(':')) ? fail('EINVAL') : `${path}/${name}`;
  return {
    path,
    type,
    target: type === LINK ? fs.readlinkSync(path) : '',
    status: () => fs.lstatSync(path, { bigint: true }),
    setTimes: (accessed, modified) => fs.lutimesSync(path, secondsOf(accessed), secondsOf(modified)),
    open: (rights) => openRealFile(fs, path, type, rights),
    find: (name) => realEntry(fs, within(name)),
    list: () => fs.readdirSync(path),
    make(name, kind, target = '') {
      if (kind === FOLDER) fs.mkdirSync(within(name));
      else if (kind === LINK) fs.symlinkSync(target, within(name));
      else fs.writeFileSync(within(name), '', { flag: 'wx' });
      return this.find(name) ?? fail('ENOENT');
    },
    remove(name) {
      (this.find(name)?.type === FOLDER ? fs.rmdirSync : fs.unlinkSync)(within(name));
    },
    link: (name, entry) => fs.linkSync(entry.path, within(name)),
    move: (name, folder, newName) => fs.renameSync(within(name), `${folder.path}/${newName}`),
  };
}

/** @param {string} path */
export async function realFolder(path) {
  /** @type {FileSystem} */
  const fs = await importNode('fs');
  const entry = realEntry(fs, fs.realpathSync(path));
  return entry?.type === FOLDER ? entry : fail('ENOTDIR', path);
}
