// Does what a debugger does: observe.js MODULE [LIMIT]
// At each call of the import `probe`, up to LIMIT, it prints the integers and
// doubles that DWARF locates in every frame, as lines of
//
//   PROBE FUNCTION:LINE:NAME memory|value VALUE
//
// or with `unknown` and the expression, if that has an operator which only clang uses.
'use strict';

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const inspector = require('node:inspector');
const { WASI } = require('node:wasi');

const [path, limit = Infinity] = process.argv.slice(2);
const dump = (tool, ...options) =>
    execFileSync(tool, [...options, path], { maxBuffer: 1 << 30 }).toString();
const codeStart = Number(/Code start=(\w+)/.exec(dump('wasm-objdump', '-h'))[1]);

function readEntries() {
  const entries = new Map(), open = [];
  for (const text of dump('llvm-dwarfdump', '--debug-info').split('\n\n')) {
    const head = /^(0x\w+):( +)DW_TAG_(\w+)/.exec(text);
    if (!head) continue;
    const entry = { tag: head[3], children: [] }, depth = head[2].length >> 1;
    for (const part of text.split(/\n +DW_AT_/).slice(1))
      entry[/^\w+/.exec(part)[0]] = part.slice(part.indexOf('(') + 1, -1);
    entries.set(Number(head[1]), entry);
    open[depth] = entry;
    entry.unit = open[0];
    open[depth - 1]?.children.push(entry);
  }
  return entries;
}

const entries = readEntries();
const follow = reference => entries.get(parseInt(reference));
const nameOf = entry =>
    /"(.*)"/.exec(entry.name ?? entry.abstract_origin ?? entry.specification)?.[1];

// The items of a list of ranges or locations that hold the address `pc`.
const itemsAt = (list, pc) => [...list.matchAll(/\[(\w+), (\w+)\)(?:: (.*))?/g)]
    .filter(([, low, high]) => low <= pc && pc < high);

const covers = (scope, pc) => scope.ranges
    ? itemsAt(scope.ranges, pc).length > 0
    : scope.low_pc <= pc && pc < scope.high_pc;

function evaluate(location, frame) {
  const text = location?.includes('[') ? itemsAt(location, frame.pc)[0]?.[3]
                                       : location;
  if (!text) return null;
  const stack = [];
  for (const step of text.split(', ')) {
    const [operator, a, b] = step.replace('DW_OP_', '').split(' ');
    if (operator === 'stack_value') return { value: stack.pop() };
    if (operator === 'WASM_location')
      stack.push(Number(a) ? frame.stackPointer : frame.locals[Number(b)]);
    else if (/^(const[su]|addr)$/.test(operator)) stack.push(BigInt(a));
    else if (operator === 'plus_uconst') stack.push(stack.pop() + BigInt(a));
    else if (operator === 'minus') stack.push(-stack.pop() + stack.pop());
    else if (operator === 'deref') stack.push(load(stack.pop(), 4));
    else if (operator === 'fbreg')
      stack.push(evaluate(frame.base, frame).value + BigInt(a));
    else if (frame.isClangs) return { unknown: text };
    else throw new Error(`unknown operator in ${text}`);
  }
  return { address: stack.pop() };
}

function load(address, size) {
  const bytes = Buffer.alloc(8);
  Buffer.from(instance.exports.memory.buffer, Number(address), size).copy(bytes);
  return bytes.readBigUInt64LE();
}

const wide = new BigUint64Array(1), real = new Float64Array(wide.buffer);

// Prints an object, or the members of a struct, or an array's first element.
function show(label, type, place) {
  if (place.unknown) return lines.push(`${probes} ${label} unknown ${place.unknown}`);
  while (/typedef|const|volatile/.test(type.tag)) type = follow(type.type);
  if (type.tag === 'structure_type' && 'address' in place)
    for (const member of type.children.filter(each => each.data_member_location))
      show(`${label}.${nameOf(member)}`, follow(member.type),
           { address: place.address + BigInt(member.data_member_location) });
  if (type.tag === 'array_type' && 'address' in place)
    show(`${label}[0]`, follow(type.type), place);
  const size = Number(type.byte_size);
  if (type.tag !== 'base_type' || size > 8) return;
  const bits = place.value ?? load(place.address, size);
  wide[0] = bits;
  const value = type.encoding === 'DW_ATE_float' && size === 8 ? real[0]
      : type.encoding.startsWith('DW_ATE_signed') ? BigInt.asIntN(8 * size, bits)
      : BigInt.asUintN(8 * size, bits);
  lines.push(`${probes} ${label} ${'address' in place ? 'memory' : 'value'} ${value}`);
}

function showScope(scope, owner, frame) {
  if (scope.tag !== 'lexical_block') owner = nameOf(scope);
  for (const child of scope.children)
    if (/variable|formal_parameter/.test(child.tag)) {
      const place = evaluate(child.location, frame);
      const { decl_line, type } = child.type ? child : follow(child.abstract_origin);
      if (place) show(`${owner}:${decl_line}:${nameOf(child)}`, follow(type), place);
    } else if (covers(child, frame.pc)) showScope(child, owner, frame);
}

function toBits([type, text]) {
  if (type === 'f64') return (real[0] = Number(text), wide[0]);
  if (type === 'f32')
    return BigInt(new Uint32Array(Float32Array.of(Number(text)).buffer)[0]);
  return type === 'v128' ? 0n : BigInt(text);
}

const READ_FRAME = `{
  const all = [globals[0]];
  while (locals[all.length - 1]) all.push(locals[all.length - 1]);
  JSON.stringify(all.map(each => [each.type, String(each.value)]));
}`;
const functions = [...entries.values()].filter(each => each.tag === 'subprogram');
const session = new inspector.Session(), lines = [];
let probes = 0, failure;

function showFrame({ callFrameId, location }) {
  const pc = location.columnNumber - codeStart;
  const owner = functions.find(each => covers(each, pc));
  if (!owner || /^_/.test(nameOf(owner))) return;
  let answer;
  session.post('Debugger.evaluateOnCallFrame', { callFrameId, expression: READ_FRAME },
               (error, reply) => { answer = reply.result.value; });
  const [stackPointer, ...locals] = JSON.parse(answer).map(toBits);
  showScope(owner, null, { pc, stackPointer, locals, base: owner.frame_base,
                           isClangs: /clang/.test(owner.unit.producer) });
}

session.connect();
session.on('Debugger.paused', ({ params }) => {
  try {
    params.callFrames.filter(frame => frame.functionName.startsWith('$'))
        .forEach(showFrame);
  } catch (error) {
    failure ??= error;
  }
});
session.post('Debugger.enable');

function probe() {
  // eslint-disable-next-line no-debugger -- The session above stops here.
  if (++probes <= limit) debugger;
}

const wasi = new WASI({ version: 'preview1', returnOnExit: true });
const instance = new WebAssembly.Instance(
    new WebAssembly.Module(fs.readFileSync(path)),
    { env: { probe }, wasi_snapshot_preview1: wasi.wasiImport });
wasi.start(instance);
if (failure) throw failure;
console.log(lines.join('\n'));
