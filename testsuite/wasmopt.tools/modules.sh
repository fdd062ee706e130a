# shellcheck shell=bash
# wasmopt opt and wasmopt verify, on the modules of real programs.

write_program () {
  cat > test.c << 'END'
#include <stdio.h>
__attribute__ ((noipa)) int left (int a) { return a * 7 + 3; }
__attribute__ ((noipa)) int right (int a) { return a * 7 + 3; }
int never_called (int a) { return a * 12345; }
int (*volatile pointers[]) (int) = { left, right };
int main (void) {
  printf ("%d %d\n", left (1) + pointers[1] (2), pointers[0] == pointers[1]);
}
END
}

size_of () { stat -c %s "$1"; }

test_opt_drops_unused_functions_and_keeps_names () {
  write_program
  cc -O1 test.c -Wl,--no-gc-sections -o 'a b.wasm'
  has '<never_called>' wasm-objdump -x 'a b.wasm'
  prints '' wasmopt opt 'a b.wasm' -o out.wasm
  prints '' wasmopt verify 'a b.wasm' out.wasm
  prints '27 0' wasmopt run out.wasm
  lacks 'never_called' wasm-objdump -x out.wasm
  has '<left>' wasm-objdump -x out.wasm
  has '<right>' wasm-objdump -x out.wasm
  prints '' wasmopt opt --skip=prune 'a b.wasm' -o whole.wasm
  has '<never_called>' wasm-objdump -x whole.wasm
  prints '27 0' wasmopt run whole.wasm
}

test_merged_functions_keep_distinct_addresses () {
  write_program
  cc -O1 test.c -o test.wasm
  wasmopt opt test.wasm -o named.wasm
  prints '' wasmopt opt --strip --skip=merge test.wasm -o apart.wasm
  prints '' wasmopt opt --strip test.wasm -o test.wasm
  prints '27 0' wasmopt run test.wasm
  lacks Custom wasm-objdump -h test.wasm
  [ "$(size_of test.wasm)" -lt "$(size_of apart.wasm)" ]
  [ "$(size_of apart.wasm)" -lt "$(size_of named.wasm)" ]
}

test_opt_drops_stale_sections_and_keeps_others () {
  hello
  peer -g -O1 hello.c
  cc -g hello.o -o hello.wasm
  printf '\0\025\020sourceMappingURL\003map\0\011\004minedata' >> hello.wasm
  has '\.debug_info' wasm-objdump -h hello.wasm
  wasmopt opt hello.wasm -o out.wasm
  lacks '\.debug_|sourceMappingURL' wasm-objdump -h out.wasm
  prints minedata tail -c 8 out.wasm
  prints hello wasmopt run out.wasm
}

test_opt_keeps_a_program_runnable () {
  hello
  cc -O2 -mrunnable hello.c -o hello
  prints '' wasmopt verify hello
  wasmopt opt hello -o smaller
  prints hello ./smaller
}

test_a_huge_file_is_refused_unread () {
  truncate -s 1073741825 huge.wasm
  ulimit -v 131072
  local limit='^huge.wasm: byte 1073741824 .* limit of 1073741824$'
  exits 1 "$limit" wasmopt verify huge.wasm
  exits 1 "$limit" wasmopt opt huge.wasm -o out
  exits 1 "$limit" wasmopt native huge.wasm -o out
  [ ! -e out ]
}

test_opt_refuses_what_it_cannot_do () {
  hello
  cc -c hello.c
  cc hello.o -o hello.wasm
  prints '' wasmopt verify hello.o
  exits 1 'hello.o: this is an object' wasmopt opt hello.o -o out.wasm
  exits 1 'name one with -o' wasmopt opt hello.wasm
  exits 1 'are for graph text' wasmopt opt --passes=fold hello.wasm -o out.wasm
  exits 1 "no step is called 'x'" wasmopt opt --skip=merge,x hello.wasm -o out.wasm
  exits 1 'cannot write absent/out.wasm' wasmopt opt hello.wasm -o absent/out.wasm
  head -c 100 hello.wasm > short
  exits 1 '^short: byte 100 \(0x64\): unexpected end' wasmopt opt short -o out.wasm
  exits 1 '^short: byte 100' wasmopt verify hello.wasm short
  [ ! -e out.wasm ]
}

test_tidy_makes_ifs_and_drops_only_needless_zeroing () {
  cat > a.wat << 'END'
(module
  (func $pick (param $n i32) (param $x f32) (result i32) (local $sum i32) (local $step i32)
    (local.set $sum (i32.const 0))
    (block (br_if 0 (i32.eqz (local.get $n))) (local.set $sum (i32.const 1)))
    (block (br_if 0 (f32.lt (local.get $x) (f32.const 1)))
      (local.set $sum (i32.add (local.get $sum) (i32.const 10))))
    ;; A value lies under this condition, so the block must stay.
    (block i32.const 100 (br_if 0 (i32.eqz (i32.eqz (local.get $n))))
      local.get $sum i32.add local.set $sum)
    (loop (local.set $step (i32.const 0))
      (local.set $step (i32.add (local.get $step) (i32.const 1000)))
      (local.set $sum (i32.add (local.get $sum) (local.get $step)))
      (br_if 0 (i32.gt_s (local.tee $n (i32.sub (local.get $n) (i32.const 1))) (i32.const 0))))
    (local.get $sum))
  (func (export "low") (result i32) (call $pick (i32.const 0) (f32.const 0)))
  (func (export "nan") (result i32) (call $pick (i32.const 2) (f32.const nan))))
END
  wat2wasm a.wat
  wasmopt opt --skip=recompile,inline-tiny,inline-once a.wasm -o b.wasm
  prints $'low() => i32:1100\nnan() => i32:2011' wasm-interp --run-all-exports b.wasm
  wasm2wat b.wasm -o b.wat
  prints 2 grep -cw if b.wat
  prints 1 grep -cw block b.wat
  prints 1 grep -c i32.eqz b.wat
  prints 3 grep -c 'i32.const 0$' b.wat
}
