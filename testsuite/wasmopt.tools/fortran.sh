# shellcheck shell=bash
# wasm32-wasi-gfortran, alone and with C.

here=$(dirname "${BASH_SOURCE[0]}")

fc () { prints '' wasm32-wasi-gfortran -fplugin-arg-wasmopt-verify "$@"; }
lines () { printf '%s\n' "${@:2}" > "$1"; }

test_kinds_are_those_of_c () {
  lines sizes.c '#include <stddef.h>' '#include <stdint.h>' \
    'int sizes (void) { return 100 * sizeof (int_fast16_t)' \
    '  + 10 * sizeof (size_t) + sizeof (long); }'
  cat > main.f90 <<'END'
use iso_c_binding
use ieee_arithmetic
interface
  integer(c_int) function sizes() bind(c)
    import
  end
end interface
if (sizes() /= 100 * c_sizeof(0_c_int_fast16_t) + 10 * c_sizeof(0_c_size_t) &
    + c_sizeof(0_c_long)) stop 1
if (.not. ieee_is_nan(ieee_value(1.0, ieee_quiet_nan))) stop 2
end
END
  fc main.f90 sizes.c
  wasmopt run a.out
}

test_the_hosts_modules_are_refused () {
  lines m.f90 'module m' 'integer, parameter :: n = 3' end
  lines main.f90 'use m' "print '(i0)', n" end
  mkdir 'my modules'
  gfortran -J 'my modules' -c m.f90
  exits 1 "my modules/m.mod.*was not made for wasm32-wasi" \
    wasm32-wasi-gfortran -I 'my modules' main.f90
  [ ! -e a.out ]

  # Ours replaces it, though the contents are the same; and then it stays.
  fc -J 'my modules' -c m.f90
  touch -d 2001-01-01 'my modules/m.mod'
  fc -J 'my modules' -fsyntax-only m.f90
  prints 2001 date -r 'my modules/m.mod' +%Y
  has '^GFORTRAN module version' zcat 'my modules/m.mod'
  fc -I 'my modules' main.f90
  prints 3 wasmopt run a.out
}

test_nothing_of_the_hosts_is_searched () {
  lines a.F90 'use ieee_features' '#if !__wasm32__ || __SIZEOF_POINTER__ != 4' \
    '#error' '#endif' end
  wasm32-wasi-gfortran -M a.F90 > rule
  has 'wasmopt/fortran/finclude/ieee_features.mod' cat rule
  lacks 'x86|/usr/include' cat rule
  lines b.F90 '#include <gnu-versions.h>' end
  exits 1 'No such file' wasm32-wasi-gfortran -c b.F90
  lines c.f90 'use openacc' end
  exits 1 'Cannot open module file' wasm32-wasi-gfortran -c c.f90
}

test_it_says_what_is_missing () {
  mkdir bin
  cp "$WASMOPT_BUILD/bin/wasm32-wasi-gfortran" bin
  exits 1 'without the Fortran libraries.*gfortran-[0-9]+' \
    bin/wasm32-wasi-gfortran -c a.f90
}

test_old_habits () {
  cat > small.f <<'FIXED'
      SUBROUTINE LABEL(TEXT, N)
      CHARACTER*3 TEXT
      COMMON /WORK/ W(2) /START/ K
      W(2) = N + K
      WRITE (*, '(A, I3)') TEXT, K
      CALL LARGE(1, 2.0)
      END
FIXED
  cat > large.f <<'FIXED'
      SUBROUTINE LARGE
      COMMON /WORK/ W(5000) /NEXT/ M
      M = 6
      DO 10 I = 3, 5000
   10 W(I) = 1
      WRITE (*, '(F6.0, I2)') SUM(W), M
      END
FIXED
  lines data.f '      BLOCK DATA' '      COMMON /START/ K' '      DATA K /40/' '      END'
  program main.c 'void label_ (const char *, int *); label_ ("abcd", &(int){ 2 });'
  for flags in -O0 '-O2 -flto'; do
    # shellcheck disable=SC2086
    fc $flags -w -c small.f large.f data.f
    wasm32-wasi-ar rcs libold.a small.o large.o data.o
    cc -w main.c libold.a -lgfortran -lquadmath -lm
    prints $'abc 40\n 5040. 6' wasmopt run a.out
  done
}

