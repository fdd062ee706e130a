# shellcheck shell=bash
# Links whose output is JavaScript.  The suite "browser" tests the bindings.

# loaded FILE SCRIPT: run the script with `c`, which the loader FILE gives.
loaded () {
  { set +x; } 2> /dev/null
  LOADER=$1 node --input-type=module -e '
    import { pathToFileURL } from "node:url";
    const { default: load } = await import(pathToFileURL(process.env.LOADER));
    const say = (...values) => console.log(values.join(" "));
    const names = (c) => Object.keys(c).filter((name) => name[0] !== "$").sort();
    const c = await load();
    '"$2"
}

library () {
  echo 'unsigned size (const char *text) { return -__builtin_strlen (text); }' > a.c
}

test_files_that_are_written () {
  library
  hello
  mkdir out
  cc a.c -o out/a.mjs
  cc a.c -o out/b.js
  cc -mrunnable hello.c -o out/c.html
  prints 'a.d.mts a.d.ts a.mjs a.wasm b.d.ts b.js b.wasm c.d.mts c.d.ts c.html c.mjs c.wasm' \
    bash -c 'cd out; echo *'
  prints hello wasmopt run out/c.wasm
  cc hello.c -o d.htm
  has '<title>d</title>' cat d.htm
  echo '{"type": "module"}' > out/package.json
  prints 4294967294 loaded out/b.js 'say(c.size("é"))'
  cp -r out again
  cc a.c -o out/a.mjs
  diff -r out again
}

test_a_failed_link_leaves_nothing () {
  library
  cc a.c -o a.mjs
  exits 1 'undefined symbol: main' wasm32-wasi-gcc a.c -o a.html
  prints a.c echo a.*
  exits 1 'runs main' wasm32-wasi-gcc -mexec-model=reactor a.c -o a.html
  exits 1 'would be JavaScript' wasm32-wasi-gcc -shared a.c -o a.js
  exits 1 'would be CommonJS' wasm32-wasi-gcc a.c -o a.cjs
  echo 'int variable;' > b.c
  exits 1 'would offer nothing' wasm32-wasi-gcc b.c -o b.mjs
}

test_the_users_files_are_not_replaced () {
  hello
  for own in a.mjs a.d.ts; do
    echo mine > $own
    exits 1 "would replace $own" wasm32-wasi-gcc hello.c -o a.html
    prints mine cat $own
    rm $own
  done
  cc -c hello.c -o a.wasm
  exits 1 'would replace a.wasm' wasm32-wasi-gcc a.wasm -o a.mjs
}

test_what_is_exported () {
  echo 'int one (void), two (void); int own (void) { return one (); }
        int other (void) { return 0; }' > a.c
  echo 'int one (void) { return 1; }' > one.c
  echo '__attribute__ ((export_name ("marked"))) int two (void) { return 2; }' > two.c
  echo '{ global: own; local: *; };' > script
  cc -c a.c one.c two.c
  wasm32-wasi-ar rc libone.a one.o
  offers () { cc a.o "${@:2}" -o a.mjs; prints "$1" loaded a.mjs 'say(names(c))'; }
  offers other,own libone.a
  offers one,other,own -Wl,--whole-archive libone.a
  offers own one.o -Wl,--version-script=script
  offers one libone.a -Wl,--export=one
  offers marked two.o
}

test_types_survive_each_kind_of_link () {
  cat > a.c <<'END'
void release (void *);
__attribute__ ((malloc (release))) char *copy (const char *text) { return __builtin_strdup (text); }
END
  echo '__attribute__ ((weak)) int copy (int n) { return n; }' > weak.c
  echo 'void release (void *block) { __builtin_free (block); }' > b.c
  cc -O2 -flto -c a.c b.c
  cc -c weak.c
  cc -r weak.o a.o -o partial.o
  cc -shared a.o b.o -o liba.so
  wasm32-wasi-ar rc libb.a b.o
  for inputs in '-Os weak.o a.o libb.a' '-g -fno-lto a.o b.o' 'partial.o b.o' liba.so; do
    # shellcheck disable=SC2086
    cc $inputs -Wl,--export=copy -o a.mjs
    prints é loaded a.mjs 'say(c.copy("é"))'
  done
}

