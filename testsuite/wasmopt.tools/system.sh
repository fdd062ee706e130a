# shellcheck shell=bash
# The host: the sandbox of wasmopt run, processes, signals and terminals.

testsuite=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
given=$testsuite/wasmopt.tools/system

build () { cc -I"$testsuite/include" "$@" -o "$(basename "$1" .c).wasm"; }

# Build try.wasm, and enter the folder `here` beside the folder `outside`.
enter_sandbox () {
  build "$given/try.c"
  top=$(pwd -P)
  mkdir -p here/inner outside/empty
  echo inside > here/file
  echo secret > outside/secret
  cd here || return
}

# try [OPTION]... -- [VERB PATH]...
# In these functions, the shell's trace would be taken for the program's output.
try () (
  { set +x; } 2> /dev/null
  options=()
  while [ "$1" != -- ]; do options+=("$1"); shift; done
  exec wasmopt run "${options[@]}" "$top/try.wasm" "${@:2}"
)

# granting DIRECTORIES [VERB PATH]...: try as a native program.
granting () (
  { set +x; } 2> /dev/null
  WASMOPT_DIRS=$1 exec "$top/try" "${@:2}"
)

other () (
  { set +x; } 2> /dev/null
  exec node --no-warnings "$given/other-engine.js" "$@"
)

# holds_everywhere SOURCE [FLAG]...: natively, under Node.js and as native code.
holds_everywhere () {
  local name way
  name=$(basename "$1" .c)
  ulimit -s 8192
  gcc -w -I"$testsuite/include" "$@" -o "$name"
  build "$@"
  for way in 1 2 3; do mkdir $way; done
  prints held env -C 1 "../$name"
  prints held env -C 2 wasmopt run --all-files "../$name.wasm"
  prints held env -C 3 wasmopt run --all-files --native "../$name.wasm"
}

test_processes () { holds_everywhere "$given/processes.c"; }
test_terminals () { holds_everywhere "$given/terminals.c"; }

# One that has used signals is no test: its address 0 can be read.
test_popen_works_as_the_first_call () {
  program a.c 'FILE *shell = popen ("echo started", "w"); return pclose (shell) != 0;'
  cc a.c
  prints started wasmopt run --all-files a.out
}

test_signals_around_starting_programs () { holds_everywhere "$given/races.c" -pthread; }

test_modes_and_pipes_as_native_code () {
  local name
  for name in modes pipes; do
    build "$testsuite/wasmopt.once/posix/$name.c"
    prints '' wasmopt run --native $name.wasm
    prints '' wasmopt run --all-files $name.wasm
  done
}

test_nothing_outside_is_touched () {
  local way verb steps=()
  enter_sandbox
  ln -s ../outside relative
  ln -s "$top/outside" absolute
  ln -s ../outside/secret to-secret
  ln -s ../outside/new dangling
  for way in ../outside inner/../../outside relative absolute "$top/outside" \
      "/tmp/../$top/outside" "/usr/share/zoneinfo/../../..$top/outside"; do
    for verb in read write mode chmod chown touch remove move link real; do
      steps+=("?$verb" "$way/secret")
    done
    steps+=('?write' "$way/new" '?mkdir' "$way/new" '?mkfifo' "$way/new"
      '?remove' "$way/empty" '?cd' "$way" '?chmod' "$way/.." '?touch' "$way/..")
  done
  steps+=('?write' to-secret '?read' to-secret '?chmod' to-secret '?write' dangling)
  state () { find .. -path ../here -prune -o -printf '%p %s %n %m %T@ %C@\n'; }
  state > before
  prints '' try -- "${steps[@]}"
  prints '' try --native -- "${steps[@]}"
  state | cmp - before
  test ! -e moved -a ! -e linked
  exits 1 'not permitted' try -- setuid file
  exits 1 'not permitted' try -- fchmod 1 >> ../outside/secret
  exits 1 'insufficient' try -- read /dev/stdin < ../outside
}

test_paths_inside_are_as_native () {
  enter_sandbox
  ln -s "$top/here/inner" absolute
  prints $'inside\ninside\ninside' try -- read "$top/here/file" read ../here/file \
    read absolute/../file
  prints "$top/here/file" try -- real "/../..$top/here/file"
  prints "$top/here/inner"$'\n'"$top/here/file" try -- cd absolute real ../file
  exits 1 'File exists' try -- stat "$top" mkdir "$top"
  exits 1 'Not a directory' try -- read "$top/here/file/../file"
  exits 1 'Not a directory' try -- read "$top/here/file/"
  ln -s here ../alias
  cd ../alias || return
  prints inside try -- read "$PWD/file"
}

