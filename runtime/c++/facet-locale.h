/* Makes libstdc++'s generic facets for wchar_t convert in their own locale,
   and not in whichever of libc's is in force.  */

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <locale>

/* While one of these lives, a facet's locale is in force, if it has one.  */
class __wasmopt_facet_locale
{
public:
  explicit __wasmopt_facet_locale (std::__c_locale handle)
      : previous (handle ? uselocale (reinterpret_cast<locale_t> (handle)) : 0)
  {
  }

  ~__wasmopt_facet_locale ()
  {
    if (previous)
      uselocale (previous);
  }

private:
  locale_t previous;
};

#define IN_CODECVT(call) (__wasmopt_facet_locale (_M_c_locale_codecvt), call)
#define IN_CTYPE(call) (__wasmopt_facet_locale (_M_c_locale_ctype), call)

#undef MB_CUR_MAX
#define MB_CUR_MAX IN_CODECVT (__ctype_get_mb_cur_max ())
#define mbrtowc(wide, text, size, state)                                      \
  IN_CODECVT (mbrtowc (wide, text, size, state))
#define wcrtomb(text, wide, state) IN_CODECVT (wcrtomb (text, wide, state))
#define btowc(byte) IN_CTYPE (btowc (byte))
#define wctob(wide) IN_CTYPE (wctob (wide))
