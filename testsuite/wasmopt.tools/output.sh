# shellcheck shell=bash
# What GCC would do as it expands to RTL and writes assembly: symbols, frames,
# and the options that act there.

test_retained_symbols_are_linked () {
  program a.c ''
  cat >> a.c <<'END'
__attribute__ ((retain)) const char kept[] = "kept text";
const char dropped[] = "dropped text";
__attribute__ ((retain)) int kept_function (void) { return 1; }
END
  cc -O2 a.c -Wl,-O0
  has 'kept text' cat a.out
  has kept_function cat a.out
  lacks 'dropped text' cat a.out
}

test_visibility () {
  program a.c ''
  cat >> a.c <<'END'
int usual (void) { return 1; }
__attribute__ ((visibility ("hidden"))) int secret (void) { return 2; }
__attribute__ ((visibility ("protected"))) int guarded (void) { return 3; }
END
  for flags in -O2 -flto; do
    cc "$flags" -fvisibility=default -c a.c
    cc a.o -Wl,--export-dynamic
    has '"usual"' wasm-objdump -x -j Export a.out
    lacks '"secret"' wasm-objdump -x -j Export a.out
    cc "$flags" a.c -Wl,--export-dynamic
    has '"guarded"' wasm-objdump -x -j Export a.out
    lacks '"usual"' wasm-objdump -x -j Export a.out
  done
}

test_faults_in_variables () {
  refused () {
    echo "$2" > a.c
    exits 1 "a.c:1:.*$1" wasm32-wasi-gcc -c a.c
    test ! -e a.o
  }
  local in='__attribute__ ((section'
  refused 'section type conflict' \
    "$in (\"s\"))) int a = 1; $in (\"s\"))) const int b = 1;"
  refused 'only zero initializers' "$in (\".bss.x\"))) int a = 1;"
  refused 'too large|exceeds' 'struct { char a[0x7fffffff], b[9]; } a;'
  refused 'register' 'register int a asm ("ebx"); int f (void) { return a; }'
}

test_feature_tests_in_the_preprocessor_alone () {
  printf '#if __has_attribute (%s)\n%s\n#endif\n' naked no weak yes > a.c
  printf '#if __has_builtin (__builtin_%s)\n%s\n#endif\n' apply no trap yes >> a.c
  for flags in -P -traditional-cpp; do
    cc -E "$flags" a.c -o a.i
    prints $'yes\nyes' grep -Ex 'yes|no' a.i
  done
  echo '#if __has_attribute (1) || __has_builtin' > a.c
  exits 1 'requires an identifier' wasm32-wasi-gcc -E a.c
}

features () { cc -O2 -c "$@" -o a.o; wasm-objdump -x -j target_features a.o; }

test_features_are_listed () {
  echo 'int g (int); int f (int x) { return g (x); }' > tail.c
  has '\[\+\] tail-call' features tail.c -mtail-call
  lacks 'tail-call|simd128|exception|reference' features tail.c
  echo 'void g (int *);
        void f (void) { __attribute__ ((cleanup (g))) int x; g (&x); }' > eh.c
  has '\[\+\] exception-handling' features eh.c -fexceptions
  lacks reference-types features eh.c -fexceptions
}

frames () {
  cat > a.c <<'END'
void use (void *);
int none (int x) { return x + 1; }
void fixed (void) { char a[1000]; use (a); }
void varying (int n) { char a[n]; use (a); }
void piling (int n) { while (n--) use (__builtin_alloca (16)); }
void bounded (int n) { use (__builtin_alloca_with_align_and_max (n, 8, 64)); }
void aligned (void) { _Alignas (64) char a[64]; use (a); }
long double wide (long double x, long double (*f) (long double))
{ return f (x * x); }
void constant (void) { const int n = 4000; char a[n]; use (a); }
END
}

