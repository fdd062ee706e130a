# shellcheck shell=bash
# The POSIX layer as a whole.  wasmopt.once/posix tests its functions.

tools_folder=$(dirname "${BASH_SOURCE[0]}")

# The headers that a program may include by name: ours and wasi-libc's.  Those
# of x86/ are searched only under -msse, and sse.sh has their tests.
public_headers () {
  local folder
  for folder in $(wasm32-wasi-gcc -v -E -x c /dev/null 2>&1 >/dev/null \
      | sed -n '/^#include </,/^End/s/^ //p'); do
    (cd "$folder" && find . -name '*.h' ! -name '__*' ! -path './bits/*' \
      ! -path './c++/*' ! -path './wasi/*' ! -path './x86/*' -printf '%P\n')
  done | grep -vxE 'varargs.h|syslimits.h|stdint-gcc.h|unwind.h|stdatomic.h' \
    | sort -u
}

include_all () { public_headers | sed 's/.*/#include <&>/'; }

test_headers_declare_only_what_links () {
  local dialect
  # Those of GCC's other libraries need their own flags, as they do natively.
  include_all | grep -vE '<(omp|gcov|ISO_Fortran_binding)\.h>' > all.c
  printf '#include <wasi/%s.h>\n' api libc libc-environ >> all.c
  for dialect in '-std=gnu99 -D_GNU_SOURCE' -std=gnu17; do
    # shellcheck disable=SC2086
    cc $dialect -fsyntax-only -aux-info declared all.c
    # The compiler itself provides setjmp, alloca and builtins, which have no address.
    sed -nE 's/^.*\*\/ extern [^(]*[ *]\(?\*?(\w+) \([^*].*/\1/p' declared \
      | grep -vxE 'alloca|(_|sig)?setjmp|__builtin_wasm_\w+' > names
    # A program defines the tables of <arpa/telnet.h> itself, by a macro.
    # shellcheck disable=SC2086
    grep -v telnet all.c | cc $dialect -E -P -x c - | grep -E '^ *extern [^(]*;' \
      | sed -E 's/\[[^]]*\]//g' | grep -oE '\w+ *[,;]' | tr -d ' ,;' >> names
    has '^fork$' cat names
    has '^signal$' cat names
    has '^tzname$' cat names
    { cat all.c
      sort -u names | sed 's/.*/#undef &/'
      echo 'const void *volatile sink; int main (void) {'
      sort -u names | sed 's/.*/sink = \&&;/'
      echo '}'; } > use.c
    # shellcheck disable=SC2086
    cc $dialect use.c
  done
}

