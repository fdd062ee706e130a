# shellcheck shell=bash
# _FORTIFY_SOURCE.

# Each call is given N, and has room for 8 items.
calls=(
  'memcpy (b, text, n)' 'memmove (b, text, n)' 'memset (b, 0, n)'
  'mempcpy (b, text, n)' 'bcopy (text, b, n)' 'bzero (b, n)' 'explicit_bzero (b, n)'
  'strcpy (b, tail)' 'stpcpy (b, tail)' 'strcat (b, tail)' 'strncpy (b, text, n)'
  'stpncpy (b, text, n)' 'strncat (b, text, n - 1)' 'strlcpy (b, text, n)'
  'strlcat (b, text, n)' 'sprintf (b, "%s%c", tail + 1, 97)' 'snprintf (b, n, "%d", n)'
  'fgets (b, n, stdin)' 'fread (b, 1, n, stdin)' 'read (0, b, n)' 'pread (0, b, n, 0)'
  'readlink (".", b, n)' 'getcwd (b, n)' 'gethostname (b, n)' 'wcstombs (b, wide, n)'
  'wmemcpy (w, wide, n)' 'wmemset (w, 0, n)' 'wcscpy (w, wide + 21 - n)'
  'wcsncat (w, wide, n - 1)' 'swprintf (w, n, L"%d", n)' 'mbstowcs (w, text, n)'
  'poll (p, n, 0)'
)

test_each_call_is_checked () {
  { printf '#include <%s.h>\n' poll stdio stdlib string strings unistd wchar
    echo 'char text[] = "abcdefghijklmnopqrst"; wchar_t wide[] = L"abcdefghijklmnopqrst";
      char b[8]; wchar_t w[8]; struct pollfd p[8];
      __attribute__ ((noipa)) void try (int which, int n) {
        const char *tail = text + 21 - n; *b = *w = 0; switch (which) {'
    for at in "${!calls[@]}"; do echo "case $at: ${calls[at]}; break;"; done
    echo "} }
      int main (int argc, char **argv) {
        for (int which = 0; which < ${#calls[@]}; which++) try (which, 8);
        if (argc > 1) try (atoi (argv[1]), 9); }"; } > a.c
  cc -O2 -D_GNU_SOURCE -D_FORTIFY_SOURCE=2 -Wall -Wextra a.c -o a.wasm
  prints '' wasmopt run a.wasm < /dev/null
  wasmopt native a.wasm
  for at in "${!calls[@]}"; do
    exits 134 'buffer overflow detected' ./a "$at" < /dev/null
  done
}

test_levels () {
  program a.c 'static struct { char first[4], second[4]; } pair;
    char *volatile text = "abcde"; volatile int size = 4;
    if (*argv[1] == 109) strcpy (pair.first, text);
    else { char *heap = malloc (size); strcpy (heap, text); puts (heap); }
    puts (pair.first);'
  cc -O2 -D_FORTIFY_SOURCE=1 a.c
  prints abcde wasmopt run a.out member
  cc -O0 -D_FORTIFY_SOURCE=2 a.c
  prints abcde wasmopt run a.out member
  cc -O2 -D_FORTIFY_SOURCE=2 -flto a.c
  exits 134 'buffer overflow detected' wasmopt run a.out member
  if [ "$(wasm32-wasi-gcc -dumpversion | cut -d. -f1)" -ge 12 ]; then
    cc -O2 -D_FORTIFY_SOURCE=3 a.c
    exits 134 'buffer overflow detected' wasmopt run a.out heap
  fi
}

test_headers_suit_every_standard () {
  printf '#include <%s.h>\n' wchar poll stdio stdlib string strings unistd > a.c
  echo 'int f (char *p) { return sprintf (p, "%d", 1) + !getcwd (0, 100); }' >> a.c
  for language in -std=c89 -std=gnu17 '-xc++ -nostdinc++ -std=c++17'; do
    # shellcheck disable=SC2086
    cc -O2 -D_FORTIFY_SOURCE=2 -Wall -pedantic $language -c a.c
  done
}

test_checked_printing_to_streams_links () {
  program a.c '__builtin___printf_chk (1, "%d", argc);
    __builtin___fprintf_chk (stdout, 1, " %.1f", argc / 2.0);'
  cc -O2 a.c
  prints '1 0.5' wasmopt run a.out
}

test_a_checked_copy_links_no_stream () {
  program a.c 'static char to[4]; return *(char *) memcpy (to, argv[0], argc);'
  cc -O2 -D_FORTIFY_SOURCE=2 a.c -Wl,--why-extract=members
  grep -q fortify members
  prints 0 sh -c 'grep -c stdout members; true'
}
