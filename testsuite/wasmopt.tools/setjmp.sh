# shellcheck shell=bash
# setjmp with clang's objects, and what programs without it do not pay.

write_halves () {
  cat > catcher.c <<'END'
#include <setjmp.h>
#include <stdio.h>
void thrower (jmp_buf);
int main (void)
{
  jmp_buf buffer;
  int value = setjmp (buffer);
  printf ("%d", value);
  if (!value)
    thrower (buffer);
}
END
  cat > thrower.c <<'END'
#include <setjmp.h>
/* Its own handler sees the jump first, and must let it by.  */
void thrower (jmp_buf buffer)
{
  jmp_buf own;
  if (!setjmp (own))
    longjmp (own, 1);
  longjmp (buffer, 42);
}
END
  mkdir include
  cp "$(dirname "$(command -v wasm32-wasi-gcc)")/../lib/wasmopt/include/setjmp.h" include
}

test_clang_catches_our_longjmp () {
  write_halves
  peer -O2 -Iinclude -mllvm -wasm-enable-sjlj catcher.c
  cc -O2 catcher.o thrower.c
  prints 042 wasmopt run a.out
}

test_we_catch_clangs_longjmp () {
  write_halves
  peer -O2 -Iinclude -mllvm -wasm-enable-sjlj thrower.c
  cc -O2 catcher.c thrower.o
  prints 042 wasmopt run a.out
}

test_other_programs_have_no_exception_instruction () {
  hello
  cc -O2 -fexceptions -include setjmp.h hello.c
  # Unless told to, this accepts neither tags nor their instructions.
  wasm-validate a.out
  write_halves
  cc -O2 catcher.c thrower.c
  exits 1 . wasm-validate a.out
}
