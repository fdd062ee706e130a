// Running a program whose loader is Node.js's main script: node NAME.mjs ARGUMENT...

import { importNode } from './instance.js';

const STATUS_BROKEN_PIPE = 141;

/**
 * Repeat a read or write for as long as a stream that does not block is busy.
 * @param {() => number} transfer
 */
function insist(transfer) {
  for (;;)
    try {
      return transfer();
    } catch (error) {
      const { code } = Object(error);
      if (code === 'EPIPE') process.exit(STATUS_BROKEN_PIPE);
      if (code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
}

/**
 * @param {(options: import('./interface.js').AllOptions) => Promise<{$run(): number}>} load
 * @param {string} ownName A bundle that holds the loader has another.
 */
export async function runIfScript(load, ownName) {
  if (!globalThis.process?.argv?.[1] || !import.meta.url?.startsWith('file:')) return;
  const [fs, { isatty }, { isMainThread }] = await Promise.all(['fs', 'tty', 'worker_threads'].map(importNode));
  const own = fs.realpathSync(new URL(import.meta.url));
  if (!isMainThread || !own.endsWith(ownName) || !fs.existsSync(process.argv[1]) ||
      fs.realpathSync(process.argv[1]) !== own)
    return;

  /** @type {(number: number) => (text: string, bytes: Uint8Array) => void} */
  const writer = (number) => (_, bytes) => {
    for (let done = 0; done < bytes.length;) done += insist(() => fs.writeSync(number, bytes, done));
  };
  const input = new Uint8Array(65536);
  const program = await load({
    args: process.argv.slice(2),
    env: { TMPDIR: '.', ...process.env },
    folders: { '/': '.' },
    terminals: [0, 1, 2].map(isatty),
    stdin: () => input.subarray(0, insist(() => fs.readSync(0, input))),
    stdout: writer(1),
    stderr: writer(2),
  });
  process.exit(program.$run());
}
