// Runs a WASI command as a native program would run:
//
//   run.js [OPTION]... [--] MODULE [ARGUMENT]...
//
// `wasmopt run` starts this with the engine flags that it needs.  The options
// are its --dir=, --read-only-dir= and --all-files; --name=ARGV0, for a
// program that was itself executed; --profile=FILE; and --inheritance=TEXT, for
// which see host/wasi/inheritance.h.
'use strict';

const fs = require('node:fs');
const { Reporter } = require('./reports.js');

// WASI, from addon.c.
const addon = { exports: {} };
process.dlopen(addon, `${__dirname}/wasi.node`);
const host = /** @type {import('./addon.js').Host} */ (addon.exports);

// What a shell reports for the same event in a native program.
const STATUS_CANNOT_RUN = 126;

const SECTION_GLOBAL = 6;
const SECTION_EXPORT = 7;
const SECTION_CODE = 10;
const KIND_GLOBAL = 3;
const TYPE_I32 = 0x7f;

const STACK_POINTER = 'wasmopt stack pointer';

const optionCount = host.isWorker ? 0 : host.start(process.argv.length - 2);
const profilePath = process.argv.slice(2, 2 + optionCount)
    .find(word => word.startsWith('--profile='))?.slice('--profile='.length);

/** @type {{modulePath: string} & Partial<import('./threads.js').Program>} What every thread knows. */
const program = host.isWorker ? require('node:worker_threads').workerData
                              : { modulePath: process.argv[2 + optionCount] };
const { modulePath } = program;

/**
 * process.stderr would make a pipe non-blocking for everyone who shares it.
 * If nobody reads there, the exit status must do.
 * @param {string} message
 */
function report(message) {
  try {
    fs.writeSync(2, `wasmopt: ${modulePath}: ${message}\n`);
  } catch (error) {
    if (!Object(error).syscall) throw error;
  }
}

/** @type {(value: number) => number[]} */
function encodeLeb(value) {
  return value < 0x80 ? [value]
                      : [value & 0x7f | 0x80, ...encodeLeb(value >>> 7)];
}

/** @type {(bytes: Buffer, offset: number) => number[]} The value there, and the offset after it. */
function decodeLeb(bytes, offset) {
  let value = 0;
  for (let scale = 1; ; scale *= 0x80) {
    const byte = bytes[offset++];
    value += (byte & 0x7f) * scale;
    if (!(byte & 0x80)) return [value, offset];
  }
}

/**
 * Each payload starts with a number: of its entries, or of its name's bytes.
 * @param {Buffer} bytes
 */
function* sections(bytes) {
  for (let offset = 8; offset < bytes.length;) {
    const [size, start] = decodeLeb(bytes, offset + 1);
    const [count, entries] = decodeLeb(bytes, start);
    yield { id: bytes[offset], offset, start, count, entries, end: start + size };
    offset = start + size;
  }
}

/**
 * Only the stack pointer tells an overflow from any other bad address.  The
 * linker makes it the first global but does not export it, and some engines
 * refuse a command that does; so the export is added here, in memory.
 * @param {Buffer<ArrayBuffer>} bytes
 */
function exportStackPointer(bytes) {
  let hasStackPointer = false;
  for (const { id, offset, count, entries, end } of sections(bytes)) {
    if (id === SECTION_GLOBAL)
      hasStackPointer = count > 0 && bytes[entries] === TYPE_I32 &&
                        bytes[entries + 1] === 1;
    if (id === SECTION_EXPORT && hasStackPointer) {
      const payload = Buffer.concat([
        Buffer.from(encodeLeb(count + 1)), bytes.subarray(entries, end),
        Buffer.from([STACK_POINTER.length, ...Buffer.from(STACK_POINTER),
                     KIND_GLOBAL, 0])]);
      return Buffer.concat([
        bytes.subarray(0, offset + 1), Buffer.from(encodeLeb(payload.length)),
        payload, bytes.subarray(end)]);
    }
  }
  return bytes;
}

/**
 * WASI's calls, by name.  Each goes through the frame that addon.c describes.
 * @param {() => WebAssembly.Memory | undefined} getMemory
 * @returns {Record<string, Function>}
 */
function makeSystemCalls(getMemory) {
  const words = new Int32Array(host.frame), longs = new BigInt64Array(host.frame);
  const { call } = host;
  let bytes = new Uint8Array(0), isShared = false;

  /**
   * Growing a memory empties the views of it, unless it is shared.
   * @param {number} number
   */
  function enter(number) {
    if (bytes.length === 0 || (isShared && bytes.buffer !== getMemory()?.buffer)) {
      host.useMemory(bytes = new Uint8Array(getMemory()?.buffer ?? new ArrayBuffer(0)));
      isShared = !(bytes.buffer instanceof ArrayBuffer);
    }
    words[0] = number;
    call();
    return words[0];
  }

  // Reading and writing take four numbers, and are worth a way of their own.
  /** @type {(number: number) => (...values: number[]) => number} */
  const takingFour = number => (first, second, third, fourth) => {
    words[2] = first;
    words[4] = second;
    words[6] = third;
    words[8] = fourth;
    return enter(number);
  };
  /** @type {(number: number) => (...values: any[]) => number} */
  const takingAny = number => (...values) => {
    for (let at = 0; at < values.length; at++)
      if (typeof values[at] === 'bigint') longs[1 + at] = values[at];
      else words[2 + 2 * at] = values[at];
    return enter(number);
  };

  return Object.fromEntries(host.callList.trim().split('\n').map((line, number) => {
    const [name, parameters] = line.split(':');
    return [name, (parameters === 'i, i, i, i' ? takingFour : takingAny)(number)];
  }));
}

