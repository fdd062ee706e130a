// Runs a WASI command as a native program would run:
//
//   run.js [OPTION]... [--] MODULE [ARGUMENT]...
//
// `wasmopt run` starts this with the engine flags that it needs.  The options
// are its --dir=, --read-only-dir= and --all-files; --name=ARGV0, for a
// program that was itself executed; and --inheritance=TEXT, for which see
// host/wasi/inheritance.h.
'use strict';

const fs = require('node:fs');

// WASI, from addon.c.
const addon = { exports: {} };
process.dlopen(addon, `${__dirname}/wasi.node`);
const host = addon.exports;

// What a shell reports for the same event in a native program.
const STATUS_CANNOT_RUN = 126;

const SECTION_CUSTOM = 0;
const SECTION_GLOBAL = 6;
const SECTION_EXPORT = 7;
const SECTION_CODE = 10;
const KIND_GLOBAL = 3;
const TYPE_I32 = 0x7f;

const STACK_POINTER = 'wasmopt stack pointer';

// A leaf function may use the stack below the pointer without moving it.
const STACK_SLACK = 4096;

const DWARF = '.debug_info';
const LINKER_MADE = /^(__wasmopt_adapter:|__wasmopt_dispatch_|signature_mismatch:)/;

const FRAMES_CAPTURED = 200;
const FRAMES_SHOWN = 20;

// What every thread knows.  The program may change the process's folder.
const program = host.isWorker ? require('node:worker_threads').workerData : {
  modulePath: process.argv[2 + host.start(process.argv.length - 2)],
  startingFolder: fs.readlinkSync('/proc/self/cwd'),
};
const { modulePath, startingFolder } = program;

// process.stderr would make a pipe non-blocking for everyone who shares it.
// If nobody reads there, the exit status must do.
function report(message) {
  try {
    fs.writeSync(2, `wasmopt: ${modulePath}: ${message}\n`);
  } catch (error) {
    if (!error.syscall) throw error;
  }
}

function encodeLeb(value) {
  return value < 0x80 ? [value]
                      : [value & 0x7f | 0x80, ...encodeLeb(value >>> 7)];
}

// Returns the value at `offset` and the offset after it.
function decodeLeb(bytes, offset) {
  let value = 0;
  for (let scale = 1; ; scale *= 0x80) {
    const byte = bytes[offset++];
    value += (byte & 0x7f) * scale;
    if (!(byte & 0x80)) return [value, offset];
  }
}

// Each payload starts with a number: of its entries, or of its name's bytes.
function* sections(bytes) {
  for (let offset = 8; offset < bytes.length;) {
    const [size, start] = decodeLeb(bytes, offset + 1);
    const [count, entries] = decodeLeb(bytes, start);
    yield { id: bytes[offset], offset, start, count, entries, end: start + size };
    offset = start + size;
  }
}

// Only the stack pointer tells an overflow from any other bad address.  The
// linker makes it the first global but does not export it, and some engines
// refuse a command that does; so the export is added here, in memory.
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

  // Growing a memory empties the views of it, unless it is shared.
  function enter(number) {
    if (bytes.length === 0 || (isShared && bytes.buffer !== getMemory().buffer)) {
      host.useMemory(bytes = new Uint8Array(getMemory()?.buffer ?? 0));
      isShared = !(bytes.buffer instanceof ArrayBuffer);
    }
    words[0] = number;
    call();
    return words[0];
  }

  // Reading and writing take four numbers, and are worth a way of their own.
  const takingFour = number => (first, second, third, fourth) => {
    words[2] = first;
    words[4] = second;
    words[6] = third;
    words[8] = fourth;
    return enter(number);
  };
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

