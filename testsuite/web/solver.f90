! A Fortran library, which JavaScript calls through bind(c).
module solver
  use iso_c_binding
  implicit none

  type, bind(c) :: interval
    real(c_double) :: low, high
  end type

  type, bind(c) :: unknown
    character(kind=c_char) :: name(4)
  end type

  abstract interface
    real(c_double) function curve(x) bind(c)
      import
      real(c_double), intent(in) :: x
    end function
  end interface

contains

  ! Replace B by the X for which A X = B.
  subroutine solve(n, a, b, is_singular) bind(c)
    integer(c_int), intent(in) :: n
    real(c_double), intent(in) :: a(n, n)
    real(c_double), intent(inout) :: b(n)
    logical(c_bool), intent(out) :: is_singular
    real(c_double) :: rows(n, n + 1)
    integer :: i, k, pivot
    rows = reshape([a, b], shape(rows))
    do k = 1, n
      pivot = k - 1 + maxloc(abs(rows(k:, k)), 1)
      is_singular = rows(pivot, k) == 0
      if (is_singular) return
      if (pivot /= k) rows([k, pivot], :) = rows([pivot, k], :)
      rows(k, :) = rows(k, :) / rows(k, k)
      do i = 1, n
        if (i /= k) rows(i, :) = rows(i, :) - rows(i, k) * rows(k, :)
      end do
    end do
    b = rows(:, n + 1)
  end subroutine

  real(c_double) function rise(f, span) bind(c, name="riseOf")
    procedure(curve) :: f
    type(interval), value :: span
    rise = f(span%high) - f(span%low)
  end function

  subroutine greet(name, size) bind(c)
    character(kind=c_char), intent(in) :: name(*)
    integer(c_int), value :: size
    print '(*(a))', 'Hello, ', name(:size)
  end subroutine

  real(c_float) function total(corners) bind(c)
    real(c_float), intent(in) :: corners(2, 2)
    total = sum(corners)
  end function

  subroutine prime(x) bind(c)
    type(unknown), intent(inout) :: x
    x%name(2) = "'"
  end subroutine

  subroutine not_for_c()
  end subroutine
end module
