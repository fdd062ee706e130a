import load from './zlib.mjs';
import { equal } from './check.mjs';

const zlib = await load();
const original = Uint8Array.from({ length: 300000 }, (_, index) => (index * index) % 251);
const [Z_OK, Z_STREAM_END, Z_FINISH] = [0, 1, 4];

function restore(packed) {
  const restored = new Uint8Array(original.length);
  equal(zlib.uncompress(restored, [restored.length], packed, packed.length), Z_OK);
  equal(restored.every((byte, index) => byte === original[index]), true);
}

export default {
  'it compresses and restores a typed array'() {
    const packed = new Uint8Array(zlib.compressBound(original.length));
    const size = [packed.length];
    equal(zlib.compress(packed, size, original, original.length), Z_OK);
    equal(size[0] < original.length / 50, true);
    restore(packed.subarray(0, size[0]));
    equal(zlib.crc32(0, new TextEncoder().encode('123456789'), 9), 0xcbf43926);
  },

  'a stream lives in memory from $new'() {
    const [stream, input, output] = [zlib.$new('z_stream_s'), zlib.$new('uint8_t', 300000), zlib.$new('uint8_t', 9000)];
    input.view().set(original);
    equal(zlib.deflateInit_(stream, 9, zlib.zlibVersion(), stream.view().length), Z_OK);
    stream.set({ next_in: input, avail_in: input.length, next_out: output, avail_out: output.length });
    equal(zlib.deflate(stream, Z_FINISH), Z_STREAM_END);
    restore(output.view(stream.get().total_out).slice());
  },
};