// A module whose one function holds an empty try_table.
const STANDARD_EXCEPTIONS_PROBE = Buffer.from(
    '0061736d01000000' + '010401600000' + '03020100' + '0a0801' + '06001f40000b0b',
    'hex');

/** @param {Error} error */
function describeRefusal(error) {
  if (error instanceof WebAssembly.CompileError &&
      /opcode 0x1f|type (0x69|'rtt')|noexternref|exnref/.test(error.message) &&
      !WebAssembly.validate(STANDARD_EXCEPTIONS_PROBE))
    return `it uses the standard encoding of exceptions, which Node.js ${
        process.versions.node} lacks; build it with -mwasm-exceptions=legacy, ` +
        'or run it with a newer engine';
  return error.message.replace(/^WebAssembly.Module\(\)/, 'invalid module');
}

// A launcher (see launcher.h) ends at the zero that starts the module.
function readModule() {
  const file = fs.readFileSync(modulePath);
  return file.toString('latin1', 0, 2) === '#!'
      ? file.subarray(Math.max(file.indexOf(0), 0)) : file;
}

/** @type {(bytes: Buffer, module: WebAssembly.Module) => void} Have traces show lines, if there are any. */
function useDwarf(bytes, module) {
  if (!WebAssembly.Module.customSections(module, '.debug_line').length) return;
  const code = [...sections(bytes)].find(({ id }) => id === SECTION_CODE);
  host.useDwarf(bytes, code?.start ?? 0, `${__dirname}/llvm-symbolizer`);
}

/**
 * In older versions of V8, tail calls and branch hints are behind flags.
 * @param {Buffer} bytes
 */
function enableFeatures(bytes) {
  const version = parseInt(process.versions.v8);
  if (version < 11) require('node:v8').setFlagsFromString('--experimental-wasm-return-call');
  if (version < 14 && bytes.includes('metadata.code.branch_hint'))
    require('node:v8').setFlagsFromString('--experimental-wasm-branch-hinting');
}

/**
 * @param {Buffer<ArrayBuffer>} bytes
 * @param {InstanceType<typeof Reporter>} reporter
 */
function instantiate(bytes, reporter) {
  enableFeatures(bytes);
  const module = new WebAssembly.Module(bytes);
  /** @type {{exports: Record<string, any>}} */
  let instance = { exports: {} };
  const imports = WebAssembly.Module.imports(module);
  const threads = imports.some(({ kind }) => kind === 'memory') &&
      require('./threads.js').prepare(host, program, module, bytes, sections, decodeLeb);
  const calls = makeSystemCalls(() => program.memory ?? instance.exports.memory);
  /** @type {WebAssembly.Imports} */
  const offered = { ...threads, wasi_snapshot_preview1: calls };
  // The host exits from C, but Node.js writes a profile only on its own way out.
  // That would wait for ever for a worker.
  if (!threads && process.execArgv.some(flag => /^--.*prof/.test(flag)))
    calls.proc_exit = (/** @type {number} */ status) => {
      host.finish(status);
      process.exit(status & 255);
    };
  const exit = calls.proc_exit;
  calls.proc_exit = (/** @type {number} */ status) => {
    reporter.beforeEnd();
    exit(status);
  };
  if (!imports.some(({ name }) => /^(path_|fd_prestat_|fd_readdir)/.test(name)))
    host.dropPreopens();
  for (const needed of imports)
    if (!Object.hasOwn(offered, needed.module) ||
        !Object.hasOwn(offered[needed.module], needed.name))
      throw new Error(
          `it imports ${needed.module}.${needed.name}, which is not in WASI`);
  instance = new WebAssembly.Instance(module, offered);
  if (!instance.exports._start)
    throw new Error('it exports no _start, so it is not a WASI command');
  useDwarf(bytes, module);
  reporter.watch(module, program.memory ?? instance.exports.memory,
                 instance.exports[STACK_POINTER]);
  if (profilePath && threads)
    report("only the first thread is profiled; 'wasmopt native -g' and perf show all");
  return { instance, exit: calls.proc_exit };
}

function main() {
  const reporter = new Reporter(host, report);
  let instance, exit;
  try {
    ({ instance, exit } = instantiate(exportStackPointer(readModule()), reporter));
    if (profilePath)
      reporter.beforeEnd = require('./profile.js').start(host, profilePath, report);
  } catch (error) {
    report(`cannot run: ${describeRefusal(/** @type {Error} */ (error))}`);
    process.exit(STATUS_CANNOT_RUN);
  }
  // Under --inspect-brk, the first point at which a debugger knows the module.
  debugger; // eslint-disable-line no-debugger
  try {
    instance.exports._start();
  } catch (error) {
    reporter.fail(error);
  }
  exit(0);
}

function work() {
  const reporter = new Reporter(host, message => report(`thread ${host.threadId()}: ${message}`));
  const calls = makeSystemCalls(() => program.memory);
  require('./threads.js').serve(host, /** @type {import('./threads.js').Program} */ (program), calls,
                                error => reporter.fail(error));
}

if (host.isWorker) work();
else main();
