! Bessel functions of real(16) agree with the compiler's correctly rounded ones.
program bessel
  implicit none
  integer, parameter :: orders(*) = [0, 1, 2, 7, 43, 60, 400]
  real(16), parameter :: places(*) = [1e-9_16, 0.75_16, 2.4048_16, 7.0_16, 25.5_16, &
    43.999_16, 44.0_16, 59.5_16, 1234.5_16, 1e13_16, 3e40_16]
  integer :: i, k
  real(16), parameter :: first(*) = [((bessel_jn(orders(i), places(k)), i = 1, 6), k = 1, 11)]
  real(16), parameter :: second(*) = [((bessel_yn(orders(i), places(k)), i = 1, 6), k = 1, 11)]
  real(16), volatile :: x

  do k = 1, size(places)
    x = places(k)
    do i = 1, 6
      call check(bessel_jn(orders(i), x), first(6 * k - 6 + i))
      call check(bessel_yn(orders(i), x), second(6 * k - 6 + i))
    end do
    call check(bessel_j0(-x), first(6 * k - 5))
    call check(bessel_j1(-x), -first(6 * k - 4))
    call check(bessel_y0(x), second(6 * k - 5))
    call check(bessel_y1(x), second(6 * k - 4))
  end do
  x = 25.5_16
  call check(bessel_jn(orders(7), x), bessel_jn(orders(7), 25.5_16))
  if (any(abs(bessel_jn(0, 2, x) - first(25:27)) > 1e-32_16)) stop 2
  if (bessel_jn(huge(1), x) /= 0 .or. bessel_yn(huge(1), x) > -huge(x)) stop 3
contains
  subroutine check(found, exact)
    real(16), intent(in) :: found, exact
    if (abs(found - exact) <= merge(8, 1, x > 1e14_16) * spacing(exact)) return
    print *, x, i, found, exact
    stop 1
  end
end
