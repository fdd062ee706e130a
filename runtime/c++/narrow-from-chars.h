/* Renames libstdc++'s from_chars for long double, which reads only a double,
   so that from-chars.cc can take its place.  */

#include <charconv>

namespace std
{
from_chars_result from_chars (const char *, const char *, long double &,
                              chars_format) noexcept
    __asm__("__wasmopt_narrow_from_chars");
}
