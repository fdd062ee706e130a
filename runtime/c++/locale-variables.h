/* std::locale ("") reads LANG and its kin itself.  This shows it the nearest
   locale that exists, as setlocale would choose.  */

#include <cstdlib>
#include <locale>

#include "runtime/posix/nearest-locale.h"

namespace std
{
inline char *
__wasmopt_locale_variable (const char *variable)
{
  char *name = getenv (variable);
  return name && *name ? const_cast<char *> (__wasmopt_nearest_locale (name))
                       : name;
}
}

#define getenv __wasmopt_locale_variable
