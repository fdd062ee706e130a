# shellcheck shell=bash
# The linker's options: wasm-ld's, and GNU ld's that build files pass.

details () { wasm-objdump -x "${1-a.out}"; }

# gives TEXT IMPORTS CODE: so CODE does, with the exports of a.out as `e`.
gives () {
  prints "$1" node -e "const imports = $2;
    const e = new WebAssembly.Instance(
        new WebAssembly.Module(fs.readFileSync('a.out')), imports).exports;
    console.log(String($3))"
}

test_exports () {
  echo 'int value = 7; int twice (int x) { return 2 * x; } int other (void) { return 1; }' > a.c
  cc -nostdlib a.c -Wl,--no-entry,--export=twice,--export,value,--export-if-defined=absent \
    -Wl,--export=__heap_base,--export-memory=bytes
  gives '42,7,,true' '{}' '[e.twice(21), new Int32Array(e.bytes.buffer)[e.value / 4],
    e.other, e.__heap_base > e.value]'
  exits 1 'via --export not found: absent' wasm32-wasi-gcc -nostdlib a.c \
    -Wl,--no-entry,--export=absent
  exits 1 'entry symbol not defined' wasm32-wasi-gcc -nostdlib a.c
  cc -nostdlib a.c -Wl,-e,other
  gives 1 '{}' 'e.other()'
}

test_export_all_leaves_a_program_whole () {
  echo 'int puts (const char *); int main (void) { }
    __attribute__ ((constructor)) static void f (void) { puts ("first"); }' > a.c
  cc a.c -Wl,--export-all
  prints first wasmopt run a.out
}

test_imports () {
  echo 'int outside (int); int f (void) { return outside (20) + 1; }' > a.c
  printf 'other\r\noutside\r\n' > names
  for option in --allow-undefined --import-undefined --allow-undefined-file=names \
      --unresolved-symbols=import-dynamic; do
    cc -nostdlib a.c "-Wl,--no-entry,--export=f,$option"
    gives 41 '{ env: { outside: x => 2 * x } }' 'e.f()'
  done
  cc -nostdlib a.c -Wl,-e,f,--unresolved-symbols=ignore-all
  lacks Import details
  exits 0 'warning: undefined symbol: outside' wasm32-wasi-gcc -nostdlib a.c \
    -Wl,-e,f,--warn-unresolved-symbols
}

test_memory () {
  hello
  cc hello.c -Wl,-z,stack-size=65536,--initial-memory=262144,--max-memory=524288
  has 'pages: initial=4 max=8' details
  prints hello wasmopt run a.out
  exits 1 'initial-memory is too small' wasm32-wasi-gcc hello.c -Wl,--initial-memory=65536
  exits 1 'multiple of 65536' wasm32-wasi-gcc hello.c -Wl,--max-memory=100000000
  cc hello.c -Wl,--no-stack-first,--global-base=4096
  has 'rodata.*init i32=4096' details
  prints hello wasmopt run a.out
  echo 'char a[500000000];' > a.c
  exits 1 'do not fit in 4 GiB' wasm32-wasi-gcc hello.c a.c -u a -Wl,-z,stack-size=4000000000
}

test_an_imported_memory_starts_clean () {
  echo 'int zeros[100], one = 1; int f (int i) { return zeros[i] + one; }' > a.c
  for level in -O0 -O2; do
    cc $level -nostdlib a.c -Wl,--no-entry,--export=f,--import-memory
    gives 1 '{ env: { memory: (m => (new Uint8Array(m.buffer).fill(9), m))
      (new WebAssembly.Memory({ initial: 200 })) } }' 'e.f(50)'
  done
}

test_table () {
  echo 'static int square (int x) { return x * x; } void *f (void) { return square; }' > a.c
  cc -O2 -nostdlib a.c -Wl,--no-entry,--export=f,--import-table,--table-base=9
  gives 10,81 '{ env: { __indirect_function_table:
    new WebAssembly.Table({ element: "anyfunc", initial: 64 }) } }' \
    '[e.f(), imports.env.__indirect_function_table.get(e.f())(9)]'
  cc -O2 -nostdlib a.c -Wl,--no-entry,--export=f,--export-table,--growable-table
  gives 4,81 '{}' '[e.__indirect_function_table.grow(1),
    e.__indirect_function_table.get(e.f())(9)]'
}

