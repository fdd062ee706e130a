// What run.js says when a program stops before its end: why, and where.
'use strict';

const FRAMES_CAPTURED = 200;

// A leaf function may use the stack below the pointer without moving it.
const STACK_SLACK = 4096;

// As in enum wo_stop.
const [STOP_NONE, STOP_INTERRUPT] = [0, 1];

// See WO_NULL_SECTION.
const NULL_SECTION = 'null_size';

const STACK_OVERFLOW = 'stack overflow: link with -Wl,-z,stack-size=BYTES for more';

/** @type {[RegExp, string][]} */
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

/**
 * The program's frames, innermost first.
 * @param {Error} error
 * @returns {{name: string, offset: string}[]}
 */
function framesOf(error) {
  return [...(error.stack ?? '').matchAll(
      /^ +at (?:(.*) \()?wasm:.*wasm-function\[(\d+)\]:(0x[0-9a-f]+)/gm)]
      .map(([, name, index, offset]) => ({ name: name ?? `function ${index}`, offset }));
}

/**
 * @param {Error | WebAssembly.Exception} error
 * @returns {string}
 */
function describeTrap(error) {
  if (error instanceof WebAssembly.Exception)
    return 'an exception or a longjmp found nowhere to land';
  const innermost = framesOf(error)[0]?.name ?? '';
  const mismatch = /^signature_mismatch:(.*)/.exec(innermost);
  const undefinedWeak = /^undefined(?:_weak)?:(.*)/.exec(innermost);
  if (innermost === 'abort') return 'aborted';
  if (innermost.includes('__cxa_pure_virtual')) return 'pure virtual method called';
  if (mismatch)
    return `${mismatch[1]} was called with a type other than its own`;
  if (undefinedWeak)
    return `the weak function ${undefinedWeak[1]} was called but not defined`;
  if (innermost === '__wasmopt_stack_overflow')
    return 'stack overflow: ask for more with pthread_attr_setstacksize';
  return TRAPS.find(([pattern]) => pattern.test(error.message))?.[1] ??
         error.message;
}

/** Reports on the thread that makes it. */
exports.Reporter = class {
  /** Whether the thread has used up its stack in linear memory. */
  hasOverflowed = () => false;

  /** What is to be done after the last report, before the process ends. */
  beforeEnd = () => {};

  /**
   * @param {import('./addon.js').Host} host
   * @param {(message: string) => void} report
   */
  constructor(host, report) {
    this.host = host;
    this.report = report;
    Error.stackTraceLimit = FRAMES_CAPTURED;
    host.onStop(stop => {
      const here = new Error();
      if (stop === STOP_INTERRUPT) report('interrupted');
      else if (stop !== STOP_NONE && this.hasOverflowed()) report(STACK_OVERFLOW);
      else if (stop !== STOP_NONE) host.reportNullWrite();
      this.printTrace(here);
      if (stop !== STOP_NONE) this.beforeEnd();
    }, () => framesOf(new Error()).length);
  }

  /**
   * On the first thread, before the program starts.
   * @param {WebAssembly.Module} module
   * @param {WebAssembly.Memory | undefined} memory
   * @param {WebAssembly.Global | undefined} stackPointer
   */
  watch(module, memory, stackPointer) {
    const [note] = WebAssembly.Module.customSections(module, NULL_SECTION);
    const nullSize = note?.byteLength === 4 ? new DataView(note).getUint32(0, true) : 0;
    const stackTop = stackPointer?.value;
    this.hasOverflowed = () => stackTop > nullSize &&
        (stackPointer?.value < nullSize + STACK_SLACK || stackPointer?.value > stackTop);
    this.host.watch(new Uint8Array(memory?.buffer ?? new ArrayBuffer(0)), nullSize);
  }

  /** @param {Error} error */
  printTrace(error) {
    this.host.printTrace(
        framesOf(error).map(({ name, offset }) => `${offset} ${name}\n`).join(''));
  }

  /**
   * Report what ended the program's code, and end the process.
   * @param {any} error An Error, or a WebAssembly.Exception.
   * @returns {never}
   */
  fail(error) {
    this.host.stopGuest();
    const hasOverflowed = this.hasOverflowed();
    if (hasOverflowed && error.message?.startsWith('memory access'))
      this.report(STACK_OVERFLOW);
    else if (hasOverflowed || !this.host.reportNullWrite())
      this.report(describeTrap(error));
    this.printTrace(error);
    this.beforeEnd();
    return this.host.abort();
  }
};