test_stack_usage () {
  frames
  cc -O2 -c -fstack-usage a.c
  for line in $'2:5:none\t0\tstatic' $'3:6:fixed\t1008\tstatic' \
      $'4:6:varying\t0\tdynamic' $'5:6:piling\t16\tdynamic' \
      $'7:6:aligned\t112\tstatic'; do
    has "^a.c:$line\$" cat a.su
  done
  cc -O0 -c -fstack-usage a.c
  has $'constant\t[0-9]+\tdynamic' cat a.su
  cc -O1 -c -fstack-usage a.c
  has $'constant\t4000\tdynamic,bounded' cat a.su
}

test_warnings_about_frames () {
  frames
  exits 0 'a.c:3:.*frame size of 1008 bytes is larger than 1000' \
    wasm32-wasi-gcc -O2 -c -Wframe-larger-than=1000 a.c
  cc -O2 -c -Wframe-larger-than=4000 a.c
  rm a.o
  exits 1 'a.c:3:.*stack usage is 1008 bytes' \
    wasm32-wasi-gcc -O2 -c -Werror=stack-usage=1000 a.c
  has 'a.c:4:.*might be unbounded' cat messages
  lacks 'a.c:[27]:' cat messages
  test ! -e a.o
}

test_call_graph () {
  frames
  cc -O2 -g -c -fcallgraph-info=su,da a.c
  has 'title: "fixed".*1008 bytes \(static\)' cat a.ci
  has 'title: "varying".*1 dynamic objects\\n a a.c:4' cat a.ci
  has 'sourcename: "fixed" targetname: "use" label: "a.c:3:' cat a.ci
  has 'sourcename: "wide" targetname: "__multf3"' cat a.ci
  has 'sourcename: "wide" targetname: "__indirect_call"' cat a.ci
}

test_options_are_refused_however_they_come () {
  hello
  echo -fsanitize=thread > response
  printf '*cc1_options:\n+ -fsanitize=thread\n' > extra.specs
  for option in --sanitize=thread @response -Wp,-fsanitize=thread \
      -specs=extra.specs -fsanitize=kernel-address -fopenacc -fgnu-tm -p \
      --stack-check -fstack-limit-symbol=x \
      -fstack-limit-register=rbx -fleading-underscore -Wp,-mavx2 \
      --machine-arch=haswell --machine-ms-bitfields; do
    exits 1 'is not supported for wasm32-wasi: .' \
      wasm32-wasi-gcc "$option" -c hello.c
    test ! -e hello.o
  done

  cc -c hello.c
  exits 1 'no runtime for it' wasm32-wasi-gcc --sanitize=thread hello.o
  cc -fsanitize=thread -fno-sanitize=all -fopenmp -fno-openmp \
    -fstack-check=no -ftree-parallelize-loops=1 hello.c
  prints hello wasmopt run a.out
}

test_options_for_x86s_code_change_nothing () {
  cat > a.c <<'END'
#include <stdio.h>
#include <stdlib.h>
struct one { int x; };
static int zero = 0;
__attribute__ ((noipa)) struct one make (int x) { return (struct one){ x }; }
int main (int argc, char **argv)
{
  printf ("%d %d %d\n", make (6).x, div (7 * argc, 2).rem,
          __atomic_add_fetch (&zero, 2, __ATOMIC_SEQ_CST));
}
END
  for level in -O0 -O2; do
    cc "$level" a.c -fpcc-struct-return -fpatchable-function-entry=4,2 \
      -fzero-call-used-regs=all -fnon-call-exceptions -fcall-saved-rax \
      -fno-zero-initialized-in-bss -fcall-used-rbx -ffixed-r12 \
      -fno-inline-atomics -frecord-gcc-switches -ffunction-sections \
      -fdata-sections -fno-plt -ftls-model=local-exec
    prints '6 1 2' wasmopt run a.out
  done
}

test_functions_are_instrumented () {
  cat > a.c <<'END'
#include <stdio.h>
int inner (void) { return 0; }
#define HOOK(name) __attribute__ ((no_instrument_function)) \
  void __cyg_profile_func_##name (void *function, void *caller) \
  { printf (#name "%d ", function == inner); }
HOOK (enter) HOOK (exit)
int main (void) { return inner (); }
END
  cc -O2 -finstrument-functions a.c
  prints 'enter0 enter1 exit1 exit0 ' wasmopt run a.out
}
