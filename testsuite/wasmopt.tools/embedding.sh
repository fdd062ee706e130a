# shellcheck shell=bash
# Modules that a host calls with no loader of ours.

# host SCRIPT: run it with a.out's `module`, and `start (imports)` to get exports.
host () {
  { set +x; } 2> /dev/null
  node -e '
    const module = new WebAssembly.Module(fs.readFileSync("a.out"));
    const quiet = new Proxy({}, { get: () => () => 0 });
    const start = (imports) => new WebAssembly.Instance(
        module, { wasi_snapshot_preview1: quiet, ...imports }).exports;
    const section = (name) => WebAssembly.Module.customSections(module, name)
        .map((bytes) => Buffer.from(bytes).toString("hex")).join();
    const say = (...values) => console.log(values.join(" "));
    '"$1"
}

test_constructors_of_a_command_run_once () {
  cat > a.c <<'END'
static int starts, ends;
__attribute__ ((constructor)) static void start (void) { starts++; }
__attribute__ ((destructor)) static void end (void) { ends++; }
__attribute__ ((export_name ("state"))) int state (void) { return 10 * starts + ends; }
int main (void) { return 0; }
END
  for level in -O0 -Os; do
    cc $level a.c
    prints '10 10 11' host 'const e = start();
      say(e.state(), e.state(), (e._start(), e.state()))'
  done
  cc -nostartfiles -Wl,--no-entry a.c
  prints '10 10' host 'const e = start(); say(e.state(), e.state())'
}

test_an_export_of_a_command_flushes () {
  program a.c 'return 0; }
    __attribute__ ((export_name ("print"))) void print (void) { printf ("%d", 7);'
  cc -O2 a.c
  prints 7 node --no-warnings -e '
    const system = new (require("node:wasi").WASI)({ version: "preview1" });
    const { exports } = new WebAssembly.Instance(
        new WebAssembly.Module(fs.readFileSync("a.out")),
        { wasi_snapshot_preview1: system.wasiImport });
    system.initialize({ exports: { memory: exports.memory } });
    exports.print()'
}

test_cxx_exceptions_leave_exports () {
  cat > a.cc <<'END'
#include <exception>
#include <stdexcept>
#define EXPORT(name) extern "C" __attribute__ ((export_name (name)))
extern "C" __attribute__ ((import_module ("host"))) void back ();
EXPORT ("parse") long parse (int n)
{
  volatile char frame[4096];
  frame[0] = n;
  if (n < 0)
    throw std::invalid_argument ("a message that lies in the heap");
  return (long) frame + std::uncaught_exceptions ();
}
EXPORT ("outer") int outer ()
{
  try { back (); } catch (const std::exception &error) { return *error.what (); }
  return 0;
}
END
  wasm32-wasi-g++ -O2 -c a.cc
  wasm32-wasi-g++ -O2 -mexec-model=reactor a.o
  prints '5000 true 97' host '
    const e = start({ host: { back: () => e.parse(-1) } });
    e._initialize();
    const state = () => [e.parse(1), e.memory.buffer.byteLength].join();
    let caught = 0, before;
    for (let count = 0; count < 5000; count++) {
      try { e.parse(-1); } catch (error) { caught += error instanceof WebAssembly.Exception; }
      before ??= state();
    }
    say(caught, e.outer() && state() === before, e.outer())'
  wasm32-wasi-g++ -Os -mexec-model=reactor -mwasm-exceptions=standard a.o
  wasmopt opt a.out --exceptions=legacy -o legacy.wasm
}

test_the_hosts_exceptions_give_the_stack_back () {
  cat > a.c <<'END'
__attribute__ ((import_module ("host"))) void back (int);
__attribute__ ((export_name ("run"))) long run (int n)
{
  volatile char frame[4096];
  frame[0] = 1;
  back (n);
  return (long) frame;
}
END
  cc -O2 -mexec-model=reactor a.c
  wasm-validate a.out
  cc -O2 -mexec-model=reactor -mwasm-exceptions=legacy a.c
  prints 'mine true' host '
    const e = start({ host: { back: (n) => { if (n) throw "mine"; } } });
    const before = e.run(0);
    try { e.run(1); } catch (error) { say(error, e.run(0) === before); }'
}

test_the_host_supplies_the_table_and_the_memory () {
  cat > a.c <<'END'
static int calls;
static int square (int x) { return x * x + calls++; }
__attribute__ ((export_name ("handler"))) int (*handler (void)) (int) { return square; }
END
  cc -O2 -mexec-model=reactor -Wl,--import-table,--import-memory a.c
  prints '81 82' host '
    const table = new WebAssembly.Table({ element: "anyfunc", initial: 64 });
    const memory = new WebAssembly.Memory({ initial: 200 });
    new Uint8Array(memory.buffer).fill(1);
    const square = table.get(start({ env: { __indirect_function_table: table, memory } }).handler());
    say(square(9), square(9))'
}

test_parts_and_clones_of_an_export_are_not_exported () {
  cat > a.c <<'END'
int printf (const char *, ...);
#define SAY printf ("%d", x); printf ("%x", x); printf ("%o", x); printf ("%u", x);
__attribute__ ((export_name ("cloned"), noinline)) int cloned (int x, int y)
{ while (y--) { SAY } return 0; }
__attribute__ ((export_name ("split"))) int split (int x)
{ if (__builtin_expect (x, 1)) return 1; SAY SAY return 2; }
int main (int x, char **v)
{ for (int i = 0; i < 999; i++) x += cloned (x, 1); return split (x) + split (x + 1); }
END
  cc -O2 -fipa-cp-clone -c a.c
  has 'split\.part' wasm32-wasi-nm a.o
  has 'cloned\.constprop' wasm32-wasi-nm a.o
  cc a.o
  prints '_start cloned memory split' host 'say(...Object.keys(start()).sort())'
}

test_custom_sections_from_asm () {
  cat > a.c <<'END'
__asm__ (".section .custom_section.text,\"\",@\r\n"
         ".ascii \"a;#\", \"\\x41\\101\\n\" # a comment\n.asciz \"\\\"\"");
int main (void) { return 0; }
__asm__ (".pushsection \".custom_section.with space\"; .byte 1, -1 /* two */\n"
         ".short 0x102; .int 010; .quad -2; .uleb128 300; .sleb128 -1; .zero 2, 7\n"
         ".popsection; .byte 9; .text");
END
  echo '__asm__ (".section .custom_section.text; .byte 2");' > b.c
  for flags in -O0 '-O2 -g' '-Os -flto -s'; do
    # shellcheck disable=SC2086
    cc $flags a.c b.c
    prints '613b2341410a22000902 01ff020108000000feffffffffffffffac027f0707' \
      host 'say(section("text"), section("with space"))'
  done
}

test_other_top_level_asm_is_refused () {
  local text
  while read -r text; do
    printf '\n__asm__ ("%s");\n' "$text" > a.c
    exits 1 'a\.c:2:.*top-level assembly' wasm32-wasi-gcc -c a.c
    [ ! -e a.o ]
  done <<'END'
.byte 1
.section .data\n.byte 1
.section .custom_section.name
.section .custom_section.a\n.byte 256
.section .custom_section.a\n.int main
.section .custom_section.a\n.byte 1 + 1
.section .custom_section.a\nlabel:
.section .custom_section.a\n.ascii \"open
.section .custom_section.a\n.text\n.byte 1
END
}