test_each_of_our_headers_stands_alone () {
  local header home
  home=$(dirname "$(wasm32-wasi-gcc -print-file-name=wasmopt.so)")
  for header in $(public_headers); do
    [ ! -f "$home/include/$header" ] \
      || printf '#include <%s>\nint x;\n' "$header" > "${header//\//-}.c"
  done
  test -f sys-wait.h.c
  cc -fsyntax-only -std=c89 -pedantic -Wall ./*.h.c
  cc -fsyntax-only -std=c++98 -nostdinc++ -x c++ ./*.h.c
  include_all | grep -vE 'complex|tgmath' > all.c
  cc -fsyntax-only -std=c89 -D_GNU_SOURCE all.c
  # A second time, and as C++.
  include_all | grep -vE 'stdnoreturn|stdalign|tgmath|complex' > all.txt
  cat all.txt all.txt | cc -fsyntax-only -nostdinc++ -x c++ -
}

test_iso_c_keeps_posix_names_free () {
  printf '#include <%s.h>\n' signal stdio stdlib time setjmp > a.c
  echo 'int kill, popen, mkstemp, realpath, tzset, timezone, sigaction;' >> a.c
  cc -std=c11 -fsyntax-only a.c
}

test_a_program_pays_only_for_what_it_calls () {
  program a.c 'return !fopen (argv[1], "a") || printf ("%d", argc) < 0;'
  cc -Os -c a.c
  cc a.o -o with.wasm
  lacks '<dup|inherit|find_file|signal|zone|sleep|program_name|resolve_path' \
    wasm-objdump -x -j name with.wasm
  hello
  cc -Os -c hello.c
  cc hello.o -o with.wasm
  cc hello.o -o without.wasm -nolibc -Wl,--undefined=malloc \
    "$(wasm32-wasi-gcc -print-file-name=libwasmopt-rt.a)" \
    "$(wasm32-wasi-gcc -print-file-name=libc.a)"
  functions () { wasm-objdump -x -j name "$1" | grep -o 'func.*' | cut -d' ' -f2 | sort; }
  has '<puts>' functions with.wasm
  # A newer libc's close calls an empty function that ours does without.
  diff <(functions with.wasm) \
    <(functions without.wasm | grep -vx '<__wasilibc_populate_preopens>')
  # The same functions, but abort looks for a handler.
  test "$(stat -c %s with.wasm)" -le $(($(stat -c %s without.wasm) + 64))

  # One function of a file brings none of the others.
  program a.c 'return fork () + getuid ();'
  cc a.c
  has '<fork>' wasm-objdump -x -j name a.out
  lacks 'exec|socket|getpw|daemon|setuid|path_|fd_[^a]' wasm-objdump -x -j name a.out
}

test_a_program_may_define_our_names () {
  cat > a.c <<'EOF'
#include <stdio.h>
#include <unistd.h>
int getpagesize (void) { return 7; }
pid_t fork (void) { return 8; }
int dup (int file) { return 9; }
int main (void)
{
  printf ("%d%d%d %d\n", getpagesize (), fork (), dup (0),
          !getpid () + execv ("", NULL) + dup2 (1, 5));
}
EOF
  cc a.c -lwasi-emulated-signal -lwasi-emulated-mman -lpthread -ldl -lrt -lm
  prints '789 4' wasmopt run a.out
}

test_unhandled_signals_end_the_program () {
  printf '#include <signal.h>\n' > head.h
  program a.c 'fputs ("before\n", stderr);
    if (argc > 1) raise (atoi (argv[1])); else alarm (1), pause ();'
  cc -include head.h a.c
  exits 143 before wasmopt run a.out 15
  exits 134 aborted wasmopt run a.out 6
  exits 142 before wasmopt run a.out
}

test_local_time_is_as_native () {
  local zones=(Europe/Berlin :America/New_York Australia/Lord_Howe
    /usr/share/zoneinfo/Asia/Kathmandu UTC0 '<+0330>-3:30'
    'CET-1CEST,M3.5.0,M10.5.0/3' 'AAA-12BBB,M9.5.0,M4.1.0/3'
    'AAA3BBB1:30,J60/-1,299/26:10')
  # A file comes before a rule of the same name.  With neither dates nor that
  # file, POSIX leaves the dates open.
  [ ! -f /usr/share/zoneinfo/EST5EDT ] || zones+=(EST5EDT)
  cc -O2 "$tools_folder/time-zones.c" -o zones.wasm
  gcc -O2 "$tools_folder/time-zones.c" -o zones
  ./zones "${zones[@]}" > expected
  has 'CEST \+0200' cat expected
  wasmopt run zones.wasm "${zones[@]}" | diff - expected
}

test_a_damaged_time_zone_means_utc () {
  cc "$tools_folder/time-zones.c"
  head -c 1500 /usr/share/zoneinfo/Europe/Berlin > short
  wasmopt run a.out "$PWD/short" / 'AAA99999999999' 'AAA1BBB,M13.1.0' '' > found
  has 'UTC \+0000' cat found
  lacks ' [+-][0-9]{4} ' grep -v ' UTC +0000 ' found
}

test_files_are_always_ready () {
  cat > a.c <<'EOF'
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>
int main (void)
{
  int file = open ("ten", O_RDONLY), left;
  struct pollfd files[] = { { 0, POLLIN }, { file, POLLIN }, { 99, POLLIN },
                            { open ("/dev/null", O_WRONLY), POLLOUT } };
  poll (files, 1, -1);
  printf ("%d", poll (files, 4, -1));
  printf (" %d", files[2].revents == POLLNVAL);
  lseek (file, 3, SEEK_SET);
  ioctl (file, FIONREAD, &left);
  printf (" %d\n", left);
  return ftruncate (file, 0) && (perror (NULL), 1);
}
EOF
  cc a.c
  printf 0123456789 > ten
  echo | exits 1 'Invalid argument' wasmopt run a.out > found
  prints '4 1 7' cat found
}

test_getrusage_fills_the_structure_that_each_object_has () {
  cat > usage.c <<'EOF'
#include <string.h>
#include <sys/resource.h>
/* Return 0 if getrusage sets all of a struct rusage, and nothing after it.  */
int CHECK (void)
{
  struct { struct rusage usage; char after[100]; } both;
  memset (&both, -1, sizeof both);
  int (*volatile get) (int, struct rusage *) = getrusage;
  int result = getrusage (RUSAGE_SELF, &both.usage) | get (RUSAGE_SELF, &both.usage);
  return result || both.usage.ru_stime.tv_usec < 0 || both.after[0] != -1
         || both.after[-1] == -1 || getrusage (77, &both.usage) != -1;
}
EOF
  program main.c 'int ours (void), theirs (void); printf ("%d %d", ours (), theirs ());'
  cc -c -DCHECK=ours usage.c -o ours.o
  peer -DCHECK=theirs -D_WASI_EMULATED_PROCESS_CLOCKS usage.c -o theirs.o
  cc -r ours.o theirs.o -o both.o
  cc -r theirs.o -o alone.o
  cc -shared ours.o theirs.o -o libboth.so
  local inputs
  for inputs in 'ours.o theirs.o' both.o 'ours.o alone.o' '-L. -lboth' \
    '-flto -DCHECK=ours usage.c theirs.o'; do
    # shellcheck disable=SC2086
    cc main.c $inputs
    prints '0 0' wasmopt run a.out
  done
  # Another linker can still take what holds nothing of ours.
  lacks __wasmopt wasm32-wasi-nm alone.o
}

