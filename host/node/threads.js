// wasi-threads for run.js: a shared memory, and workers that each run one of
// the guest's threads at a time.  pool.c decides which.
'use strict';

const SECTION_IMPORT = 2;
const [KIND_FUNCTION, KIND_TABLE, KIND_MEMORY] = [0, 1, 2];
const HAS_MAXIMUM = 1, IS_SHARED = 2;

/**
 * @typedef {import('./addon.js').Host} Host
 * @typedef {import('./addon.js').Section} Section
 * @typedef {(bytes: Buffer, offset: number) => number[]} DecodeLeb
 */

/**
 * What run.js gives to each worker.
 * @typedef {object} Program
 * @property {WebAssembly.Module} module
 * @property {WebAssembly.Memory} memory
 */

/**
 * The limits of the memory that a valid module imports.
 * @param {Buffer} bytes
 * @param {Section} section Its imports.
 * @param {DecodeLeb} decodeLeb
 * @returns {WebAssembly.MemoryDescriptor}
 */
function findImportedMemory(bytes, section, decodeLeb) {
  let offset = section.entries;
  const next = () => ([, offset] = decodeLeb(bytes, offset))[0];
  const skipName = () => { const size = next(); offset += size; };
  const readLimits = (flags = next()) => ({
    initial: next(),
    maximum: flags & HAS_MAXIMUM ? next() : undefined,
    shared: Boolean(flags & IS_SHARED),
  });
  for (;;) {
    skipName();
    skipName();
    const kind = next();
    if (kind === KIND_MEMORY) return readLimits();
    next();
    if (kind === KIND_TABLE) readLimits();
    else if (kind !== KIND_FUNCTION) next();
  }
}

/**
 * @param {Host} host
 * @param {Program} program
 */
function hireWorkers(host, program) {
  host.hireWorkers(stackSizeMb => {
    const { Worker } = require('node:worker_threads');
    // Before a worker's own script, Node.js would ask for the working
    // directory, which may be gone.  Piping its streams to ours would make
    // those non-blocking.
    new Worker('', {
      eval: true, execArgv: ['--no-warnings', '--require', `${__dirname}/run.js`],
      workerData: program, env: {}, stdout: true, stderr: true,
      resourceLimits: { stackSizeMb },
    });
  });
}

/**
 * The imports of wasi-threads.
 * @param {Host} host
 * @param {Program} program
 * @returns {WebAssembly.Imports}
 */
function makeImports(host, program) {
  const canSpawn = program.memory.buffer instanceof SharedArrayBuffer &&
      WebAssembly.Module.exports(program.module).some(({ name }) => name === 'wasi_thread_start');
  const spawn = (/** @type {number} */ argument) => {
    const id = canSpawn ? host.spawnThread(argument) | 0 : -1;
    if (id > 0) hireWorkers(host, program);
    return id;
  };
  return { env: { memory: program.memory }, wasi: { 'thread-spawn': spawn } };
}

/**
 * Add what workers need to `program`, for a module that imports its memory.
 * @param {Host} host
 * @param {Partial<Program>} program
 * @param {WebAssembly.Module} module
 * @param {Buffer} bytes
 * @param {(bytes: Buffer) => Iterable<Section>} sections
 * @param {DecodeLeb} decodeLeb
 * @returns {WebAssembly.Imports}
 */
exports.prepare = (host, program, module, bytes, sections, decodeLeb) => {
  const [imports] = [...sections(bytes)].filter(({ id }) => id === SECTION_IMPORT);
  const memory = new WebAssembly.Memory(findImportedMemory(bytes, imports, decodeLeb));
  return makeImports(host, Object.assign(program, { module, memory }));
};

/**
 * In a worker: run threads for ever, each in a new instance.
 * @param {Host} host
 * @param {Program} program
 * @param {Record<string, Function>} calls WASI's.
 * @param {(error: unknown) => never} fail
 */
exports.serve = (host, program, calls, fail) => {
  const imports = { ...makeImports(host, program), wasi_snapshot_preview1: calls };
  const words = new Int32Array(host.frame);
  for (;;) {
    host.takeThread();
    const id = words[2], argument = words[4];
    try {
      hireWorkers(host, program);
      const { exports } = new WebAssembly.Instance(program.module, imports);
      /** @type {Function} */ (exports.wasi_thread_start)(id, argument);
    } catch (error) {
      if (!host.isThreadEnding()) fail(error);
    }
  }
};
