# shellcheck shell=bash
# Only GCC's Fortran front end makes booleans that are wider than a word.

test_a_boolean_of_eight_bytes () {
  cat > flip.f90 <<'END'
function flip (flags, by, n) result (first) bind (c)
  logical(8) :: flags(*), by, first
  integer :: n
  flags(1:n) = flags(1:n) .neqv. by
  first = .not. flags(1)
end function
END
  program main.c 'long long flip (long long *, long long *, int *);
    long long flags[3] = { 1, 0, 1 }, by = 1;
    int n = 2;
    long long first = flip (flags, &by, &n);
    printf ("%lld %lld %lld %lld", first, flags[0], flags[1], flags[2]);'
  for level in -O0 -O2; do
    cc $level -w flip.f90 main.c
    prints '1 0 1 1' wasmopt run a.out
  done
}
