# shellcheck shell=bash
# The plugin's arguments for modules, and the machine code that it makes.

# assembly ARGUMENT...: print the code of an empty C file.
assembly () {
  gcc "-fplugin=$WASMOPT_BUILD/lib/wasmopt/wasmopt.so" -O2 -fchecking \
    -fplugin-arg-wasmopt-verify "$@" -S -xc /dev/null -o -
}

# code ARGUMENT...: print the code of a.wasm.
code () { assembly -fplugin-arg-wasmopt-module=m,a.wasm "$@"; }

# module TEXT: write a.wasm.
module () { wat2wasm --enable-all --debug-names - -o a.wasm <<< "(module $1)"; }

test_bad_arguments_are_named () {
  module '(func (param v128) (result v128) (i8x16.abs (local.get 0)))'
  for value in '' =a.wasm =,a.wasm =1m,a.wasm '=a b,a.wasm'; do
    exits 1 'an identifier, a comma' assembly "-fplugin-arg-wasmopt-module$value"
  done
  exits 1 'two modules are called' code -fplugin-arg-wasmopt-module=m,a.wasm
  exits 1 'No such file' assembly -fplugin-arg-wasmopt-module=m,absent.wasm
  exits 1 'Is a directory' assembly -fplugin-arg-wasmopt-module=m,.
  exits 1 'bounds.* takes' code -fplugin-arg-wasmopt-bounds=none
  exits 1 'SSE4.2' code -march=x86-64
  head -c 20 a.wasm > 'a, b.wasm'
  exits 1 'a, b.wasm: byte' assembly '-fplugin-arg-wasmopt-module=m,a, b.wasm'
}

test_a_load_is_an_operand () {
  module '(memory 1) (func (param i32 i32) (result i32)
    (i32.sub (local.get 1) (i32.load offset=8 (local.get 0))))'
  has 'subl.1610612744\(%r' code -fplugin-arg-wasmopt-bounds=fixed
  lacks 'cmp|wasmopt_' code
  has 'wasmopt_trap' code -fplugin-arg-wasmopt-bounds=check
}

test_a_guard_that_cannot_fail_goes () {
  module '(func (param i32 i32) (result i32) (if (result i32) (local.get 1)
    (then (i32.div_u (local.get 0) (local.get 1))) (else (i32.const 0))))'
  lacks wasmopt_trap code
  local unaided=(-O1 -fno-{thread-jumps,tree-dominator-opts,tree-fre,tree-ccp}
    -fno-{rerun-cse-after-loop,cprop-registers})
  lacks wasmopt_trap code "${unaided[@]}"
  has wasmopt_trap code "${unaided[@]}" -fplugin-arg-wasmopt-disable=thread-jumps
}

test_only_callers_check_the_stack () {
  module '(func (param i32) (result i32) (return_call 0 (local.get 0)))'
  lacks wasmopt_thread code
  lacks call code -O0
  module '(func (call 0) (loop (call 0) (br 0)))'
  [ "$(code -O2 | grep -c 'cmpq.*%rsp')" = 1 ]
}

test_any_name_makes_a_symbol () {
  # shellcheck disable=SC2016 # The dollar is WebAssembly's.
  module '(func $a<b>#c@d/*e)'
  has '^m\.0\.a\.b\.\.c\.d\.\.e:' code -g
}

# Deep nests, and about as many labels, locals and values as engines allow.
test_large_functions () {
  python3 - > a.wat <<'END'
print("(module (func (param i32) (result i32)", "block " * 5000, "local.get 0 br_table",
      *(index % 5000 for index in range(65000)), "end " * 5000, "i32.const 1)")
print("(func (param i32) (result i32) (local", "i32 " * 49999, ") loop",
      *(f"local.get {i + 1} local.set {i}" for i in range(0, 49999, 100)),
      "local.get 1 br_if 0 end local.get 49999)")
print("(func (param", "f64 " * 1000, ") (result", "f64 " * 1000, ")",
      *(f"local.get {999 - i}" for i in range(1000)), "))")
END
  wat2wasm a.wat
  has '^m\.2:' code
}
