// Loads a reactor, with as much of WASI as a page can give it: output, clocks,
// random bytes, and no files or environment.

const EBADF = 8;
const ENOSYS = 52;

// Returns the exports of the module at URL.  IMPORTS are the page's own, and
// PRINT gets each piece of text written to stdout or stderr.
export async function load(url, imports = {}, print = console.log) {
  let memory;
  // Growing the memory replaces its buffer, so no view is kept.
  const view = () => new DataView(memory.buffer);
  const bytes = (address, size) =>
    new Uint8Array(memory.buffer, address >>> 0, size);
  const get = (address) => view().getUint32(address >>> 0, true);
  const set = (address, value) => view().setUint32(address >>> 0, value, true);
  const decoder = new TextDecoder();

  const wasi = {
    fd_write(descriptor, pieces, count, written) {
      if (descriptor !== 1 && descriptor !== 2) return EBADF;
      let text = "", total = 0;
      for (; count > 0; count--, pieces += 8) {
        text += decoder.decode(bytes(get(pieces), get(pieces + 4)), { stream: true });
        total += get(pieces + 4);
      }
      print(text);
      set(written, total);
      return 0;
    },
    // A character device with no rights is a terminal, whose lines libc flushes.
    fd_fdstat_get(descriptor, status) {
      if (descriptor > 2) return EBADF;
      bytes(status, 24).fill(0)[0] = 2;
      return 0;
    },
    fd_prestat_get: () => EBADF,
    environ_sizes_get(count, size) {
      set(count, 0);
      set(size, 0);
      return 0;
    },
    environ_get: () => 0,
    clock_time_get(clock, precision, result) {
      const milliseconds = clock === 0 ? Date.now() : performance.now();
      view().setBigUint64(result >>> 0, BigInt(Math.round(milliseconds * 1e6)), true);
      return 0;
    },
    random_get(address, size) {
      for (let done = 0; done < size; done += 65536)
        crypto.getRandomValues(bytes(address + done, Math.min(size - done, 65536)));
      return 0;
    },
    proc_exit(status) {
      throw new Error(`${url} exited with status ${status}`);
    },
  };

  const { instance } = await WebAssembly.instantiateStreaming(fetch(url), {
    ...imports,
    wasi_snapshot_preview1: new Proxy(wasi, {
      get: (known, name) => known[name] ?? (() => ENOSYS),
    }),
  });
  memory = instance.exports.memory;
  instance.exports._initialize();
  return instance.exports;
}
