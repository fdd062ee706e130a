import load from './threads.mjs';
import { equal, rejects, throws } from './check.mjs';

let print;
const c = await load({ threads: 2, stdout: (text) => print(text) });

export default {
  'an OpenMP loop runs on two threads at once'() {
    const [values, makers] = [new Float64Array([1, 2, 3, 4]), new Int32Array(4)];
    c.squares(values, makers);
    equal([c.processors(), [...values], [...makers]], [2, [1, 4, 9, 16], [0, 0, 1, 1]]);
  },

  'a worker calls a function of the loader\'s thread'() {
    for (let round = 0; round < 40; round++)
      equal(c.gather((index, big) => index / 2 + Number(big >> 60n) + round), 7 + 4 * round);
  },

  'more threads than processors share the files'() {
    equal([c.crowd(4), c.crowd(4), c.$files.readText('log')], [6, 6, 'xxxxxxxx']);
  },

  async 'a thread prints while the loader\'s is idle'() {
    // In Node.js a worker alone does not keep the process alive.
    const timer = setTimeout(() => print('nothing'), 60000);
    equal(await new Promise((resolve) => { print = resolve; c.detach(); }), 'later\n');
    clearTimeout(timer);
    c.$close();
  },

  async 'an exit or a trap in a thread ends the program'() {
    let printed = '';
    equal([(await load({ threads: 1, stdout: (text) => (printed += text) })).$run(), printed], [7, 'leaving\n']);
    const program = await load({ threads: 1, args: ['trap'] });
    equal(/in thread 1: .*unreachable/.test(throws(program.$run, WebAssembly.RuntimeError).message), true);
  },

  async 'a page with no shared memory is told which headers it needs'() {
    const { SharedArrayBuffer } = globalThis;
    delete globalThis.SharedArrayBuffer;
    await rejects(load(), /Opener-Policy: same-origin.*Embedder-Policy: require-corp/)
      .finally(() => Object.assign(globalThis, { SharedArrayBuffer }));
  },
};
