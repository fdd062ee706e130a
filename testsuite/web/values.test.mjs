import load, { colour } from './values.mjs';
import { equal, throws } from './check.mjs';

const c = await load();

export default {
  'numbers keep their signs and widths'() {
    equal(c.add(2, -5), -3);
    equal(c.same_unsigned(2 ** 32 - 1), 2 ** 32 - 1);
    equal(c.same_u64(2n ** 64n - 1n), 2n ** 64n - 1n);
    equal(c.same_i64(-(2n ** 63n)), -(2n ** 63n));
    equal(c.same_float(0.1), Math.fround(0.1));
    equal(c.widen(255, 257, 65535, -1), -1 + 1 - 1 + 65535);
    equal([c.both(true, 2), c.both(true, false)], [true, false]);
    equal(c.old_style(0.5, 2), 2.5);
  },

  'a function of signed numbers is the export itself'() {
    equal(c.add === c.$raw.add, true);
    equal(c.$raw.same_unsigned(-1), -1);
  },

  'enums have their constants'() {
    equal(colour, { RED: 0, GREEN: 5, BLUE: -1 });
    equal(c.next_colour(colour.GREEN), colour.BLUE);
  },

  'strings cross both ways'() {
    equal(c.greet('漢字 😀'), '¡Hola, 漢字 😀!');
    equal([c.byte_count('é'), c.byte_count(''), c.byte_count(null), c.byte_count(new Uint8Array([1, 2]))], [2, 0, 99, 2]);
    equal([c.after_colon('a:\ufeffb'), c.after_colon('ab')], [':\ufeffb', null]);
    equal(c.unowned('\ufeffkept').string(), '\ufeffkept');
    equal(c.total_length(['a', 'bcé']), 5);
    const end = [null];
    equal([c.parse('12 é', end), end], [12, [' é']]);
  },

  'the attribute malloc says who frees'() {
    equal([c.lent(), c.release_count()], ['lent', 1]);
    const pointer = c.unowned('abc');
    equal(pointer.string(2), 'ab');
    pointer.free();
    for (const use of ['free', 'string', 'get', 'set', 'view', 'as'])
      equal(throws(() => pointer[use](), TypeError).message, 'not a live pointer');
    throws(() => c.byte_count(pointer), TypeError);
    equal(c.pooled().string(), 'pooled');
    throws(() => c.pooled().free(), TypeError);
  },

  'a pointer into an argument keeps its text, and reaches no freed memory'() {
    const [start, end, rest] = [c.find('héllo world', 104), c.find('ab', 0), [null]];
    c.parse_in_place('1 and more', rest);
    c.greet('something else');
    equal([start.string(), start.string(3), end.string(), rest[0].string()], ['héllo world', 'hé', '', ' and more']);
    throws(() => start.set(0), TypeError);
    const lasting = c.$new('int32_t');
    lasting.set(5);
    throws(() => c.larger([6], lasting).get(), TypeError);
    equal([c.larger([4], lasting).get(), c.larger(lasting, [4]).get()], [5, 5]);
  },

  'the attribute access and array bounds give lengths'() {
    equal(c.last_byte('aé'), 3 << 8 | 0xa9);
    const buffer = new Uint8Array(3);
    equal([c.describe(buffer, 1234), buffer], [4, new Uint8Array([49, 50, 0])]);
    equal(c.dot([1, 2], new Float64Array([3, 4])), 11);
    equal(c.dot([], []), 0);
    throws(() => c.dot([1, 2], [3]), TypeError);
    equal([c.trace([1, 2, 3, 4]), c.row_size(9, [null, null])], [5, 9]);
    throws(() => c.trace([1, 2, 3]), TypeError);
    const words = new Uint16Array([1, 2, 3]);
    c.invert(words.subarray(1));
    equal(words, new Uint16Array([1, 0xfffd, 0xfffc]));
    throws(() => c.invert(new Uint8Array(256)), TypeError);
  },

  'arrays are copied in, and back unless they are const'() {
    equal(c.sum(new Float64Array([1, 2, 4]), 2), 3);
    const both = new Int32Array([1, 2]);
    c.twice(both, both, 2);
    equal(both, new Int32Array([2, 4]));
    const [quotient, exact, big] = [[0], [false], new BigUint64Array([2n ** 63n])];
    c.divide(6, 3, quotient, exact);
    c.increment(big);
    equal([quotient, exact, big[0]], [[2], [true], 2n ** 63n + 1n]);
  },

  'one array may stand for two types'() {
    const [plain, typed] = [[3], new Int32Array([3])];
    c.negate(typed, typed);
    equal([c.mix(plain, plain), typed[0]], [6, -3]);
  },

  'a wrong argument is refused'() {
    for (const wrong of [undefined, 8, 'text', {}, new Float32Array(2), c.origin()])
      throws(() => c.sum(wrong, 0), TypeError);
    throws(() => c.byte_count(5), TypeError);
    throws(() => c.mix(new Float32Array(1), [0]), TypeError);
    throws(() => c.mix([0], c.$new('int32_t').view()), TypeError);
    throws(() => c.midpoint(1, 2), TypeError);
    throws(() => c.midpoint([1, 2], [3, 4]), TypeError);
    throws(() => c.list_sum({ value: 1 }), TypeError);
    throws(() => c.$new('double', -2), RangeError);
    throws(() => c.$new('double', 2 ** 30), RangeError);
  },

  'structs are objects'() {
    equal(c.midpoint({ x: 1, y: 2 }, { x: 3, y: 6 }), { x: 2, y: 4 });
    const point = { x: 1 };
    c.move(point, 2);
    equal(point, { x: 3, y: -2 });
    equal(c.last_x([{ x: 1, y: 0 }, { x: 5, y: 0 }]), 5);
    equal(c.longer({ metres: 1.5 }, { only: [200] }), { metres: 201.5 });
    equal(c.square({ re: 1, im: 2 }), { re: -3, im: 4 });
  },

  'each kind of member crosses'() {
    const given = {
      name: 'añbcd', id: 2n ** 63n, note: '-é', low: -3, high: 510, flag: false, shade: colour.BLUE,
      corners: [{ x: 1, y: 2 }, { x: 3, y: 4 }],
    };
    equal(c.alter(given), {
      name: 'Xñbcd', id: 2n ** 63n + 1n, note: 'é', low: -4, high: 511, flag: true, shade: -1,
      corners: [{ x: 1, y: 2 }, { x: 3, y: 1 }],
    });
    throws(() => c.alter({ name: 'too long' }), TypeError);
  },

  'a member may have the name of one of Object\'s'() {
    const given = {};
    equal([c.touch(given), c.touch(given), given], [0, 0, { valueOf: 0, constructor: 2 }]);
  },

  'an array of char keeps bytes that are no text'() {
    const tape = {};
    for (const byte of [0xff, 0, 0x80, 4]) c.record_byte(tape, byte);
    equal(c.play(tape), 0x048000ff);
    tape.bytes = 'a';
    equal(c.play(tape), 0x61);
  },

  'other pointers are handles'() {
    const list = c.push(c.push(null, 1), 2);
    equal([list.type, c.list_sum(list)], ['list', 3]);
    equal(throws(() => list.get(), TypeError).message, 'not a pointer to a plain type');
    const out = [null];
    c.open_list(out);
    equal(c.list_sum(out[0]), 7);
    equal(c.list_sum(c.$pointer(c.$raw.push(0, 4), 'list')), 4);
    c.move(c.origin(), 1);
    equal(c.origin().get(), { x: 2, y: 1 });
  },

  'memory from $new is passed with no copy'() {
    const state = c.$new('state');
    equal([c.tick(state), c.tick(state), state.as('int32_t').get()], [1, 2, 2]);
    const values = c.$new('double', 3);
    values.view().set([1, 2, 3]);
    values.set(4, 2);
    equal([c.dot(values, values), c.sum(values.view().subarray(1), 2), values.as('double', 1).get()], [21, 6, 2]);
  },

  'other functions stay raw, and hidden ones stay in'() {
    equal([c.first_of === c.$raw.first_of, c.wide === c.$raw.wide, c.first_of(3, 0)], [true, true, 3]);
    equal('hidden' in c.$raw, false);
  },

  'calls leave nothing behind, even if they fail'() {
    const text = 'x'.repeat(10000);
    const record = c.$new('record');
    const run = () => {
      record.set({ note: text });
      c.greet(text);
      c.alter({ note: text });
      throws(() => c.parse(text, 5), TypeError);
    };
    run();
    const before = c.pages();
    for (let count = 0; count < 500; count++) run();
    equal(c.pages(), before);
  },

  'a large argument grows the memory'() {
    equal(c.greet('é'.repeat(5e6)).length, 5e6 + 8);
  },

  async 'a view lasts through a call that grows the memory'() {
    const other = await load();
    const [values, more, before] = [other.$new('double', 2), other.$new('char'), other.pages()];
    values.set(5, 1);
    more.set(2);
    equal(other.labelled('x'.repeat(1e6), values.view(), more.view()), 7);
    equal([values.get(1), other.pages() > before], [7, true]);
  },

  async 'each load is a new instance'() {
    const other = await load();
    equal(other.release_count(), 0);
    throws(() => other.list_sum(c.push(null, 1)), TypeError);
  },
};