// The program's frames, innermost first.
function framesOf(error) {
  const frames = [...error.stack.matchAll(
      /^ +at (?:(.*) \()?wasm:.*wasm-function\[(\d+)\]:(0x[0-9a-f]+)/gm)];
  // The linker names libc's caller of main after main itself.
  return frames
      .filter(([, name, index], at, all) =>
          !(name === 'main' && all[at - 1]?.[1] === name && all[at - 1][2] !== index))
      .map(([, name, index, offset]) => ({ name: name ?? `function ${index}`, offset }));
}

// For each of `frames`, the places in the source: first those in inlined
// functions, and last its own.  Without DWARF there are none.
function findPlaces(bytes, frames) {
  const all = [...sections(bytes)];
  const code = all.find(({ id }) => id === SECTION_CODE);
  if (!frames.length || !all.some(({ id, entries }) => id === SECTION_CUSTOM &&
      bytes.toString('latin1', entries, entries + DWARF.length) === DWARF))
    return [];
  const { execFileSync } = require('node:child_process');
  let folder;
  try {
    folder = fs.mkdtempSync(`${require('node:os').tmpdir()}/wasmopt-`);
    fs.writeFileSync(`${folder}/module`, bytes);
    return JSON.parse(execFileSync(
        `${__dirname}/llvm-symbolizer`,
        [`--obj=${folder}/module`, `--adjust-vma=${code.start}`,
         '--output-style=JSON', ...frames.map(({ offset }) => offset)],
        { env: {}, stdio: 'pipe', maxBuffer: Infinity }))
        .map(answer => answer.Symbol ?? []);
  } catch (error) {
    fs.writeSync(2, `wasmopt: cannot find the lines: ${error.message}\n`);
    return [];
  } finally {
    if (folder) fs.rmSync(folder, { recursive: true });
  }
}

function formatPlace(place) {
  if (!place?.Line) return '';
  const here = `${startingFolder}/`;
  const file = place.FileName.startsWith(here)
      ? place.FileName.slice(here.length) : place.FileName;
  return ` at ${file}:${place.Line}${place.Column ? `:${place.Column}` : ''}`;
}

function formatBacktrace(bytes, allFrames) {
  const frames = [];
  for (const frame of allFrames.filter(({ name }) => !LINKER_MADE.test(name)))
    if (frame.name === frames.at(-1)?.name) frames.at(-1).recurs = true;
    else frames.push(frame);
  const shown = frames.slice(0, FRAMES_SHOWN), places = findPlaces(bytes, shown);
  const lines = shown.flatMap(({ name, recurs }, at) => [
    ...(places[at] ?? []).slice(0, -1).map(
        place => `  in ${place.FunctionName}${formatPlace(place)}, inlined`),
    `  in ${name}${formatPlace(places[at]?.at(-1))}${recurs ? ', recursively' : ''}`]);
  return frames.length > shown.length ? [...lines, '  ...'] : lines;
}

const TRAPS = [
  [/^Maximum call stack/, 'stack overflow: calls are nested too deeply'],
  [/^(divide|remainder) by zero/, 'integer division by zero'],
  [/^divide result/, 'integer overflow in a division'],
  [/^float unrepresentable/, 'a floating-point value does not fit an integer'],
  [/^memory access/, 'access to memory out of bounds'],
  [/^table index/, 'call through an invalid function pointer'],
  [/^null function|signature mismatch/,
   'call through a function pointer that is null or has the wrong type ' +
   '(for the latter, link with -Wl,--bridge-all-calls)'],
  [/^unreachable/, 'reached a trap or code marked unreachable'],
];

function describeTrap(error, innermost, stackOverflowed) {
  const mismatch = /^signature_mismatch:(.*)/.exec(innermost);
  const undefinedWeak = /^undefined(?:_weak)?:(.*)/.exec(innermost);
  if (innermost === 'abort') return 'aborted';
  if (mismatch)
    return `${mismatch[1]} was called with a type other than its own`;
  if (undefinedWeak)
    return `the weak function ${undefinedWeak[1]} was called but not defined`;
  if (innermost === '__wasmopt_stack_overflow')
    return 'stack overflow: ask for more with pthread_attr_setstacksize';
  if (stackOverflowed && error.message.startsWith('memory access'))
    return 'stack overflow: link with -Wl,-z,stack-size=BYTES for more';
  return TRAPS.find(([pattern]) => pattern.test(error.message))?.[1] ??
         error.message;
}

// A module whose one function holds an empty try_table.
const STANDARD_EXCEPTIONS_PROBE = Buffer.from(
    '0061736d01000000' + '010401600000' + '03020100' + '0a0801' + '06001f40000b0b',
    'hex');

function describeRefusal(error) {
  if (error instanceof WebAssembly.CompileError &&
      /opcode 0x1f|type 0x69|noexternref|exnref/.test(error.message) &&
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

function instantiate(bytes) {
  const module = new WebAssembly.Module(bytes);
  let instance;
  const imports = WebAssembly.Module.imports(module);
  const threads = imports.some(({ kind }) => kind === 'memory') &&
      require('./threads.js').prepare(host, program, module, bytes, sections, decodeLeb);
  const calls = makeSystemCalls(() => program.memory ?? instance?.exports.memory);
  const offered = { ...threads, wasi_snapshot_preview1: calls };
  // The host exits from C, but Node.js writes a profile only on its own way out.
  // That would wait for ever for a worker.
  if (!threads && process.execArgv.some(flag => /^--.*prof/.test(flag)))
    calls.proc_exit = status => {
      host.finish(status);
      process.exit(status & 255);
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
  return { instance, exit: calls.proc_exit };
}

function describeFailure(error, bytes, stackOverflowed) {
  if (error instanceof WebAssembly.Exception)
    return 'an exception or a longjmp found nowhere to land';
  const frames = framesOf(error);
  return [describeTrap(error, frames[0]?.name, stackOverflowed),
          ...formatBacktrace(bytes, frames)].join('\n');
}

function main() {
  let bytes, instance, exit;
  try {
    bytes = exportStackPointer(readModule());
    ({ instance, exit } = instantiate(bytes));
  } catch (error) {
    report(`cannot run: ${describeRefusal(error)}`);
    process.exit(STATUS_CANNOT_RUN);
  }

  const stackPointer = instance.exports[STACK_POINTER];
  const stackTop = stackPointer?.value;
  Error.stackTraceLimit = FRAMES_CAPTURED;
  try {
    instance.exports._start();
  } catch (error) {
    host.stopGuest();
    report(describeFailure(error, bytes, stackPointer?.value < STACK_SLACK ||
                                         stackPointer?.value > stackTop));
    host.abort();
  }
  exit(0);
}

function work() {
  Error.stackTraceLimit = FRAMES_CAPTURED;
  const calls = makeSystemCalls(() => program.memory);
  require('./threads.js').serve(host, program, calls, (id, error) => {
    host.stopGuest();
    report(`thread ${id}: ${describeFailure(error, Buffer.from(program.bytes), false)}`);
    host.abort();
  });
}

if (host.isWorker) work();
else main();
