! Solve A X = B by Gaussian elimination, leaving X in B.  Return whether A was
! regular.  main.c calls this.
logical(c_bool) function solve(n, a, b) bind(c)
  use iso_c_binding
  implicit none
  integer(c_int), value :: n
  real(c_double), intent(inout) :: a(n, n), b(n)
  integer :: k, pivot, i

  solve = .false.
  do k = 1, n
    pivot = k - 1 + maxloc(abs(a(k:, k)), 1)
    if (a(pivot, k) == 0) return
    if (pivot /= k) then
      a([k, pivot], :) = a([pivot, k], :)
      b([k, pivot]) = b([pivot, k])
    end if
    do i = k + 1, n
      b(i) = b(i) - a(i, k) / a(k, k) * b(k)
      a(i, :) = a(i, :) - a(i, k) / a(k, k) * a(k, :)
    end do
  end do
  do k = n, 1, -1
    b(k) = (b(k) - dot_product(a(k, k + 1:), b(k + 1:))) / a(k, k)
  end do
  solve = .true.
end function
