! A logical has one bit of precision, whatever its size.
! { dg-options "-fdefault-integer-8" }
program wide
  implicit none
  logical :: eight(37)
  logical(16) :: sixteen(37)
  logical(2) :: two(37)
  integer, volatile :: n = 37
  integer :: i

  eight = [(mod(i, 3) == 0, i = 1, n)]
  sixteen = .not. eight
  two = sixteen .neqv. [(i > 30, i = 1, n)]
  if (storage_size(eight) /= 64 .or. count(eight) /= 12) stop 1
  if (count(sixteen) /= 25 .or. count(two) /= 22) stop 2
  if (any(eight .eqv. sixteen) .or. .not. all(eight .or. sixteen)) stop 3
  if (transfer(eight(n - 1), 0_8) /= 1 .or. transfer(sixteen(n), 0_16) /= 1) stop 4
  if (sum(pack([(i, i = 1, n)], eight)) /= 234) stop 5
  if (findloc(sixteen, .false._16, 1, back=.true.) /= 36) stop 6
  if (.not. opposite(eight(n - 1), sixteen(n - 1))) stop 7
contains
  logical(16) function opposite(a, b)
    logical, value :: a
    logical(16), value :: b
    opposite = a .neqv. b
  end
end
