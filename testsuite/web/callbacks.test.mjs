import load from './callbacks.mjs';
import { equal, rejects, throws } from './check.mjs';

const asked = [];
const c = await load({
  imports: { page: { translate: (...given) => (asked.push(given), given[0]), ask: () => '漢' } },
});

/** Pass so many new functions that their slots must be used again. */
function churn() {
  for (let count = 0; count < 1500; count++) equal(c.apply({ base: 1, scale: (x) => x + count }), count + 1);
}

export default {
  'imports are typed'() {
    equal(c.compare_translations() > 0, true);
    equal(asked.sort(), [['b', 2], ['ö', 2 ** 32 - 1]]);
    equal(c.relay(), '漢');
  },

  'a missing import is named': () => rejects(load({ imports: { page: { ask() {} } } }), /page\.translate/),

  'a callback takes strings, and may call the library'() {
    const seen = [];
    c.each_word('één 二 three', (word, index) => {
      seen.push([word, index, c.relay()]);
      return index < 1;
    });
    equal(seen, [['één', 0, '漢'], ['二', 1, '漢']]);
    throws(() => c.each_word('a', 'not a function'), TypeError);
  },

  'text with a length is read by access, or through its pointer'() {
    const seen = [];
    c.slices({ withPointers: (text, size) => seen.push(text.string(size)) });
    equal(c.counted((...given) => seen.push(given), (values) => values.set([1, 2.5])), 3.5);
    equal(seen, ['hé', ['hé']]);
  },

  'an array lasts through a callback that grows the memory'() {
    equal(c.counted(() => {}, (values) => {
      c.$raw.memory.grow(1);
      values[1] = 4;
      values[0] = 1;
    }), 5);
  },

  'a callback that cannot cross is a handle'() {
    equal(c.has_wide(null), false);
    throws(() => c.has_wide(() => {}), TypeError);
    let seen;
    c.tell({ depth: 3 }, (visitor) => (seen = visitor));
    equal(seen, { visit: null, depth: 3 });
  },

  'pointers and structs cross'() {
    const values = [3, 1, 2];
    c.sort(values, (a, b) => b.as('int32_t').get() - a.as('int32_t').get());
    equal(values, [3, 2, 1]);
    equal(c.through((point, big) => ({ x: 0, y: point.y + Number(big >> 60n) })), 17);
  },

  'a pointer to a function comes back as what it was'() {
    const double = (x) => 2 * x;
    equal(c.keep(double), null);
    equal(c.keep(c.own_function()) === double, true);
    equal(c.call_kept(4), -4);
  },

  'a function lasts while a local has it'() {
    c.keep((x) => x + 1000000);
    equal(c.call_later(churn), 1000001);
  },

  'a function lasts while memory has it, and no longer'() {
    c.keep((x) => x * 7);
    churn();
    const size = c.$raw.$table.length;
    churn();
    churn();
    equal([c.call_kept(3), c.$raw.$table.length], [21, size]);
  },

  'an exception from JavaScript gives the stack back'() {
    const error = Error('mine');
    const fail = () => { throw error; };
    const frame = c.with_frame(() => {});
    for (let count = 0; count < 5000; count++) equal(throws(() => c.with_frame(fail), Error) === error, true);
    equal(c.with_frame(() => {}), frame);
  },
};