# Only newer versions of wasi-libc have the header, so the layout is spelt out.
test_statvfs_fills_the_structure_that_each_object_has () {
  cat > theirs.c <<'EOF'
struct statvfs { long long start[7]; long f_fsid, gap, f_flag, f_namemax, spare[6]; };
int statvfs (const char *, struct statvfs *), fstatvfs (int, struct statvfs *);
long theirs (int file)
{
  struct statvfs system = { 0 };
  return (file < 0 ? statvfs (".", &system) : fstatvfs (file, &system)) ? -1 : system.f_namemax;
}
EOF
  cat > main.c <<'EOF'
#include <fcntl.h>
#include <stdio.h>
#include <sys/statvfs.h>
long theirs (int);
int main (void)
{
  struct statvfs ours;
  statvfs (".", &ours);
  printf ("%lu %ld %ld %ld", ours.f_namemax, theirs (-1), theirs (open (".", O_RDONLY)), theirs (99));
}
EOF
  peer theirs.c
  cc main.c theirs.o
  local longest
  longest=$(getconf NAME_MAX .)
  prints "$longest $longest $longest -1" wasmopt run a.out
}

test_wrappers_of_iconv_see_only_the_programs_calls () {
  cat > a.c <<'EOF'
#include <iconv.h>
#include <stdio.h>
int calls;
__typeof__ (iconv) __real_iconv;
__typeof__ (iconv_open) __real_iconv_open;
__typeof__ (iconv_close) __real_iconv_close;
size_t __wrap_iconv (iconv_t c, char **in, size_t *left, char **out, size_t *room)
{ calls++; return __real_iconv (c, in, left, out, room); }
iconv_t __wrap_iconv_open (const char *to, const char *from)
{ calls++; return __real_iconv_open (to, from); }
int __wrap_iconv_close (iconv_t c) { calls++; return __real_iconv_close (c); }
int main (void)
{
  char result[8], *end = result, *text = "a";
  iconv_t c = iconv_open ("UTF-16", "UTF-8");
  iconv (c, &text, &(size_t){ 1 }, &end, &(size_t){ 8 });
  iconv_close (c);
  printf ("%d %d", calls, (int) (end - result));
}
EOF
  for flags in -O0 -flto; do
    cc "$flags" a.c -Wl,--wrap=iconv,--wrap=iconv_open,--wrap=iconv_close
    prints '3 4' wasmopt run a.out
  done
}

test_only_a_program_that_calls_sbrk_has_ours () {
  program a.c 'return !malloc (argc);'
  cc a.c
  lacks 'let_malloc' wasm-objdump -x -j name a.out

  # An allocator in an archive, which only libc asks for, and not too early.
  cat > bump.c <<'EOF'
char *sbrk (long);
int calls;
void *malloc (unsigned long size) { calls++; return sbrk ((size + 15) & -16); }
void free (void *memory) {}
EOF
  cc -c -w bump.c
  wasm32-wasi-ar rc libbump.a bump.o
  program a.c 'puts (strdup (argv[argc - 1]));'
  cc -fno-builtin a.c -L. -lbump
  has 'let_malloc' wasm-objdump -x -j name a.out
  prints word wasmopt run a.out word

  printf 'extern int calls; int main (void) { return calls; }' > b.c
  cc b.c -L. -lbump -Wl,--undefined=malloc,--export=malloc
  wasmopt run a.out
}
