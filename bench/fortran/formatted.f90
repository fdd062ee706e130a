! Formatted and list-directed records, written to a file and read back.
subroutine kernel(check)
  implicit none
  real(8), intent(inout) :: check
  integer, parameter :: records = 150000
  character(8) :: tag
  real(8) :: x, y
  integer :: unit, i, n

  open (newunit=unit, file='records')
  do i = 1, records
    write (unit, '(a8, i10, f14.5, es24.15)') 'record', i, i / 7d0, 1d0 / i
    write (unit, *) i, sqrt(real(i, 8))
  end do
  rewind (unit)
  do i = 1, records
    read (unit, '(a8, i10, f14.5, es24.15)') tag, n, x, y
    check = check + n + x + y + len_trim(tag)
    read (unit, *) n, x
    check = check + n * x
  end do
  close (unit, status='delete')
end