test_objects_with_no_types_are_raw () {
  echo 'unsigned negate (unsigned n) { return -n; }' > a.c
  peer a.c
  cc a.o -o a.mjs
  prints -1 loaded a.mjs 'say(c.negate(1))'
  has 'negate\(a0: number\): number' cat a.d.ts
}

test_one_tag_for_two_structs () {
  echo 'struct pair { int a, b; }; int first (struct pair p) { return p.b; }' > a.c
  echo 'struct pair { double b; char c; }; int second (struct pair *p) { return p->b; }' > b.c
  cc a.c b.c -o a.mjs
  prints '2 3' loaded a.mjs 'say(c.first({ b: 2 }), c.second({ b: 3 }))'
}

test_names_stay_text () {
  local name='<b> "é#?%&'\''`$'
  cat > a.c <<'END'
#define EXPORT(name) __attribute__ ((export_name (name)))
struct Options { int new, $a, é; };
enum class { delete, __proto__ };
EXPORT ("\"; throw 1; /*\n\u2028`${x}\\") int odd (struct Options *in, enum class function) { return in->é; }
EXPORT ("__proto__") int a (int é, int ü) { return 2; }
EXPORT ("new") int b (void) { return 3; }
EXPORT ("then") int c (void) { return 4; }
int main (void) { return 0; }
END
  exits 0 "'then' can be called only" wasm32-wasi-gcc a.c -o "$name.html"
  # shellcheck disable=SC2016
  prints '1 2 3 4' loaded "$name.mjs" 'say(c["\"; throw 1; /*\n\u2028`${x}\\"]({ é: 1 }),
    c.__proto__(), c.new(), c.$raw.then())'
  lacks '<b>' cat "$name.html"
  cp "$name.d.ts" a.d.ts
  tsc --strict --noEmit a.d.ts
}

test_a_program_runs_as_a_script () {
  program a.c 'FILE *out = fopen (argv[1], "w");
    for (int byte; (byte = getchar ()) != EOF;) putchar (byte), putc (byte, out);
    fputs (getenv ("WORD"), stderr);
    return 3 + isatty (1);'
  cc -O2 a.c -o a.mjs
  head -c 200000 a.wasm /dev/urandom > input
  WORD=é exits 3 é node a.mjs 'a copy' < input > printed
  cmp input printed
  cmp input 'a copy'
  prints quiet loaded a.mjs 'say("quiet")'
}

test_the_loader_takes_a_table_a_memory_and_a_module () {
  echo 'int apply (int (*f) (int)) { return f (2); }' > a.c
  cc -O2 -Wl,--import-table,--import-memory a.c -o a.mjs
  # shellcheck disable=SC2016
  prints '3 4 true true' loaded a.mjs '
    const table = new WebAssembly.Table({ element: "anyfunc", initial: 7 });
    const memory = new WebAssembly.Memory({ initial: 200 });
    const module = (await import("node:fs")).readFileSync("a.wasm");
    await load({ module: pathToFileURL("a.wasm").href });
    const other = await load({ table, memory, module });
    say(c.apply((n) => n + 1), other.apply((n) => n * 2), other.$raw.memory === memory, table.length > 7)'
}

test_loaders_are_small () {
  smaller_than () { [ "$(gzip < a.mjs | wc -c)" -lt "$1" ]; }
  cat > a.c <<'END'
__attribute__ ((malloc)) char *copy (const char *text) { return __builtin_strdup (text); }
double last (int n, const double values[n]) { return values[n - 1]; }
END
  cc a.c -o a.mjs
  smaller_than 2000
  lacks 'wasi|_write' cat a.mjs
  cc "${BASH_SOURCE[0]%/*}/../web/system.c" -o a.mjs
  smaller_than 8000
}
