/* std::from_chars for long double.  libstdc++'s own either reads a double, or,
   through strtold, refuses subnormals and without exceptions long numbers.  */

#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>

std::from_chars_result
std::from_chars (const char *first, const char *last, long double &value,
                 chars_format format) noexcept
{
  /* Where the number ends does not depend on its type.  */
  double narrow = 0;
  from_chars_result extent = from_chars (first, last, narrow, format);
  if (extent.ec == errc::invalid_argument)
    return extent;
  if (!isfinite (narrow))
    {
      value = narrow;
      return extent;
    }

  bool is_negative = *first == '-';
  const char *digits = first + is_negative;
  size_t length = extent.ptr - digits;
  int saved_errno = errno;
  char *text = static_cast<char *> (calloc (length + sizeof "0x", 1));
  errc error = errc::not_enough_memory;
  if (text)
    {
      memcpy (stpcpy (text, format == chars_format::hex ? "0x" : ""), digits,
              length);
      errno = 0;
      long double wide = strtold (text, nullptr);
      bool fits = errno != ERANGE || (wide != 0 && isfinite (wide));
      if (fits)
        value = is_negative ? -wide : wide;
      error = fits ? errc () : errc::result_out_of_range;
    }
  free (text);
  errno = saved_errno;
  return { extent.ptr, error };
}