test_wrap_and_defsym () {
  echo 'int table[] = { 1, 2, 3 }; int seven (void) { return 7; }' > b.c
  program a.c 'extern int third; extern char fixed[]; int alias (void), seven (void);
    printf ("%d %d %d %d", third, (int) fixed, alias (), seven ());'
  echo 'int __real_seven (void); int __wrap_seven (void) { return -__real_seven (); }' > wrap.c
  for flags in -O0 '-O2 -flto'; do
    # shellcheck disable=SC2086
    cc $flags a.c b.c wrap.c -Wl,--defsym=third=table+8,--defsym,fixed=0x100 \
      -Wl,--defsym=alias=seven,--wrap,seven
    prints '3 256 7 -7' wasmopt run a.out
  done
  exits 1 'defsym needs' wasm32-wasi-gcc a.c '-Wl,--defsym=x=1*2'
  exits 1 'absent has no address' wasm32-wasi-gcc a.c -Wl,--defsym=x=absent
}

test_reports () {
  mkdir 'a folder'
  program main.c 'int part (void); return part ();'
  echo 'int value; int part (void) { return value; } void unused (void) { }' > part.c
  cc -c main.c part.c
  wasm32-wasi-ar rcs 'a folder/libpart.a' part.o
  has 'removing unused section .*\(unused\)' wasm32-wasi-gcc -O2 main.o -L'a folder' -lpart \
    -Wl,-Map=map,--cref,--why-extract=why,--dependency-file=rule,--print-gc-sections
  has 'libpart.a\(part.o\):\(part\)' cat map
  has ' part +a folder/libpart.a\(part.o\) +main.o ' tr '\n' ' ' < map
  has $'^main.o\ta folder/libpart.a\\(part.o\\)\tpart$' cat why
  make -q -f rule
  touch -d tomorrow 'a folder/libpart.a'
  printf 'a.out:\n\t@echo again\n' >> rule
  has again make -f rule 2> /dev/null
  has 'main.o: reference to part' wasm32-wasi-gcc main.o part.o -Wl,-y,part
  exits 1 'required symbol not defined: absent' wasm32-wasi-gcc main.o part.o \
    -Wl,--require-defined=absent
}

test_options_about_elf_change_nothing () {
  hello
  cc -c hello.c
  cc hello.o -o plain.wasm
  echo 'V1 { global: main; local: *; };' > versions
  echo '{ main; };' > list
  cc hello.o -Wl,--version-script=versions,--exclude-libs,ALL,-soname,x,--dynamic-list=list \
    -Wl,-Bsymbolic,--hash-style=gnu,-O1,--sort-common,-z,now,--gc-sections,--icf=safe -static
  cmp plain.wasm a.out
  exits 1 "unknown option '--nonsense'" wasm32-wasi-gcc hello.o -Wl,--nonsense
  exits 1 'no linker scripts' wasm32-wasi-gcc hello.o -T versions
}

test_relocations_can_be_read () {
  program a.c 'extern void absent (void) __attribute__ ((weak)); static int zeros[9];
    if (absent) absent (); printf ("%d", zeros[argc] + !malloc (1));'
  cc -g a.c -Wl,--emit-relocs
  prints 0 wasmopt run a.out
  has ' T main' wasm32-wasi-nm a.out
  has 'R_WASM_MEMORY_ADDR.* zeros' wasm32-wasi-objdump -r a.out
}

test_the_output_may_not_be_an_input () {
  hello
  cc -c hello.c
  cp hello.o copy.o
  exits 1 'the output would replace hello.o' wasm32-wasi-ld -r hello.o -o ./hello.o
  cmp hello.o copy.o
}

test_the_compiler_passes_z_on () {
  hello
  cc hello.c -z stack-size=65536 -o bare.wasm
  cc hello.c -Wl,-z,stack-size=65536
  cmp a.out bare.wasm
}
