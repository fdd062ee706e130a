! The inquiries give the same, true answers when compiling and when running.
program inquiries
  use ieee_arithmetic, nearest_mode => ieee_nearest, has_mode => ieee_support_rounding
  implicit none
  type(ieee_round_type), parameter :: modes(*) = [ieee_up, nearest_mode, ieee_to_zero]
  logical, parameter :: known(*) = [ieee_support_flag(ieee_overflow), &
    ieee_support_flag(ieee_invalid, 1d0), ieee_support_halting(ieee_inexact), &
    has_mode(ieee_down), has_mode(modes(1), 2.0), has_mode(ieee_to_zero), &
    has_mode(nearest_mode), has_mode(x=1d0, round_value=modes(2))]
  integer, parameter :: double = ieee_selected_real_kind(12)
  type(ieee_round_type) :: mode
  logical :: found(8), raised
  real(double), volatile :: zero = 0

  found = [ieee_support_flag(ieee_overflow), &
    ieee_support_flag(ieee_invalid, 1d0), ieee_support_halting(ieee_inexact), &
    has_mode(ieee_down), has_mode(modes(1), 2.0), has_mode(ieee_to_zero), &
    has_mode(nearest_mode), has_mode(x=1d0, round_value=modes(2))]
  if (any(found(:6)) .or. .not. all(found(7:))) stop 1
  if (any(known .neqv. found) .or. double /= 8) stop 2
  if (ieee_support_standard() .or. ieee_support_standard(1.0)) stop 3
  if (ieee_support_underflow_control() .or. .not. ieee_support_nan()) stop 4
  call ieee_get_rounding_mode(mode)
  if (mode /= nearest_mode) stop 5
  if (ieee_class(1 / zero) /= ieee_positive_inf) stop 6
  call ieee_get_flag(ieee_divide_by_zero, raised)
  if (raised) stop 7
  if (ieee_class(ieee_value(1.0_16, ieee_signaling_nan)) /= ieee_signaling_nan) stop 8
end
