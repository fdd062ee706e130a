# shellcheck shell=bash
# malloc: its faults, its use of memory, and where that comes from.

patterns=${BASH_SOURCE[0]%/*}/allocator/patterns.c

test_bad_frees_stop_the_program () {
  cat > a.c <<'EOF'
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main (int argc, char **argv)
{
  size_t size = atoi (argv[2]);
  char *before = malloc (size), *block = calloc (size, 1), *after = malloc (size);
  puts ("started");
  switch (*argv[1])
    {
    case 'i': free (block + 16); return 0;
    case 'm': free (block + 1); return 0;
    case 'j': free (before), free (after);
    }
  free (block);
  if (*argv[1] == 'j')
    free (malloc (1 << 20));
  if (*argv[1] == 'w')
    memset (block, 0, size);
  if (*argv[1] == 'r')
    return !realloc (block, size);
  free (block);
}
EOF
  cc -w -fno-builtin a.c
  local fault
  for fault in 'twice 40' 'twice 70000' 'joined 40' 'joined 70000' 'written 40' \
    'realloc 40' 'inside 40' 'misaligned 40'; do
    # shellcheck disable=SC2086
    exits 134 '^double free or invalid pointer' wasmopt run a.out $fault
  done
}

test_peak_memory_is_near_that_of_libc () {
  wasm32-wasi-ar x "$(wasm32-wasi-gcc -print-file-name=libc.a)" dlmalloc.o
  cc -O2 -fno-builtin -c "$patterns"
  cc patterns.o -o ours
  cc patterns.o dlmalloc.o -o theirs
  lacks dlmalloc wasm-objdump -x -j name ours
  local pattern ours theirs
  for pattern in {0..7}; do
    ours=$(wasmopt run ours "$pattern") theirs=$(wasmopt run theirs "$pattern")
    (( ours * 100 <= theirs * 115 )) || die "$pattern: $ours pages for $theirs"
  done
}

test_a_limited_memory_is_used_to_its_end_and_again () {
  program a.c 'for (size_t size = 12; size < 300000; size *= 9) {
      void **last = 0, **next;
      size_t total = 0;
      for (; (next = malloc (size)); total += size + 16 - size % 16)
        *next = last, last = next;
      for (; last; last = next)
        next = *last, free (last);
      void *whole = malloc (4 << 20);
      if (total < 4 << 20 || !whole)
        return 1;
      free (whole);
    }'
  cc -O2 -fno-builtin a.c -Wl,-z,stack-size=65536,--max-memory=$((68 << 16))
  wasmopt run a.out
}

test_calloc_gives_zeros_after_others_have_added_pages () {
  program a.c 'for (size_t size = 1 << 20; size < 3 << 19; size += 70000) {
      __builtin_wasm_memory_grow (0, 1);
      char *block = calloc (size, 1);
      for (size_t i = 0; i < size; i++)
        if (block[i])
          return 1;
    }'
  cc -O2 -fno-builtin a.c
  wasmopt run a.out
}

test_a_library_imports_nothing_and_uses_a_larger_memory () {
  cc -mexec-model=reactor -x c /dev/null -Wl,--export=malloc,--export=free,--import-memory
  prints true node -e "
    const memory = new WebAssembly.Memory({ initial: 400, maximum: 400 });
    const module = new WebAssembly.Module(fs.readFileSync('a.out'));
    const { malloc } = new WebAssembly.Instance(module, { env: { memory } }).exports;
    console.log(malloc(200 << 16) > 0)"
}

test_the_heap_can_end_at_4_gib () {
  program a.c 'char *last = 0, *next;
    for (size_t size = 1 << 30; size; size /= 32)
      while ((next = malloc (size)))
        *next = next[size - 1] = 1, last = next > last ? next : last;
    free (last);
    printf ("%zu %d", __builtin_wasm_memory_size (0), malloc (1) == last);'
  cc -O2 -fno-builtin a.c
  prints '65536 1' wasmopt run a.out
}
