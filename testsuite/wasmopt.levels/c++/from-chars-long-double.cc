/* from_chars and to_chars have long double's precision and range.  */
#include <cerrno>
#include <cfloat>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>

using std::chars_format;
const long double untouched = 42;

static void
reads (const std::string &text, chars_format format, long double expected,
       size_t left_over = 0, std::errc error = {})
{
  long double value = untouched;
  const char *end = text.data () + text.size ();
  errno = EDOM;
  auto result = std::from_chars (text.data (), end, value, format);
  if (result.ec != error || result.ptr != end - left_over || errno != EDOM
      || std::signbit (value) != std::signbit (expected)
      || (std::isnan (expected) ? !std::isnan (value) : value != expected))
    {
      printf ("%.60s gives %La\n", text.c_str (), value);
      exit (1);
    }
}

template <typename... Arguments>
static std::string
written (long double value, Arguments... arguments)
{
  static char text[6000];
  return { text, std::to_chars (text, text + sizeof text, value, arguments...).ptr };
}

int
main ()
{
  const auto general = chars_format::general, fixed = chars_format::fixed,
	     scientific = chars_format::scientific, hex = chars_format::hex;
  reads ("9007199254740993", general, 9007199254740993.0L);
  reads ("-0.1,", general, -0.1L, 1);
  reads ("1e400", general, 1e400L);
  reads ("1e-4940", scientific, 1e-4940L);
  reads ("-0", general, -0.0L);
  reads ("0e9999", general, 0);
  reads ("1.1e400", fixed, 1.1L, 4);
  reads ("1.1e+", general, 1.1L, 2);
  reads ("0x10", general, 0, 3);
  reads ("-1.0000000000000000000000000001p2000", hex,
	 -0x1.0000000000000000000000000001p2000L);
  reads ("a.8p", hex, 10.5, 1);
  reads ("-infinite", general, -INFINITY, 5);
  reads ("nan(x)", hex, NAN);
  reads ("1e5000", general, untouched, 0, std::errc::result_out_of_range);
  reads ("1e-5000", general, untouched, 0, std::errc::result_out_of_range);
  reads ("1p20000", hex, untouched, 0, std::errc::result_out_of_range);
  reads ("1.5", scientific, untouched, 3, std::errc::invalid_argument);
  reads ("+1", general, untouched, 2, std::errc::invalid_argument);
  reads ("", general, untouched, 0, std::errc::invalid_argument);

  for (long double value : { LDBL_MAX, -LDBL_MIN, LDBL_TRUE_MIN, 1 + LDBL_EPSILON,
			     1 / 3.0L, 1e40L / 7 })
    for (auto format : { general, fixed, scientific, hex })
      reads (written (value, format), format, value);

  puts (written (0.1L).c_str ());
  puts (written (1 / 3.0L).c_str ());
  puts (written (0.1L, fixed, 40).c_str ());
  puts (written (1e400L, scientific, 3).c_str ());
}
