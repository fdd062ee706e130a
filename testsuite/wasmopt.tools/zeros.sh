# shellcheck shell=bash
# Arrays of zeros take no room in native files, on the disk or in memory.

plugin=-fplugin=$WASMOPT_BUILD/lib/wasmopt/wasmopt.so

# with_array MIB: write a.c, with an array of that size between other data.
with_array () {
  program a.c 'extern char zeros[], *after; zeros[argc] = 1;
    printf ("%d %d %s\n", zeros[1], zeros[(SIZE << 20) - argc], after);'
  sed -i "1i #define SIZE $1" a.c
  echo 'int before = 1; char zeros[SIZE << 20] = { 0 }, *after = "after";' >> a.c
}

test_a_native_program_stays_small () {
  with_array 100
  gcc "$plugin" a.c
  [ "$(stat -c %s a.out)" -lt 100000 ]
  prints '1 0 after' ./a.out
  wasmopt extract a.out -o a.wasm
  prints '1 0 after' wasmopt run a.wasm
}

test_an_object_has_holes () {
  with_array 1000
  for flags in -O0 -flto; do
    (ulimit -d 300000; cc "$flags" -c a.c)
    [ "$(du -k a.o | cut -f 1)" -lt 10000 ]
  done
  gcc "$plugin" -c a.c -o native.o -fplugin-arg-wasmopt-save-wasm=saved.o
  wasmopt extract native.o -o extracted.o
  [ "$(du -ck native.o saved.o extracted.o | tail -n 1 | cut -f 1)" -lt 10000 ]
}

test_a_stream_gets_the_same_bytes () {
  with_array 1
  cc -c a.c
  wasm-validate a.o
  wasm32-wasi-gcc -c a.c -o /dev/stdout | cmp - a.o
  gcc "$plugin" -c a.c -o native.o
  wasmopt extract native.o -o /dev/stdout | cmp - a.o
}

# The link step skips the zeros, and must still agree with a checksum of all.
test_the_seal_is_that_of_every_byte () {
  with_array 1
  cc -c a.c
  python3 - <<'END'
import io, zlib

def number(stream):
    value = shift = 0
    while (byte := stream.read(1)[0]) & 128:
        value |= (byte & 127) << shift
        shift += 7
    return value | byte << shift

contents = open("a.o", "rb").read()
stream, sealed = io.BytesIO(contents[8:]), b""
while kind := stream.read(1):
    payload = stream.read(number(stream))
    if kind[0] in (10, 11):
        sealed += payload
# The seal is zlib's CRC with the bits in the other order, and not inverted.
mirror = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
crc = zlib.crc32(sealed.translate(mirror)) ^ 0xFFFFFFFF
seal = crc.to_bytes(4, "big").translate(mirror)
assert b"wasmopt.formats\1" + seal in contents
END
}
