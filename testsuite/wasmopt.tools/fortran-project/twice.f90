module doubling
  implicit none
  integer, parameter :: factor = 2
end module

subroutine print_twice(n)
  use doubling
  integer, intent(in) :: n
  print '(i0)', factor * n
end subroutine
