# shellcheck shell=bash
# -g: DWARF, and the lines in a trap's report.

inputs=$(dirname "${BASH_SOURCE[0]}")/../debug

verify () { llvm-dwarfdump --verify --quiet "$@"; }
code () { wasm-objdump -s -j Code "$1" | sed '1,/^Contents/d; s/^[0-9a-f]*://'; }
observe () { node --no-warnings "$inputs/observe.js" "$1"; }

test_variables_show_without_optimisation () {
  cc -O0 -g "$inputs/values.c"
  observe a.out > seen
  for fact in '^1 swap:.*:unused memory 99$' '^2 inlined:.*:factor memory 0$' \
      '^3 swap:.*:a memory 27$' 'narrow:.*:same memory -3$' \
      'arms:.*:real memory 2.25$' 'arms:.*:wide memory 8589934592$' \
      'memory:.*:given.second memory 5$' 'memory:.*:varying\[0\] memory 14$' \
      'memory:.*:local.second memory -2$' 'memory:.*:calls memory 11$' \
      'jumps:.*:count memory 5$'; do
    has "$fact" cat seen
  done
}

# What a variable shows in optimised code is what it has at -O0.
test_optimised_values_are_true () {
  cc -O0 -g "$inputs/values.c"
  observe a.out | sed 's/ memory / /' > expected
  for flags in -O1 -Og '-O2 -gdwarf-5' '-O3 -gdwarf-3' -Os; do
    # shellcheck disable=SC2086
    cc -g $flags "$inputs/values.c"
    observe a.out | grep -v ' main:.*bytes' | sed -E 's/ (memory|value) / /' > seen
    # shellcheck disable=SC2016
    prints '' awk 'NR == FNR { value[$1, $2] = $3; next }
      ($1, $2) in value && value[$1, $2] != $3' expected seen
    for fact in 'swap:.*:a 27$' 'swap:.*:turn 2$' 'inlined:.*:term 7$' \
        'arms:.*:real 2.25$' 'memory:.*:local.second -2$'; do
      has "$fact" cat seen
    done
  done
}

test_versions_verify_and_keep_the_code () {
  for level in -O0 -O2; do
    cc $level -c "$inputs/values.c" -o plain.o
    for flag in -g1 -g3 -gdwarf-{2,3,4,5}; do
      cc $level "$flag" -c "$inputs/values.c"
      cc -g values.o
      verify values.o a.out
      cmp <(code values.o) <(code plain.o)
    done
    has 'version = 0x0005' llvm-dwarfdump values.o
  done
}

test_levels () {
  echo 'int global; int f (int x) { static int local; return local += x; }' > a.c
  cc -c a.c -o plain.o
  cc -c -g -g0 a.c
  cmp a.o plain.o
  cc -c -g1 a.c
  has '"f"' llvm-dwarfdump a.o
  has '"global"' llvm-dwarfdump a.o
  lacks '"x"|"local"|base_type' llvm-dwarfdump a.o
  cc -c -g a.c
  has 'version = 0x0004' llvm-dwarfdump a.o
  has DW_OP_addr llvm-dwarfdump --name=local a.o
}

test_prefix_maps_make_objects_alike () {
  for flag in -ffile-prefix-map -fdebug-prefix-map; do
    for folder in one 'the other'; do
      mkdir -p "$folder"
      echo 'static inline int f (int x) { return x; }' > "$folder/a.h"
      printf '#include <a.h>\nint g (int x) { return f (x); }\n' > "$folder/a.c"
      (cd "$folder" && cc -g -c -I"$PWD" "$PWD/a.c" "$flag=$PWD=/source")
    done
    cmp one/a.o 'the other/a.o'
    has '"/source/a.h"' llvm-dwarfdump one/a.o
  done
}

# describes NAME PATTERN: so does the DWARF of a.o, all on one line.
describes () {
  llvm-dwarfdump --name="$1" --show-children a.o | tr -s ' \t\n' ' ' > entry
  has "$2" cat entry
}

test_types_of_c () {
  cat > a.c <<'EOF'
typedef struct node { struct node *next; unsigned flag : 3; union { char c; }; } node;
enum colour { RED = -1, BLUE = 7 };
const node *volatile head;
enum colour grid[2][3];
int (*handler) (const char *, ...);
struct hidden *opaque;
EOF
  cc -g -c a.c
  verify a.o
  describes head '"const node \*volatile"'
  describes grid '"colour\[2\]\[3\]"'
  describes handler '"int \(\*\)\(const char \*, \.\.\.\)"'
  describes hidden DW_AT_declaration
  describes flag 'bit_size \(3\).*data_bit_offset \(32\)'
  describes colour '"RED".*\(-1\).*"BLUE".*\(7\)'
}

test_types_of_cxx () {
  cat > a.cc <<'EOF'
namespace space {
struct base { virtual int get (); int value; };
template <class T, int N> class box : public virtual base {
  T items[N];
public:
  static int count;
  T &at (int i) { return items[i + count]; }
};
template <class T, int N> int box<T, N>::count;
}
int f (space::box<char, 3> &&box, int space::base::*member)
{ int step = 1; return [&] { return box.at (step) + box.*member; } (); }
EOF
  for level in -O2 -O0; do
    cc -g $level -c a.cc
    verify a.o
    describes space 'class_type.*"box<char, 3>".*inheritance.*virtuality'
    describes 'box<char, 3>' 'template_type_parameter.*"char".*"items".*private.*"at"'
    describes member '"int space::base::\*"'
  done
  describes count 'DW_OP_addr'
}

