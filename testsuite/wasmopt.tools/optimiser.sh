# shellcheck shell=bash
# The optimiser as its users meet it: through the compiler's arguments, and
# through wasmopt opt and wasmopt verify.

# GCC is told to leave these to us.
alone=(-O1 -fno-thread-jumps -fno-tree-dominator-opts -fno-tree-fre
  -fno-tree-pre -fno-ssa-phiopt)

# removes_call PASS BODY: the call to dead goes, but stays without PASS.
removes_call () {
  printf '%s\n' 'void dead (void), left (void), right (void);' 'int g, h;' \
    "void f (int *p, int x, int y) { $2 }" > test.c
  cc "${alone[@]}" -S test.c
  lacks 'call .dead' cat test.s
  cc "${alone[@]}" -S test.c "-fplugin-arg-wasmopt-disable=$1"
  has 'call .dead' cat test.s
}

test_threading_a_flag () {
  removes_call thread-jumps 'int flag;
    if (x) { left (); flag = 1; } else { right (); flag = 0; }
    if (flag) { if (!x) dead (); }'
}

test_threading_an_implied_range () {
  removes_call thread-jumps 'if (x > 10) { left (); if (x < 5) dead (); }'
}

test_threading_a_switch () {
  removes_call thread-jumps 'int state = 1;
    if (x) { left (); state = y ? 2 : 4; }
    switch (state)
      { case 1: right (); break; case 2: g = 1; break; case 3: dead (); break;
        case 4: h = 1; break; case 5: h = 2; }'
}

test_threading_a_load () {
  removes_call thread-jumps 'if (x) { left (); *p = 0; } else right ();
    if (*p) { if (x) dead (); }'
}

test_forwarding_a_store () {
  removes_call forward-loads 'g = 1; h = x; if (g != 1) dead ();'
}

test_forwarding_through_a_loop () {
  removes_call forward-loads 'p[0] = 7; do p[1] ^= x * y; while (x--);
    if (p[0] != 7) dead ();'
}

test_alias_sets_follow_the_flag () {
  printf '%s\n' 'void dead (void);' \
    'void f (int *p, float *q) { *p = 1; *q = 2; if (*p != 1) dead (); }' > test.c
  cc "${alone[@]}" -fstrict-aliasing -S test.c
  lacks 'call .dead' cat test.s
  cc "${alone[@]}" -fno-strict-aliasing -S test.c
  has 'call .dead' cat test.s
}

test_restrict_keeps_a_value () {
  printf '%s\n' 'void dead (void);' 'void f (int *R p, int *R q)' \
    '{ *p = 1; *q = 2; if (*p != 1) dead (); }' > test.c
  cc "${alone[@]}" -DR=restrict -S test.c
  lacks 'call .dead' cat test.s
  cc "${alone[@]}" -DR= -S test.c
  has 'call .dead' cat test.s
}

write_threadable () {
  cat > test.c <<'EOF'
void left (void), right (void), work (int, int, int, int, int, int);
void cheap (int x, int y)
{
  if (x) { left (); y = 0; }
  if (y) right ();
}
void costly (int x, int y)
{
  if (x) { left (); y = 0; }
  work (1, 2, 3, 4, 5, 6); /* </pre><script>alert (1)</script> */
  if (y) right ();
}
EOF
}

test_a_flag_that_guards_a_variable_brings_no_warning () {
  echo 'int g (void); void h (int);
    static int get (int *p) { if (g ()) { h (1); return -1; } *p = g (); h (3); return 0; }
    void a (void) { int x, r = get (&x); h (2); if (r >= 0) h (x); }
    void b (int k, int j) { int x; if (k && j) x = g (); h (1); if (!k) return; h (2); if (j) h (x); }
    void c (int k) { int x; switch (k) { case 1: x = g (); break; case 5: x = 7; }
      h (1); if (k == 1 || k == 5) h (x); }' > a.c
  cc -O2 -Wall -c a.c
  exits 0 maybe-uninitialized wasm32-wasi-gcc -O2 -Wall -fno-thread-jumps -c a.c
}

