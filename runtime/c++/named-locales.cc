/* The tie between std::locale and libc's locales.  libstdc++'s generic one
   knows only "C".

   A __c_locale is a locale_t.  The classic locale's is null, and so its facets
   follow whichever of libc's is in force.  */

#include <cstdlib>
#include <cstring>
#include <limits>
#include <locale>

void
std::locale::facet::_S_create_c_locale (__c_locale &made, const char *name,
                                        __c_locale)
{
  made = nullptr;
  if (strcmp (name, "C") == 0)
    return;
  made = reinterpret_cast<__c_locale> (newlocale (LC_ALL_MASK, name, nullptr));
  if (!made)
    __throw_runtime_error ("std::locale: the only locales are C and C.UTF-8");
}

/* libc's objects never change, and last for ever.  */

void
std::locale::facet::_S_destroy_c_locale (__c_locale &handle)
{
  handle = nullptr;
}

std::__c_locale
std::locale::facet::_S_clone_c_locale (__c_locale &handle) noexcept
{
  return handle;
}

/* This serves facets of money, which are alike in both locales.  */
std::__c_locale
std::locale::facet::_S_lc_ctype_c_locale (__c_locale handle, const char *)
{
  return handle;
}

namespace
{

/* In the order of LC_CTYPE and its kin.  */
const char *const category_names[]
    = { "LC_CTYPE",   "LC_NUMERIC",  "LC_TIME",
        "LC_COLLATE", "LC_MONETARY", "LC_MESSAGES" };

/* The last stage of num_get.  Numbers too are alike in both locales.  */
template <typename number, number (*parse) (const char *, char **)>
void
read_number (const char *text, number &value, std::ios_base::iostate &state)
{
  constexpr number largest = std::numeric_limits<number>::max ();
  char *end;
  value = parse (text, &end);
  if (end == text || *end)
    value = 0;
  else if (value > largest || value < -largest)
    value = value > 0 ? largest : -largest;
  else
    return;
  state = std::ios_base::failbit;
}

} // namespace

const char *const *const std::locale::_S_categories = category_names;

template <>
void
std::__convert_to_v (const char *text, float &value, ios_base::iostate &state,
                     const __c_locale &) noexcept
{
  read_number<float, strtof> (text, value, state);
}

template <>
void
std::__convert_to_v (const char *text, double &value, ios_base::iostate &state,
                     const __c_locale &) noexcept
{
  read_number<double, strtod> (text, value, state);
}

template <>
void
std::__convert_to_v (const char *text, long double &value,
                     ios_base::iostate &state, const __c_locale &) noexcept
{
  read_number<long double, strtold> (text, value, state);
}