test_block_data_may_declare_less_of_a_block () {
  lines main.f90 'common /a/ k(100) /z/ m(100)' 'k(3:99) = -1' 'm(2:) = k(2:) + 5' \
    'call show' "print '(3i3)', k(2), k(100), sum(m)" end
  lines data.f90 'block data' 'common /a/ k(2) /b/ l(2) /z/ m /y/ n' \
    'data k, l, m, n /1, 2, 3, 4, 0, 0/' end \
    'subroutine show' 'common /b/ l(2) /y/ n' "print '(3i3)', l, n" end
  for flags in -O0 '-O2 -flto'; do
    # shellcheck disable=SC2086
    fc $flags -w main.f90 data.f90
    prints $'  3  4  0\n  2  0400' wasmopt run a.out
  done
}

test_a_shared_library_brings_libgfortran () {
  fc -shared "$here/fortran-project/twice.f90" -o libtwice.so
  cc "$here/fortran-project/from-c.c" -L. -ltwice
  prints 42 wasmopt run a.out
}

test_the_example () {
  fc -O2 -c "$here/../../examples/fortran/solve.f90"
  cc -O2 "$here/../../examples/fortran/main.c" solve.o -lgfortran
  prints 'x = 2, y = 3, z = -1' wasmopt run a.out
}

test_descriptors_for_c_and_coarrays () {
  lines extent.c '#include <ISO_Fortran_binding.h>' \
    'int second (CFI_cdesc_t *a) { return *(int *) CFI_address (a, (CFI_index_t[]){ 1 }); }'
  lines main.f90 'interface' 'integer function second(a) bind(c)' 'integer a(:)' end \
    'end interface' 'integer :: a(5)[*] = [1, 2, 3, 4, 5]' \
    "print '(2i2)', second(a(::3)), num_images()" end
  cc -c extent.c
  fc -w -fcoarray=lib main.f90 extent.o -lcaf_single
  prints ' 4 1' wasmopt run a.out
}

test_an_error_has_a_message_and_a_trace () {
  cat > a.f90 <<'END'
subroutine put(a, i)
  integer :: a(3)
  a(i) = 1
end
integer :: a(3)
call put(a, 4 + command_argument_count())
end
END
  fc -g -fcheck=bounds a.f90
  exits 2 "runtime error: Index '4' .* above upper bound of 3" wasmopt run a.out
  has 'in put_ at a.f90:3' cat messages
  has 'in MAIN__ at a.f90:6' cat messages
  lacks _gfortran cat messages
  GFORTRAN_ERROR_BACKTRACE=0 exits 2 'At line 3 of file a.f90' wasmopt run a.out
  lacks put_ cat messages
}

test_commands_run () {
  lines a.f90 "call execute_command_line('echo one; exit 3', exitstat=i)" \
    "print '(i0)', i" end
  fc a.f90
  prints $'one\n3' wasmopt run --all-files a.out
}

test_large_common_blocks_cost_nothing () {
  lines a.f90 'real(8) a, b' 'common /zeros/ a(60000000) /sparse/ i, j, b(5000000), k' \
    'a(size(a)) = 1' "print '(2f3.0, 2i2)', a(size(a) - j), b(77), i, k" end \
    'block data' 'real(8) b' 'common /sparse/ i, j, b(5000000), k' \
    'data i, k /2, 3/' end
  (ulimit -d 300000; fc -c a.f90; fc a.o)
  [ "$(du -ck a.o a.out | tail -n 1 | cut -f 1)" -lt 1000 ]
  prints ' 1. 0. 2 3' wasmopt run a.out
}