test_flags_grant_more () {
  enter_sandbox
  prints secret try --read-only-dir=../outside -- read ../outside/secret
  exits 1 'Read-only' try --read-only-dir=.. -- write file write ../outside/new
  prints made cat file
  prints made try --dir=../outside::/data -- write /data/new read /data/../data/new
  prints made cat ../outside/new
  exits 1 'cannot be limited' try --all-files --dir=. -- say 1
  exits 126 'directory absent: No such file' try --dir=absent -- say 1

  # Read-only holds inside what is writable, by any way.
  echo kept > inner/file
  ln -s inner/new dangling
  prints kept try --read-only-dir=inner -- '?write' inner/file '?write' dangling \
    '?link' inner/file '?chmod' inner '?move' inner '?remove' inner/file \
    write other read inner/file
  prints file ls inner
  test ! -e linked
  exits 1 'Read-only' try --read-only-dir=. -- write file
}

# The root of a native program is also its working directory.
test_what_is_above_a_root_is_not_inside_it () {
  enter_sandbox
  mkdir outside
  echo above > ../file
  echo decoy > outside/secret
  ln -s /file absolute
  ln -s ../file relative
  ln -s "$top/outside/secret" to-secret
  wasmopt native ../try.wasm -o ../try
  exits 1 insufficient granting . remove ../file
  exits 1 insufficient granting . read inner/../../file
  exits 1 insufficient granting . read relative
  exits 1 insufficient granting . real ../file
  prints /../outside/secret granting .:../outside real inner/../../outside/secret
  exits 1 insufficient granting . write absolute
  exits 1 insufficient granting .. read file
  exits 1 insufficient granting .:../outside::far read far/../file
  prints $'inside\nabove\nabove' granting .:.. read file read ../file read relative
  prints $'decoy\nsecret\nabove' granting .:../outside:.. read outside/secret \
    read ../outside/secret read ../outside/../file
  prints $'inside\nsecret' granting ".:inner:$top/outside" read inner/../file read to-secret
}

test_a_preopen_is_not_hidden_by_another () {
  mkdir first second
  echo first > first/file
  cat > a.c << 'END'
#include <wasi/api.h>
int main (void) { return __wasi_path_unlink_file (3, "file"); }
END
  cc a.c -o a.wasm
  wasmopt native --dir=first::. --dir=second::/ a.wasm -o a
  ./a
  test ! -e first/file
}

test_the_working_directory_may_be_shut () {
  local plainly=()
  enter_sandbox
  [ "$(id -u)" != 0 ] || plainly=(setpriv '--bounding-set=-dac_override,-dac_read_search')
  chmod 0 .
  "${plainly[@]}" wasmopt run --all-files "$top/try.wasm" write "$top/out" || :
  chmod 700 "$top/here"
  prints made cat "$top/out"
}

test_a_failure_names_the_flag () {
  enter_sandbox
  exits 1 "denied $top/outside/secret; --read-only-dir=$top/outside would" \
    try -- '?read' /etc/passwd read ../outside/secret
  prints 1 grep -c denied messages
  exits 1 " --dir=$top/outside would" try --native -- write ../outside/new
  exits 1 ' --all-files would' try -- system true
  exits 1 ' --all-files would' try -- fork true
  exits 1 ' --all-files would' try -- exec true
  exits 1 ' --all-files would' try -- kill $$
  prints '' try -- '?read' ../outside/secret
  exits 1 insufficient try -- read ../outside/absent
  lacks denied cat messages
}

test_system_files_and_private_temporaries () {
  local left
  enter_sandbox
  echo piped | prints piped try -- write /dev/null read /dev/null read /dev/stdin \
    stat /dev/urandom stat /usr/share/zoneinfo/UTC
  exits 1 'Read-only' try -- write /usr/share/zoneinfo/new
  export TMPDIR=$top/outside
  prints '' try -- temp /tmp/aXXXXXX temp "$TMPDIR/aXXXXXX"
  prints $'empty\nsecret' ls "$TMPDIR"
  exits 1 insufficient try -- read "$TMPDIR/secret"

  # What it leaves is kept, where only its user can see it.
  exits 0 'private .* is in ' try -- write "$TMPDIR/result"
  left=$(sed 's/.* is in //' messages)
  prints made cat "$left/result"
  prints 700 stat -c %a "$left"
}

test_a_stream_that_is_a_file_opens_at_its_own_offset () {
  enter_sandbox
  prints $'inside\ninside' try -- read /dev/stdin read /dev/stdin < file
  program a.c 'return write (open ("/dev/stdout", O_WRONLY | O_APPEND), "more", 4) != 4
    || write (open ("/dev/stdin", O_WRONLY | O_APPEND), "more", 4) == 4;'
  cc -include fcntl.h a.c
  wasmopt run a.out 1<> file < ../outside/secret
  prints $'secret\ninside\nmore' cat ../outside/secret file
}

