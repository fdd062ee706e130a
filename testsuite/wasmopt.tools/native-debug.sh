# shellcheck shell=bash
# wasmopt native -g: debuggers, profilers and traces see the source.

# debug PROGRAM COMMAND...: what gdb prints for the commands is in "session".
debug () {
  local command options=()
  for command in "${@:2}"; do options+=(-ex "$command"); done
  gdb -nx -batch -iex 'set debuginfod enabled off' "${options[@]}" "$1" > session 2>&1
}

test_gdb_breaks_and_steps () {
  cat > 'my a.c' <<'EOF'
static int twice (int x)
{
  return 2 * x;
}
int find (const int *a, int key)
{
  int wanted = twice (key), i = 0;
  while (a[i] != wanted)
    i++;
  return i;
}
int main (int argc, char **argv)
{
  int a[] = { 2, 4, 6 };
  int at = find (a, 2);
  int share = at / (argc - 1);
  return at / (argc - 2) + share;
}
EOF
  cc -g 'my a.c' -o a.wasm
  wasmopt native -g a.wasm
  debug a 'break find' run backtrace 'until 7' step backtrace "break 'my a.c':10" \
    continue next
  has 'Breakpoint 1, .*find \(\) at .*my a.c:[578]$' cat session
  has '^#1 .* in main \(\) at .*my a.c:15$' cat session
  has '^#0 +twice \(\) at .*my a.c:[13]$' cat session
  has 'Breakpoint 2, find \(\) at .*my a.c:10$' cat session
  has '^16.*int share' cat session
  prints $'find\nmain\ntwice' sh -c 'nm a | grep -Eow "find|main|twice" | sort'
  # This is how perf finds lines.
  has 'my a.c:5$' addr2line -e a "$(nm a | sed -n 's/ t find$//p')"
  has 'my a.c:1$' addr2line -e a "$(nm a | sed -n 's/ t twice$//p')"

  # Two traps of one kind keep their own lines.
  exits 134 '^  in main at my a.c:16:[0-9]+$' ./a
  exits 134 '^  in main at my a.c:17:13$' ./a one
  prints 2 grep -c . messages
}

test_gdb_knows_cxx_names_and_inlined_calls () {
  cat > a.cc <<'EOF'
namespace space {
template <class T> inline T divide (T a, T b)
{
  return a / b;
}
struct box { __attribute__ ((noipa)) static int find (int x)
{
  return divide (7, x) + 1;
} };
}
int main (int argc, char **) { return space::box::find (argc - 1) + 1; }
EOF
  cc -O2 -g a.cc -o a.wasm
  wasmopt native -g a.wasm
  llvm-dwarfdump --verify --quiet a
  debug a 'tbreak space::box::find' 'tbreak find' 'delete' 'break a.cc:4' run backtrace
  prints 2 grep -c '^Temporary breakpoint . at .*a.cc' session
  has '^#0 +space::divide<int> .*a.cc:4$' cat session
  has '^#1 +space::box::find .*a.cc:8$' cat session
  has ' t space::box::find\(int\)$' nm a

  exits 134 'division by zero' wasmopt run --native a.wasm
  prints '  in int space::divide<int>(int, int) at a.cc:4:14, inlined
  in space::box::find(int) at a.cc:8:17
  in main at a.cc:11:56' tail -n +2 messages
}

test_module_without_lines_keeps_its_names () {
  # shellcheck disable=SC2016
  echo '(module (func $memcpy (export "f") (param i32) (result i32) (local.get 0))
          (func $_Z1gi (export "g")) (func (export "h")))' > a.wat
  wat2wasm --debug-names a.wat
  wasmopt native -g -c a.wasm
  has ' t memcpy$' nm a.o
  has ' t g\(int\)$' nm a.o
  exits 1 'would remove what -g keeps' wasmopt native -g -s a.wasm
}