test_only_the_transfers_in_use_are_linked () {
  lines hello.f90 "print *, 'hello', 1" end
  fc -O2 hello.f90
  prints ' hello           1' wasmopt run a.out
  lacks 'nml_|read_f|strtod|build_float_string|thread-spawn' wasm-objdump -x a.out

  # Each kind of item must bring what converts it, with no other to help.
  while IFS='|' read -r declaration statement expected; do
    lines a.f90 "$declaration" 'character(20) :: t = "&g x=2/", u = "2 2"' \
      "$statement" end
    fc a.f90
    has "$expected" wasmopt run a.out
  done <<'END'
complex :: x = (1, 2)|print *, x|2\.0
real(16) :: x = 2|print '(f4.1)', x|2\.0
real :: x(2) = 2|print *, x|2\.0
real :: x(2)|read (u, *) x; print *, int(x(2))|2
real :: x|read (u, '(f2.0)') x; print *, int(x)|2
real :: x; namelist /g/ x|read (t, g); write (*, g)|X= *2\.0
END
}

test_endfile_needs_no_read () {
  lines a.f90 "write (7, '(a)', advance='no') 'abc'" 'endfile 7' end
  fc a.f90
  wasmopt run a.out
  prints abc cat fort.7
}

test_matmul_uses_simd_if_the_program_may () {
  lines a.f90 'real(8) :: a(40, 40) = 1' 'a = matmul(a, a)' "print '(f4.0)', a(3, 9)" end
  fc -O2 a.f90
  prints ' 40.' wasmopt run a.out
  fc -O2 -mno-simd128 a.f90 -o plain
  prints ' 40.' wasmopt run plain
  wasm-validate --disable-simd plain
  has f64x2.mul wasm-objdump -d a.out
}

test_dwarf () {
  cat > a.f90 <<'END'
module mesh
  real(8), allocatable :: grid(:, :)
contains
  subroutine fill(a, n, title)
    real :: a(-2:n)
    character(*) :: title
    common /tally/ calls, total
    a = len(title) + total
  end
end
use mesh
real :: a(-2:3)
call fill(a, 3, 'abc')
end
END
  for flags in '-O2 -flto' '-O2 -gdwarf-5' -O0; do
    # shellcheck disable=SC2086
    fc -g $flags a.f90
    llvm-dwarfdump --verify --quiet a.out
    llvm-dwarfdump a.out | tr -s ' \t\n' ' ' > dump
    has DW_LANG_Fortran cat dump
  done
  for fact in 'DW_TAG_module DW_AT_name \("mesh"\)' DW_TAG_imported_module \
      'DW_AT_allocated \(DW_OP_push_object_address' DW_AT_main_subprogram \
      'DW_AT_lower_bound \(-2\) DW_AT_upper_bound \(3\)' \
      'DW_AT_lower_bound \(-2\) DW_AT_upper_bound \(0x' 'DW_AT_string_length' \
      'DW_TAG_common_block DW_AT_name \("tally"\)' \
      '"n"\)[^:]*"integer\(kind=4\)"\) DW_AT_location \(DW_OP_fbreg [^,]*, DW_OP_deref'; do
    has "$fact" cat dump
  done
}

check_project () {
  prints 42 wasmopt run "$1/from-c"
  prints 4 wasmopt run "$1/main"
}

test_autotools () {
  cp -R "$here"/fortran-project/. .
  autoreconf -i
  ./configure --host=wasm32-wasi
  has '^FCLIBS = .*-lgfortran' cat Makefile
  lacks '^FCLIBS = .*x86' cat Makefile
  make
  check_project .
}

test_cmake () {
  cmake -S "$here/fortran-project" -B . \
    --toolchain "$(wasm32-wasi-gcc -print-file-name=wasm32-wasi.cmake)"
  cmake --build .
  check_project .
}

test_meson () {
  meson setup . "$here/fortran-project" \
    --cross-file "$(wasm32-wasi-gcc -print-file-name=wasm32-wasi.ini)"
  meson compile
  check_project .
}

test_gcov_counts_lines () {
  lines a.f90 'integer, volatile :: n' 'n = 0' 'do i = 1, 5' 'n = n + i' 'end do' \
    'if (n == 0) then' 'print *, n' 'end if' 'end'
  gfortran --coverage a.f90 -o a
  ./a
  ./a
  gcov --stdout a.f90 > native
  rm a.gcda
  fc --coverage a.f90 -o a
  wasmopt run a
  wasmopt run a
  gcov a.f90
  diff native a.f90.gcov
  has '^ +#####: +7:' cat a.f90.gcov
}