test_remarks_name_their_lines () {
  write_threadable
  exits 0 'test.c:5:.*optimized: threaded 1 edge' \
    wasm32-wasi-gcc "${alone[@]}" -c test.c -fopt-info
  exits 0 'test.c:11:.*missed: .*too much would be copied' \
    wasm32-wasi-gcc "${alone[@]}" -c test.c -fopt-info-missed
}

test_stats_and_time_report_name_the_passes () {
  write_threadable
  exits 0 '^wasmopt: thread-jumps +2 +1 ' \
    wasm32-wasi-gcc "${alone[@]}" -c test.c -fplugin-arg-wasmopt-stats
  has '^wasmopt: total [0-9.]+ s, peak [1-9][0-9]* bytes$' tail -n 1 messages
  exits 0 'thread-jumps' wasm32-wasi-gcc "${alone[@]}" -c test.c -ftime-report
}

test_bisection_stops_the_passes () {
  write_threadable
  exits 0 'bisect 3: skipped ' \
    wasm32-wasi-gcc -O2 -c test.c -fplugin-arg-wasmopt-bisect=2
  prints 2 grep -c ': ran ' messages
  wasm-validate test.o
}

test_bad_arguments_are_explained () {
  write_threadable
  exits 1 "no pass is called 'nonesuch'" \
    wasm32-wasi-gcc -c test.c -fplugin-arg-wasmopt-disable=fold,nonesuch
  exits 1 "without the pass 'lower-abi'" \
    wasm32-wasi-gcc -c test.c -fplugin-arg-wasmopt-disable=lower-abi
  exits 1 "needs a number of passes, not '-1'" \
    wasm32-wasi-gcc -c test.c -fplugin-arg-wasmopt-bisect=-1
}

test_dumps_read_back_and_change_nothing () {
  write_threadable
  cc "${alone[@]}" -c test.c -o plain.o
  cc "${alone[@]}" -c test.c -fplugin-arg-wasmopt-dump
  cmp plain.o test.o
  wasmopt verify test.c.cheap.*-thread-jumps.graph test.c.*.graph
  has '<path class=memory' cat test.c.cheap.html
  has 'call .right' cat test.c.cheap.html
}

test_page_keeps_source_and_names_as_text () {
  write_threadable
  echo 'int odd (void) __asm__ ("../<img src=x>"); int odd (void) { return 1; }' >> test.c
  cc -O1 -c test.c -fplugin-arg-wasmopt-dump
  has '&#60;script&#62;alert' cat test.c.costly.html
  lacks '<script>alert|<img' cat test.c.*.html
  has '<h1>../&#60;img src=x&#62;</h1>' cat test.c.*img*.html
}

write_graph () {
  printf '%s\n' 'wasmopt graph 1' 'function @f () -> i32 {' 'entry:' \
    "  %a: $1 = mul 6, 7" '  return %a' '}' > test.graph
}

test_opt_writes_what_verify_accepts () {
  write_graph i32
  prints '' wasmopt opt --lower test.graph -o out.graph
  has 'stage=frame' cat out.graph
  has 'return 42' cat out.graph
  prints '' wasmopt verify out.graph
  has 'mul 6, 7' wasmopt opt --disable=fold test.graph
}

test_opt_refuses_bad_input () {
  write_graph i64
  exits 1 'test.graph: function f, block entry, .*expected i32 as the result' \
    wasmopt opt test.graph -o out.graph
  [ ! -e out.graph ]
  exits 1 "no pass is called 'x'" wasmopt opt --passes=x test.graph
  sed -i 's/graph 1/graph 2/' test.graph
  exits 1 'test.graph:1:15: expected version 1, found 2' wasmopt verify test.graph
  exits 1 'absent.graph' wasmopt verify absent.graph
}
