import load, { shapes_side } from './throwing.mjs';
import { equal, throws } from './check.mjs';

const c = await load();

const summary = (action) => {
  const { name, message } = throws(action, Error);
  return [name, message];
};

export default {
  'constructors have run'() {
    equal(c.catching(() => {}), 'constructed');
  },

  'an exception arrives as an Error'() {
    equal(summary(() => c.parse('é')), ['std::invalid_argument', 'bad value é']);
    equal(summary(() => c.checked(-1)), ['std::out_of_range', 'negative']);
    equal(summary(() => c.parse('s')), ['char const*', 'plain text']);
    equal(summary(() => c.parse('i')), ['int', 'C++ exception']);
    equal(c.unfinished(), 0);
  },

  '100,000 throws take constant memory'() {
    const before = [c.parse('7'), c.pages(), 0];
    const limit = Error.stackTraceLimit;
    Error.stackTraceLimit = 0;
    for (let count = 0; count < 100000; count++) throws(() => c.parse('x'), Error);
    Error.stackTraceLimit = limit;
    equal([c.parse('7'), c.pages(), c.unfinished()], before);
  },

  'what JavaScript throws runs destructors, and comes out the same'() {
    const error = RangeError('mine');
    const fail = () => { throw error; };
    const before = c.pages();
    for (let count = 0; count < 1000; count++) equal(throws(() => c.around(fail), RangeError) === error, true);
    equal(summary(() => c.around(() => c.checked(-1))), ['std::out_of_range', 'negative']);
    equal([c.pages(), c.unfinished()], [before, 0]);
  },

  'C++ can catch it'() {
    equal(c.catching(() => { throw Error('señal'); }), 'señal');
    equal(c.catching(() => c.checked(-1)), 'negative');
  },

  'references, scoped enums and classes cross'() {
    const calls = [4];
    equal([c.area({ width: 2, height: 3 }, calls), calls, c.area({ width: 1, height: 1 }, 0)], [6, [5], 1]);
    equal(c.notify({ hear: (self) => self.volume + 1, volume: 10 }), 11);
    equal(c.other(shapes_side.left), shapes_side.right);
    const stack = c.stack_new();
    equal([stack.type, c.stack_push(stack, 9), c.unfinished()], ['shapes::stack', 3, 1]);
    stack.free();
    equal(c.unfinished(), 0);
    equal(Object.keys(c.$raw).some((name) => name.includes('linkage')), false);
  },
};