test_descriptors_are_inherited () {
  enter_sandbox
  prints $'inside\nsecret' try --all-files -- take 3 take 9 3< file 9< ../outside/secret
  prints inside try --all-files --native -- take 3 3< file
  exits 1 'Bad file' try -- take 9 9< ../outside/secret
  exits 1 'Bad file' try -- give 1 >&-
  try --all-files -- divert out write /dev/stdout
  prints made cat out
  try --all-files -- hold inner mkdir /dev/fd/40/new write inner/file \
    remove /proc/self/fd/40/file
  prints new ls inner

  # Nor does a program that uses no path find a preopen there.
  program a.c 'return write (3, "third", 5) != 5;'
  cc a.c
  wasmopt run --all-files a.out 3> out
  wasmopt run --all-files --native a.out 3>> out
  prints thirdthird cat out
}

test_a_child_holds_no_stream_that_was_closed () {
  program a.c 'close (1); close (2); return !fork () && read (0, argv, 1);'
  cc a.c
  mkfifo input
  exec 9<> input
  timeout 60 sh -c 'wasmopt run --all-files a.out 2>&1 | cat' < input 9>&-
  exec 9>&-
}

# signalled NUMBER COMMAND...: once the command has printed a line, send it the
# signal until it ends.  Print the rest of its output, and how it ended.
signalled () (
  { set +x; } 2> /dev/null
  python3 -c '
import signal, subprocess, sys, time
signal.signal(signal.SIGINT, signal.default_int_handler)
child = subprocess.Popen(sys.argv[2:], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
child.stdout.readline()
time.sleep(0.2)
while child.poll() is None:
    child.send_signal(int(sys.argv[1]))
    try:
        child.wait(5 if "take" in sys.argv else 0.3)
    except subprocess.TimeoutExpired:
        pass
print(child.stdout.read().decode(), child.returncode, sep="")' "$@"
)

test_signals_come_from_outside () {
  local run
  build "$given/try.c"
  wasmopt native try.wasm
  for run in 'wasmopt run try.wasm' ./try; do
    # shellcheck disable=SC2086
    {
      prints $'caught\n-2' signalled 2 $run catch 2 say ready take 0
      prints -10 signalled 10 $run say ready take 0
      prints -15 signalled 15 $run catch 2 say ready spin 0

      # Once it makes no more calls, its handler cannot run.
      has '^-2$' signalled 2 $run catch 2 say ready spin 0
    }
  done
}

test_a_signal_leaves_no_private_directory () {
  local run=(wasmopt run try.wasm temp "$PWD/tmp/aXXXXXX")
  mkdir here tmp
  export TMPDIR=$PWD/tmp
  cd here || return
  build "$given/try.c"
  prints -15 signalled 15 "${run[@]}" say ready spin 0
  prints -13 signalled 13 "${run[@]}" say ready take 0
  prints $'caught\n-2' signalled 2 "${run[@]}" catch 2 say ready take 0
  has '^-2$' signalled 2 "${run[@]}" catch 2 say ready spin 0
  prints '' ls "$TMPDIR"
  exits 0 'private .* is in ' signalled 15 "${run[@]}" write "$TMPDIR/kept" say ready take 0
}

test_other_engines_refuse_cleanly () {
  local verb
  build "$given/try.c"
  prints $'made\n100600\n40700\n/folder' other try.wasm write file read file \
    mode file mkdir folder mode folder cd folder
  for verb in chmod chown mkfifo pipe system fork exec; do
    exits 1 'Function not implemented' other try.wasm $verb file
  done
  other try.wasm divert out say moved
  prints moved cat out
  build "$testsuite/wasmopt.once/posix/signals.c"
  prints '' other signals.wasm
}

test_modules_of_the_first_release_find_their_files () {
  build "$given/first-release.c"
  mkdir here
  printf in > here/file
  printf out > file
  cd here || return
  prints '' wasmopt run ../first-release.wasm file in
  prints '' wasmopt run ../first-release.wasm "$(pwd -P)/file" in
  exits 3 'read-only-dir' wasmopt run ../first-release.wasm ../file out
  { echo "#!$(command -v wasmopt) run"; cat ../first-release.wasm; } > launched
  chmod +x launched
  prints '' ./launched ../file out
}

test_threads_may_share_the_host () {
  gcc -O1 -g -w -D_GNU_SOURCE -fsanitize=thread -I"$testsuite/.." \
    "$given/threads.c" "$testsuite"/../host/{wasi/*,node/pool,native/{storage,waiting}}.c \
    -o threads
  # ThreadSanitizer of GCC 12 cannot cope with every layout of addresses.
  prints held setarch -R ./threads
  prints held setarch -R ./threads command
}

# node:wasi misreports a descriptor's flags, and ignores those for times.
test_streams_times_listings_and_mappings_hold_on_another_engine () {
  local name
  for name in streams file-times listing mapping; do
    cc -DOTHER_ENGINE -I"$testsuite/include" "$testsuite/wasmopt.once/posix/$name.c"
    other a.out
  done
}
