! The front end calls the atomic builtins with types that are not theirs.
! { dg-options "-fcoarray=single" }
program atomics
  use iso_fortran_env
  implicit none
  integer(atomic_int_kind) :: counter[*], old, now
  logical(atomic_logical_kind) :: flag[*], seen

  call atomic_define(counter, -5)
  call atomic_add(counter, 2)
  call atomic_fetch_and(counter, 14, old)
  call atomic_ref(now, counter)
  if (old /= -3 .or. now /= 12) stop 1
  call atomic_or(counter, 1)
  call atomic_fetch_xor(counter, -1, old)
  if (old /= 13 .or. counter /= -14) stop 2
  call atomic_cas(counter, old, 0, 7)
  if (old /= -14 .or. counter /= -14) stop 3
  call atomic_cas(counter, old, -14, 7)
  if (old /= -14 .or. counter /= 7) stop 4

  call atomic_define(flag, .false.)
  call atomic_cas(flag, seen, .false., .true.)
  if (seen) stop 5
  call atomic_ref(seen, flag)
  if (.not. seen) stop 6
  sync memory
end
