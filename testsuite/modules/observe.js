// Usage: node observe.js MODULE
// Call each function that a module exports with a fixed series of arguments,
// and print all that a host can see: results, traps, calls of imports, globals
// and memory.  Two modules that mean the same print the same.

'use strict';
const crypto = require('node:crypto');
const fs = require('node:fs');

// Text converts to every type of number, i64 included.
const NUMBERS = ['0', '1', '7', '-1', '65532', '65536', '-2147483648'];
const lines = [];

function describe(value, exported) {
  if (Array.isArray(value)) return value.map((item) => describe(item, exported));
  if (typeof value !== 'function') return Object.is(value, -0) ? '-0' : String(value);
  // A function's name is its index, which may change; its identity may not.
  if (!exported.includes(value)) exported.push(value);
  return `function #${exported.indexOf(value)}`;
}

function makeImport({ name, kind }) {
  switch (kind) {
    case 'function':
      return (...values) => {
        lines.push(`  ${name}(${values.map((value) => describe(value, []))})`);
        if (name === 'throw') throw new Error('thrown by the host');
        return '3';
      };
    case 'global':
      return 16;
    case 'table':
      return new WebAssembly.Table({ element: 'anyfunc', initial: 32 });
    case 'memory': {
      const memory = new WebAssembly.Memory({ initial: 1 });
      new Uint8Array(memory.buffer).fill(0x55);
      return memory;
    }
    default:
      return new WebAssembly.Tag({ parameters: ['i32'] });
  }
}

// A hash of the bytes that are new or have changed since the last time.
let seen = Buffer.alloc(0);
function describeMemory(memory) {
  const CHUNK = 4096;
  if (memory.equals(seen)) return 'same';
  const hash = crypto.createHash('md5');
  for (let start = 0; start < memory.length; start += CHUNK) {
    const chunk = memory.subarray(start, start + CHUNK);
    if (!chunk.equals(seen.subarray(start, start + CHUNK))) hash.update(`${start}:`).update(chunk);
  }
  seen = Buffer.from(memory);
  return hash.digest('hex');
}

function describeState(value, functions) {
  if (value instanceof WebAssembly.Memory) return describeMemory(Buffer.from(value.buffer));
  if (value instanceof WebAssembly.Table) {
    return describe(Array.from({ length: value.length }, (_, i) => value.get(i)), functions);
  }
  return value instanceof WebAssembly.Global ? describe(value.value, functions) : '';
}

function observe(module) {
  const imports = {};
  for (const entry of WebAssembly.Module.imports(module)) {
    (imports[entry.module] ??= {})[entry.name] = makeImport(entry);
  }
  const { exports } = new WebAssembly.Instance(module, imports);
  const functions = Object.values(exports).filter((value) => typeof value === 'function');
  const state = () => Object.values(exports).map((value) => describeState(value, functions));
  lines.push(`start: ${describe(Object.values(exports).filter((value) => functions.includes(value)), functions)} ${state()}`);

  for (const [name, call] of Object.entries(exports)) {
    if (typeof call !== 'function') continue;
    for (let round = 0; round < NUMBERS.length ** Math.min(call.length, 2); round++) {
      const values = Array.from({ length: call.length }, (_, i) => {
        const place = i % 2 ? Math.floor(round / NUMBERS.length) : round + i;
        return NUMBERS[place % NUMBERS.length];
      });
      // The modules of binaryen's fuzzer count their steps.
      exports.hangLimitInitializer?.();
      let outcome;
      try {
        outcome = describe(call(...values), functions);
      } catch (error) {
        outcome = `throws ${error.message ?? 'an exception'}`;
      }
      lines.push(`${name}(${values}): ${outcome} ${state()}`);
    }
  }
}

// Node.js 18 has tail calls behind a flag.
if (parseInt(process.versions.v8) < 11)
  require('node:v8').setFlagsFromString('--experimental-wasm-return-call');
const compiled = new WebAssembly.Module(fs.readFileSync(process.argv[2]));
try {
  observe(compiled);
} catch (error) {
  if (!(error instanceof WebAssembly.RuntimeError)) throw error;
  lines.push('it traps while it starts');
}
console.log(lines.join('\n'));
