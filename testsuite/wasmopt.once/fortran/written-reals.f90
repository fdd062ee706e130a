! Each edit descriptor for reals, with exponents of each sign and width.
real(8), parameter :: values(*) = [0d0, 9.9995d0, -2.5d-7, 1.25d103, tiny(1d0)]
character(9) :: zero
! Versions of gfortran differ on whether this has an exponent.
write (zero, '(es0.2)') values(1)
if (zero /= '0.00' .and. zero /= '0.00E+0') error stop zero
do i = 1, size(values)
  print '(e12.4, es18.3e6, e12.3e1, en14.2, g13.4, f9.0, f9.3)', &
    spread(values(i), 1, 7)
  if (i > 1) print '(es0.2)', values(i)
  print '(ru, es12.2, rz, es12.2)', values(i), values(i)
  print *, values(i)
end do
end
