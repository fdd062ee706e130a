/* std::locale has "C", "C.UTF-8" and "", whose facets keep to their own
   encoding whatever libc's locale is.  */

#include <cassert>
#include <cfloat>
#include <clocale>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <locale>
#include <sstream>
#include <stdexcept>

using converter = std::codecvt<wchar_t, char, std::mbstate_t>;

static bool
writes_utf8 (const converter &facet)
{
  const wchar_t euro[] = L"\u20ac", *from;
  char bytes[8], *to;
  std::mbstate_t state = {};
  return facet.out (state, euro, euro + 1, from, bytes, bytes + 8, to)
             == facet.ok
         && std::string (bytes, to) == "\342\202\254";
}

static bool
writes_utf8 (const std::locale &locale)
{
  return writes_utf8 (std::use_facet<converter> (locale));
}

static bool
is_refused (const char *name)
{
  try
    {
      std::locale locale (name);
      return false;
    }
  catch (const std::runtime_error &)
    {
      return true;
    }
}

static void
check_files (const std::locale &utf8)
{
  std::wstring text (5000, L'\U0001f600'), read;
  text += L"\u00e9a";
  std::wfstream file;
  file.imbue (utf8);
  file.open ("locales.txt", file.in | file.out | file.trunc);
  assert (std::remove ("locales.txt") == 0);
  assert (file << text << std::flush && file.tellp () == 4 * 5000 + 3);
  assert (file.seekg (0) >> read && read == text);
}

template <typename number>
static bool
reads (const char *text, number expected, bool fails)
{
  number value = 7;
  std::istringstream stream (text);
  stream.imbue (std::locale ("C.UTF-8"));
  return (stream >> value).fail () == fails && value == expected;
}

int
main ()
{
  std::locale utf8 ("C.UTF-8");
  assert (utf8.name () == "C.UTF-8" && writes_utf8 (utf8));
  assert (!writes_utf8 (std::locale ()) && MB_CUR_MAX == 1);
  assert (std::use_facet<converter> (utf8).max_length () >= 4);
  assert (std::use_facet<std::ctype<wchar_t> > (utf8).widen ('\351')
          == wchar_t (WEOF));
  assert (std::toupper (L'\u00e9', utf8) == L'\u00c9');
  assert (writes_utf8 (
      *new std::codecvt_byname<wchar_t, char, std::mbstate_t> ("C.utf8")));
  assert (is_refused ("no_SUCH.locale") && is_refused ("xx_XX.UTF-8"));
  check_files (utf8);

  assert (reads ("1.5", 1.5f, false) && reads ("0.1", 0.1L, false));
  assert (reads ("1e39", FLT_MAX, true) && reads ("-1e999", -DBL_MAX, true));
  assert (reads ("1e", 0.0, true) && reads ("1e99999", LDBL_MAX, true));

  /* A mixture has a name, which libc follows too.  */
  std::locale mixture (std::locale::classic (), utf8, std::locale::ctype);
  assert (writes_utf8 (std::locale (mixture.name ())));
  std::locale::global (mixture);
  assert (MB_CUR_MAX > 1 && strcmp (setlocale (LC_TIME, nullptr), "C") == 0);
  std::locale::global (std::locale::classic ());
  assert (MB_CUR_MAX == 1);

  setenv ("LC_ALL", "C.UTF-8", 1);
  assert (std::locale ("") == utf8);
  setenv ("LC_ALL", "POSIX", 1);
  assert (std::locale ("") == std::locale::classic ());
#ifdef __wasi__
  /* The nearest locale stands in for one that does not exist.  */
  setenv ("LC_ALL", "en_US.UTF-8", 1);
  assert (std::locale ("") == utf8 && is_refused ("en_US.UTF-8"));
  unsetenv ("LC_ALL");
  setenv ("LANG", "de_DE.ISO-8859-1", 1);
  setenv ("LC_CTYPE", "de_DE.UTF-8", 1);
  assert (std::locale ("") == mixture);
#endif
}
