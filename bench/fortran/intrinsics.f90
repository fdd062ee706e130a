! Whole arrays, and the intrinsics that libgfortran does for them.
subroutine kernel(check)
  implicit none
  real(8), intent(inout) :: check
  real(8), allocatable :: a(:, :), b(:, :), kept(:)
  integer :: n, i, round

  n = 160
  a = reshape([(mod(i * 7, 31) / 31d0, i = 1, n * n)], [n, n])
  do round = 1, 1200
    b = cshift(a, 1, 1) + cshift(a, -round, 2) - eoshift(transpose(a), 2, 0.5d0)
    if (mod(round, 4) == 0) b = matmul(a, b) / n
    where (b > 1) b = 1 / b
    kept = pack(b, b > 0.5d0)
    b = b + spread(sum(b, 2), 1, n) / n
    check = check + sum(kept) / n + maxval(b) + sum(minval(b, 1)) + norm2(b) &
      + dot_product(a(:, 3), b(5, :)) + sum(maxloc(a, 1, b > 0)) / n**2
  end do
end
