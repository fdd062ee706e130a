! Threads share a loop, keep their own COMMON, and write whole records.
! { dg-options "-fopenmp" }
program team
  use omp_lib
  implicit none
  integer :: own, i, total, seen(0:3)
  common /private/ own
  !$omp threadprivate (/private/)
  integer(omp_nest_lock_kind) :: lock
  character(12) :: text
  real(8) :: halves

  total = 0
  halves = 0
  seen = 0
  call omp_init_nest_lock(lock)
  !$omp parallel num_threads(4) private(text)
  own = omp_get_thread_num()
  !$omp do reduction(+:total)
  do i = 1, 1000
    write (text, *) i
    total = total + len_trim(adjustl(text))
    !$omp atomic
    halves = halves + 0.5d0
  end do
  call omp_set_nest_lock(lock)
  seen(own) = seen(own) + 1
  call omp_unset_nest_lock(lock)
  print '(a, 1x, a)', 'whole', 'record'
  !$omp end parallel
  if (total /= 2893 .or. halves /= 500 .or. any(seen /= 1)) stop 1
end
