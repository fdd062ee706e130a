// Runs a WASI command as a native program would run: run.js MODULE [ARG]...
// `wasmopt run` starts this with the engine flags that it needs.
'use strict';

const fs = require('node:fs');
const { WASI } = require('node:wasi');

// What a shell reports for the same events in a native program.
const STATUS_CANNOT_RUN = 126;
const STATUS_ABORT = 134;
const STATUS_BROKEN_PIPE = 141;

const ERRNO_SUCCESS = 0;
const ERRNO_AGAIN = 6;
const ERRNO_BAD_DESCRIPTOR = 8;
const ERRNO_LOOP = 32;
const ERRNO_NO_BUFFERS = 42;
const ERRNO_PIPE = 64;

const LOOKUP_FOLLOW = 1;
const OPEN_EXCLUSIVE = 4;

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

const modulePath = process.argv[2];

// process.stderr would make a pipe non-blocking for everyone who shares it.
function fail(status, message) {
  fs.writeSync(2, `wasmopt: ${modulePath}: ${message}\n`);
  process.exit(status);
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

// The zero-terminated strings in a file of /proc.  Node.js's own copies of
// the arguments and the environment have lost whatever was not UTF-8.
function readStrings(path) {
  return fs.readFileSync(path, 'latin1').split('\0').slice(0, -1);
}

// Defines NAME_sizes_get and NAME_get, which hand `strings` to the program.
function offerStrings(calls, name, strings, getMemory) {
  calls[`${name}_sizes_get`] = (countAddress, sizeAddress) => {
    const size = strings.reduce((sum, string) => sum + string.length + 1, 0);
    getMemory().writeUInt32LE(strings.length, countAddress >>> 0);
    getMemory().writeUInt32LE(size, sizeAddress >>> 0);
    return ERRNO_SUCCESS;
  };
  calls[`${name}_get`] = (pointers, text) => {
    const memory = getMemory();
    strings.forEach((string, index) => {
      memory.writeUInt32LE(text >>> 0, (pointers >>> 0) + 4 * index);
      text += memory.write(`${string}\0`, text >>> 0, 'latin1');
    });
    return ERRNO_SUCCESS;
  };
}

// C programs expect their standard streams to block, but a parent may have
// left them non-blocking; and Node.js ignores SIGPIPE, so a program writing
// to a closed pipe would never stop.
function likeNativeStream(call) {
  const neverSignalled = new Int32Array(new SharedArrayBuffer(4));
  return (descriptor, vectors, count, result) => {
    for (let delay = 0.05; ; delay = Math.min(2 * delay, 20)) {
      const errno = call(descriptor, vectors, count, result);
      if (errno === ERRNO_PIPE) process.exit(STATUS_BROKEN_PIPE);
      if (errno !== ERRNO_AGAIN || descriptor > 2) return errno;
      Atomics.wait(neverSignalled, 0, 0, delay);
    }
  };
}

// wasi-libc looks up "a" and "/a" alike, so one set of folders cannot serve
// both.  Any module sees the working directory as "."; those linked with
// runtime/posix/working-directory.c also read its name, and use the root.
// Node.js follows symbolic links only in a folder that has its real name.
function folders() {
  const here = process.cwd();
  return { '/': '/', [`wasmopt-cwd:${here}`]: here, '.': here };
}

// An i32 arrives signed, and Node.js refuses a negative one: the status of
// exit (-1), a descriptor of -1, or an address above 2 GiB.
function takingUnsigned(call) {
  return (...values) => call(
      ...values.map(value => typeof value === 'number' ? value >>> 0 : value));
}

// Node.js would follow a link by its text, which for /dev/stdin or a shell's
// <(command) names no file.  Left alone, the kernel follows it, even against
// O_NOFOLLOW.  The place for the result is scratch space until then.
function likeNativeOpen({ path_open: open, path_readlink: readLink }) {
  return (folder, lookup, path, length, how, ...rest) => {
    const result = rest.at(-1);
    if (!(lookup & LOOKUP_FOLLOW) && !(how & OPEN_EXCLUSIVE) &&
        [ERRNO_SUCCESS, ERRNO_NO_BUFFERS].includes(
            readLink(folder, path, length, result, 1, result)))
      return ERRNO_LOOP;
    return open(folder, 0, path, length, how, ...rest);
  };
}

// The layouts of poll_oneoff's records, and of what it asks about a file.
const SUBSCRIPTION = { size: 48, type: 8, descriptor: 16, timeout: 24 };
const EVENT = { size: 32, error: 8, type: 10, bytes: 16 };
const FILE_STATUS = { size: 64, type: 16, length: 32 };
const DESCRIPTOR_STATUS = { size: 24, rights: 8 };
const EVENT_CLOCK = 0;
const FILE_PIPE_OR_SOCKET = [5, 6];
const FILE_CHARACTER_DEVICE = 2;
const RIGHT_SEEK = 4;

// With less time than this, Node.js gives up before it has looked.
const SHORTEST_POLL_NANOSECONDS = 2000000n;

// Node.js can wait only for pipes, sockets and terminals, and fails the whole
// poll for anything else.  Other files are always ready.
function likeNativePoll({ poll_oneoff: poll, ...calls }, getMemory) {
  // What `call` writes, or null if it fails.  It borrows the first bytes.
  function ask(call, descriptor, size) {
    const scratch = getMemory().subarray(0, size), saved = Buffer.from(scratch);
    const answer = call(descriptor, 0) ? null : Buffer.from(scratch);
    saved.copy(scratch);
    return answer;
  }

  function eventWithoutWaiting(wanted) {
    if (wanted[SUBSCRIPTION.type] === EVENT_CLOCK) return null;
    const descriptor = wanted.readUInt32LE(SUBSCRIPTION.descriptor);
    const status = ask(calls.fd_filestat_get, descriptor, FILE_STATUS.size);
    const type = status?.[FILE_STATUS.type];
    const isTerminal = type === FILE_CHARACTER_DEVICE &&
        !(ask(calls.fd_fdstat_get, descriptor, DESCRIPTOR_STATUS.size)
            ?.[DESCRIPTOR_STATUS.rights] & RIGHT_SEEK);
    if (isTerminal || FILE_PIPE_OR_SOCKET.includes(type)) return null;

    const event = Buffer.alloc(EVENT.size);
    wanted.copy(event, 0, 0, SUBSCRIPTION.type);
    event[EVENT.type] = wanted[SUBSCRIPTION.type];
    event[EVENT.error] = status ? ERRNO_SUCCESS : ERRNO_BAD_DESCRIPTOR;
    const left = (status?.readBigUInt64LE(FILE_STATUS.length) ?? 0n) -
        (ask(calls.fd_tell, descriptor, 8)?.readBigUInt64LE() ?? 0n);
    event.writeBigUInt64LE(left > 0 ? left : 0n, EVENT.bytes);
    return event;
  }

  const records = (start, count, size) => Array.from({ length: count }, (_, at) =>
      getMemory().subarray((start >>> 0) + at * size).subarray(0, size));

  return (input, output, count, result) => {
    // Node.js reports whatever lies out of bounds.
    if ((input >>> 0) + (count >>> 0) * SUBSCRIPTION.size > getMemory().length)
      return poll(input, output, count, result);

    // A clock that has already run out stands in for each of the ready files,
    // so that the others are looked at but not waited for.
    const wanted = records(input, count, SUBSCRIPTION.size);
    const saved = wanted.map(record => Buffer.from(record));
    const events = saved.map(eventWithoutWaiting);
    wanted.forEach((record, at) => events[at] && record.fill(0));
    const clocks = wanted.filter(record => record[SUBSCRIPTION.type] === EVENT_CLOCK);
    for (const clock of clocks.length < wanted.length ? clocks : [])
      if (clock.readBigUInt64LE(SUBSCRIPTION.timeout) < SHORTEST_POLL_NANOSECONDS)
        clock.writeBigUInt64LE(SHORTEST_POLL_NANOSECONDS, SUBSCRIPTION.timeout);
    const errno = poll(input, output, count, result);
    saved.forEach((record, at) => record.copy(wanted[at]));
    if (errno || !events.some(Boolean)) return errno;

    const all = Buffer.concat([
      ...records(output, getMemory().readUInt32LE(result >>> 0), EVENT.size)
          .filter(event => event[EVENT.type] !== EVENT_CLOCK),
      ...events.filter(Boolean)]);
    all.copy(getMemory(), output >>> 0);
    getMemory().writeUInt32LE(all.length / EVENT.size, result >>> 0);
    return ERRNO_SUCCESS;
  };
}

function makeSystemCalls(wasi, getMemory) {
  const calls = Object.fromEntries(Object.entries(wasi.wasiImport).map(
      ([name, call]) => [name, takingUnsigned(call)]));
  const programArguments =
      readStrings('/proc/self/cmdline').slice(2 - process.argv.length);
  const environment = readStrings('/proc/self/environ').map(
      entry => entry.replace(/^WASMOPT_HIDDEN_/, ''));
  offerStrings(calls, 'args', programArguments, getMemory);
  offerStrings(calls, 'environ', environment, getMemory);
  // WASI's own exit does not stop the threads on which the engine compiles.
  calls.proc_exit = status => process.exit(status & 255);
  calls.fd_read = likeNativeStream(calls.fd_read);
  calls.fd_write = likeNativeStream(calls.fd_write);
  calls.path_open = likeNativeOpen(calls);
  calls.poll_oneoff = likeNativePoll(calls, getMemory);
  return calls;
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
  const here = `${process.cwd()}/`;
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

function instantiate(wasi, bytes) {
  const module = new WebAssembly.Module(bytes);
  const calls = makeSystemCalls(
      wasi, () => Buffer.from(instance.exports.memory.buffer));
  for (const needed of WebAssembly.Module.imports(module))
    if (needed.module !== 'wasi_snapshot_preview1' || !(needed.name in calls))
      throw new Error(
          `it imports ${needed.module}.${needed.name}, which is not in WASI`);
  const instance =
      new WebAssembly.Instance(module, { wasi_snapshot_preview1: calls });
  if (!instance.exports._start)
    throw new Error('it exports no _start, so it is not a WASI command');
  return instance;
}

function main() {
  let wasi, bytes, instance;
  try {
    wasi = new WASI(
        { version: 'preview1', preopens: folders(), returnOnExit: false });
    bytes = exportStackPointer(readModule());
    instance = instantiate(wasi, bytes);
  } catch (error) {
    fail(STATUS_CANNOT_RUN, `cannot run: ${describeRefusal(error)}`);
  }

  const stackPointer = instance.exports[STACK_POINTER];
  const stackTop = stackPointer?.value;
  Error.stackTraceLimit = FRAMES_CAPTURED;
  try {
    wasi.start(instance);
  } catch (error) {
    if (error instanceof WebAssembly.Exception)
      fail(STATUS_ABORT, 'an exception or a longjmp found nowhere to land');
    const frames = framesOf(error);
    const overflowed =
        stackPointer?.value < STACK_SLACK || stackPointer?.value > stackTop;
    fail(STATUS_ABORT, [describeTrap(error, frames[0]?.name, overflowed),
                        ...formatBacktrace(bytes, frames)].join('\n'));
  }
}

main();
