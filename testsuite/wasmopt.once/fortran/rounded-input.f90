! ROUND= holds on input, although the machine only rounds to nearest.
program rounded
  implicit none
  character(44) :: texts(12) = [character(44) :: '0.1', '-0.1', '0.5', '-1024.000', &
    '1e39', '-1e5000', '1e-5000', '-0', '.000100e+4', '16777217', &
    '1.00000000000000000000000000000000000000001', '-.99999999999999999999999999999999999999999']
  character(7) :: modes(4) = [character(7) :: 'up', 'down', 'zero', 'nearest']
  real(4) :: single(4)
  real(8) :: double(4)
  real(16) :: quadruple(4)
  integer :: i, k

  do i = 1, size(texts)
    do k = 1, size(modes)
      read (texts(i), '(f44.0)', round=modes(k)) single(k)
      read (texts(i), *, round=modes(k)) double(k)
      read (texts(i), '(f44.0)', round=modes(k)) quadruple(k)
    end do
    print '(a / 4z9.8 / 4z17.16 / (2z33.32))', trim(texts(i)), single, double, quadruple
  end do
end
