# shellcheck shell=bash
# What the compiler and the link do to suit the engines.

# body FUNCTION MODULE: its instructions, each after its offset in the file.
body () {
  wasm-objdump -d "$2" | sed -n "/ <$1>:/,/^[0-9a-f]* func/p" | sed 1d
}

# hints FUNCTION MODULE: for each of its hints, the byte that an engine finds
# there, and the hint's value.
hints () {
  local index start
  read -r start index < <(wasm-objdump -d "$2" \
    | sed -n "s/^\([0-9a-f]*\) func\[\([0-9]*\)\] <$1>:/\1 \2/p")
  node - "$2" "$index" $((16#$start)) << 'EOF'
const [path, wanted, start] = process.argv.slice(2);
const bytes = require('node:fs').readFileSync(path);
const section = new Uint8Array(WebAssembly.Module.customSections(
    new WebAssembly.Module(bytes), 'metadata.code.branch_hint')[0] ?? 1);
let at = 0;
const number = () => section[at] < 128 ? section[at++] : section[at++] - 128 + 128 * number();
for (let functions = number(); functions--;)
  for (let index = number(), count = number(); count--;) {
    const [offset, , value] = [number(), number(), number()];
    if (index === +wanted) console.log({ 4: 'if', 13: 'br_if' }[bytes[+start + offset]], value);
  }
EOF
}

test_hints_name_their_branches () {
  cat > a.c << 'EOF'
volatile int cell;
__attribute__ ((noipa)) void rare (int x) { if (__builtin_expect (x, 0)) cell = 1; cell = 2; }
__attribute__ ((noipa)) void usual (int x) { if (__builtin_expect (x, 1)) cell = 1; cell = 2; }
__attribute__ ((noipa)) void even (int x) { if (x & 1) cell = 1; cell = 2; }
__attribute__ ((noipa)) void leaves (int x) { do cell = 1; while (cell != x); cell = 2; }
int main (int argc, char **argv) { while (argc--) rare (1), usual (1), even (1), leaves (1); }
EOF
  cc -O2 -c a.c
  for link in '' -O2; do
    cc $link a.o -o a.wasm
    has '^if 0$' hints rare a.wasm
    has '^if 1$' hints usual a.wasm
    lacks . hints even a.wasm
    wasm-validate --enable-all a.wasm
    wasmopt run a.wasm
  done
  # What follows a loop is not rare.
  lacks . hints leaves a.wasm
  cc a.o -o a.wasm
  lacks nop body rare a.wasm
  cc -Os a.o -o a.wasm
  lacks branch_hint wasm-objdump -h a.wasm
}

test_small_functions_are_inlined_across_objects () {
  cat > a.c << 'EOF'
#include <ctype.h>
#include <stdio.h>
int step (int), kept (int), summed (int);
int main (int argc, char **argv)
{
  int total = 0;
  for (int i = argc; i < 100; i++)
    total += step (i) + kept (i) + summed (i) + toupper (i);
  printf ("%d\n", total);
}
EOF
  cat > b.c << 'EOF'
volatile int cell = 3;
/* Its local starts as zero in each call.  */
int step (int x) { int y = 0; if (x & 1) y = cell; cell = 3; return y; }
__attribute__ ((noinline)) int kept (int x) { return x + 1; }
int summed (int x) { int y = 0; while (x--) y += cell; return y; }
EOF
  gcc a.c b.c -o native
  cc -O2 -c a.c b.c
  for link in '' -O2; do
    cc $link a.o b.o -o a.wasm
    prints "$(./native)" wasmopt run a.wasm
    lacks 'call.*<(step|toupper)>' body main a.wasm
    has 'call.*<kept>' body main a.wasm
    has 'call.*<summed>' body main a.wasm
  done
  cc -O2 -g a.o b.o -o a.wasm
  has 'call.*<step>' body main a.wasm
}

test_calls_with_few_targets_are_direct () {
  cat > a.c << 'EOF'
#include <stdio.h>
__attribute__ ((noipa)) double half (double x, float y) { return x / 2 + y; }
__attribute__ ((noipa)) double twice (double x, float y) { return x * 2 - y; }
double (*volatile steps[]) (double, float) = { half, twice, twice, 0 };
int main (int argc, char **argv)
{
  double x = 8;
  for (int i = 0; i < 2 + argc; i++)
    x = steps[i] (x, i);
  printf ("%d\n", (int) x);
}
EOF
  cc -O2 a.c -o a.wasm
  has 'call.*<half>' body main a.wasm
  has 'call.*<twice>' body main a.wasm
  prints 12 wasmopt run a.wasm
  exits 134 'function pointer that is null' wasmopt run a.wasm null
  # The host may put anything in a table that it sees.
  cc -O2 a.c -Wl,--export-table -o a.wasm
  lacks 'call.*<half>' body main a.wasm
}

test_loops_guess_at_small_leaves () {
  cat > a.c << 'EOF'
#include <stdio.h>
volatile int cell;
#define STEP(name, work) \
  __attribute__ ((noipa)) double name (double x, float y) { work; return x + y; }
STEP (leaf, x /= 2)
STEP (calls, x += puts ("") < 0)
STEP (loops, while (cell) x++)
STEP (both, while (cell) puts (""))
double (*volatile steps[]) (double, float) = { leaf, calls, loops, both, 0 };
int main (int argc, char **argv)
{
  double x = 8;
  for (int i = 0; i < 3 + argc; i++)
    x = steps[i] (x, i);
  printf ("%d\n", (int) x);
}
EOF
  cc -O2 a.c -o a.wasm
  has 'call.*<leaf>' body main a.wasm
  lacks 'call.*<(calls|loops|both)>' body main a.wasm
  prints $'\n10' wasmopt run a.wasm
  exits 134 'function pointer that is null' wasmopt run a.wasm null
}

test_long_loops_are_entered_again () {
  cat > a.cc << 'EOF'
#include <cstdio>
static int *volatile wild = (int *) -8;
struct Noisy { ~Noisy () { std::puts ("unwound"); } };
__attribute__ ((noipa)) void step (int i, int end) { if (i == end) throw i; }
__attribute__ ((noipa)) int work (int end)
{
  int total = 0;
  try
    {
      Noisy noisy;
      for (int i = 0; i < 2000; total += i++)
        step (i, end);
      for (int i = 0; i < 2000; i++)
        total += i == 1000 ? *wild : *(volatile int *) &end;
    }
  catch (int last) { total += last; }
  return total;
}
int main (int argc, char **) { std::printf ("%d\n", work (1000 * argc)); }
EOF
  wasm32-wasi-g++ -O2 a.cc -o a.wasm
  has 'call.*<__wasmopt_resume>' body 'work(int)' a.wasm
  prints $'unwound\n500500' wasmopt run a.wasm
  exits 134 'in work' wasmopt run a.wasm trap
  prints $'  in work(int)\n  in main' grep '^  in' messages

  wasm32-wasi-g++ -O2 -mwasm-exceptions=standard a.cc -o a.wasm
  has __wasmopt_resume cat a.wasm
  prints $'unwound\n500500' wasmopt run --native a.wasm
}