test_traps_show_lines () {
  cat > a.c <<'EOF'
static inline int divide (int a, int b)
{
  return a / b;
}
__attribute__ ((noipa)) int average (int sum, int count)
{
  return divide (sum, count) + 1;
}
int main (int argc, char **argv)
{
  int (*volatile cast) (int, int, int) = (void *) average;
  return cast (7, argc - 1, 0) + 1;
}
EOF
  for flags in '-O0 -g' '-O2 -g1 -mrunnable' '-O2 -gdwarf-5'; do
    # shellcheck disable=SC2086
    cc $flags a.c
    exits 134 'division by zero' wasmopt run a.out
    has '^  in divide at a.c:3:12(, inlined)?$' cat messages
    has '^  in average at a.c:7:10$' cat messages
    has '^  in main at a.c:12:10$' cat messages
    lacks dispatch cat messages
  done
  cc -O2 a.c
  exits 134 '^  in average$' wasmopt run a.out
}

# Of the two copies of an inline function, DWARF describes the one that stays.
test_dropped_copies_have_no_code () {
  echo '__attribute__ ((noinline)) inline int f (int x) { return 9 / x; }' > f.h
  printf '#include "f.h"\nint g (int x) { return f (x); }\n' > a.cc
  printf '#include "f.h"\nint g (int); int main () { return g (0) + f (1); }\n' > b.cc
  cc -g -O2 -c a.cc
  cc -g -O0 -c b.cc
  cc -r a.o b.o -o both.o
  for objects in 'a.o b.o' both.o; do
    # shellcheck disable=SC2086
    cc -g $objects
    verify a.out
    prints 1 grep -c 'low_pc.(0x' <(llvm-dwarfdump --name=f a.out)
    exits 134 'in f\(int\) at f.h:1:' wasmopt run a.out
  done
  wasm32-wasi-strip -g a.o
  has _Z1gi wasm32-wasi-nm a.o
  cc -g a.o b.o
  exits 134 'in main at b.cc:2:' wasmopt run a.out
}

# calls MODULE: the lines, inlined ones too, of each call that has any.
calls () {
  local start
  start=$(wasm-objdump -h "$1" | sed -n 's/ *Code start=\([^ ]*\).*/\1/p')
  wasm-objdump -d "$1" | sed -n 's/^ *\([0-9a-f]*\):.*| *call .*/0x\1/p' \
    | llvm-symbolizer --obj="$1" --adjust-vma="$start" --functions=short | grep '^[^?]'
}

# describes_alike OLD NEW: the code differs, and what a debugger sees does not.
describes_alike () {
  if cmp -s <(code "$1") <(code "$2"); then die "$2 has the code of $1"; fi
  verify "$2"
  calls "$1" > old
  has 'values.c:[1-9]' cat old
  calls "$2" | diff old -
  observe "$1" > old
  has ' swap:.*:a [a-z]* 27$' cat old
  observe "$2" | diff old -
}

test_dwarf_follows_converted_code () {
  for flags in '-O0 -gdwarf-3' '-O2 -gdwarf-4' '-O2 -gdwarf-5'; do
    # shellcheck disable=SC2086
    cc $flags "$inputs/values.c"
    wasmopt opt --skip=all --exceptions=standard a.out -o standard
    verify standard
    wasmopt opt --skip=all --exceptions=legacy standard -o legacy
    describes_alike a.out legacy
  done
  wasmopt opt --skip=all --strip a.out -o stripped
  lacks debug_ wasm-objdump -h stripped
}

test_dwarf_follows_spills () {
  printf '%s\n' '__attribute__ ((import_name ("probe"))) void stop (void);' \
    'void probe (void) { SPILL; stop (); }' > probe.c
  cc -c probe.c -DSPILL= -o plain.o
  cc -c probe.c '-DSPILL=__builtin_unwind_init ()' -o spilling.o
  cc -O2 -gdwarf-5 -c "$inputs/values.c" -o ours.o
  printf '%s\n' 'typedef int jmp_buf;' '#define setjmp(place) 2' \
    '#define longjmp(place, how)' > setjmp.h
  for version in 4 5; do
    peer -w -I. -O1 -gdwarf-$version "$inputs/values.c" -o clang-$version.o
  done
  for object in ours.o clang-4.o clang-5.o; do
    cc -g $object plain.o -o plain
    cc -g $object spilling.o -o spilling
    describes_alike plain spilling
  done
}

test_very_many_variables_get_no_copies () {
  local count
  for count in 1000 1001; do
    { echo 'int f (void) { int v1 = 1;'
      seq 2 $count | awk '{ print "int v" $1 " = v" $1 - 1 " * 3;" }'
      echo "return v$count; }"; } > a.c
    wasm32-wasi-gcc -O0 -S a.c -o $count.s
  done
  [ "$(grep -c i32.store 1000.s)" = 1000 ]
  [ "$(grep -c i32.store 1001.s)" = 0 ]
}
