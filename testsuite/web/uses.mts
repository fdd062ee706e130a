// What the generated types must accept, and what they must refuse.

import loadCallbacks from './callbacks.mjs';
import loadSystem from './system.mjs';
import load, { colour, Pointer, point } from './values.mjs';

const c = await load({ module: new Uint8Array() });
const text: string | null = c.greet('a');
const big: bigint = c.same_u64(1n);
const middle: point = c.midpoint({ x: 1, y: 2 }, c.origin()!.get());
const list: Pointer<'list'> | null = c.push(null, 1);
const doubles: Float64Array = c.$new('double', 2).view();
const shade: colour = c.next_colour(colour.RED);
c.dot(doubles, [1, 2]);
c.invert(c.$new('state'));
c.move({}, c.$raw.add(1, 2));

// @ts-expect-error
c.add('1', 2);
// @ts-expect-error
c.same_u64(1);
// @ts-expect-error
c.greet(1);
// @ts-expect-error
c.sum(new Float32Array(1), 1);
// @ts-expect-error
c.dot(2, doubles, doubles);
// @ts-expect-error
c.midpoint({ x: 1 }, middle);
// @ts-expect-error
c.list_sum(c.origin());
// @ts-expect-error
c.move(list, 1);
// @ts-expect-error
c.describe('a string cannot be written', 1);
// @ts-expect-error
c.$new('no such type');
// @ts-expect-error
c.$files;

const page = { translate: (word: string | null) => word, ask: () => 'a' };
const caller = await loadCallbacks({ imports: { page } });
caller.each_word('a', (word, index) => word?.length === index);
caller.slices({ withPointers: (bytes, size) => bytes?.string(size) });
// @ts-expect-error
caller.each_word('a', (word: number) => word > 0);
// @ts-expect-error
await loadCallbacks();

const program = await loadSystem({ args: ['a'], files: { a: 'b' }, stdout: (piece) => piece.length });
const status: number = program.$run() + program.$files.read('a').length;
