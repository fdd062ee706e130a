/* The members of std::ctype<char> that libstdc++ leaves to each system.  Its
   generic ones have no classic_table, which programs copy to make their own.
 */

#include <locale>

namespace
{

using base = std::ctype_base;

constexpr bool
within (int code, int first, int last)
{
  return code >= first && code <= last;
}

constexpr base::mask
classes_of (int code)
{
  if (code > 0x7f)
    return 0;
  base::mask spacing = code == ' ' || code == '\t' ? base::space | base::blank
                       : within (code, '\n', '\r') ? base::space
                                                   : 0;
  if (code < ' ' || code == 0x7f)
    return base::cntrl | spacing;
  base::mask hexadecimal = within (code | 0x20, 'a', 'f') ? base::xdigit : 0;
  return base::print
         | (code == ' '               ? spacing
            : within (code, '0', '9') ? base::digit | base::xdigit
            : within (code, 'A', 'Z') ? base::alpha | base::upper | hexadecimal
            : within (code, 'a', 'z') ? base::alpha | base::lower | hexadecimal
                                      : base::punct);
}

struct class_table
{
  base::mask classes[std::ctype<char>::table_size] = {};

  constexpr class_table ()
  {
    int code = 0;
    for (base::mask &entry : classes)
      entry = classes_of (code++);
  }
};

constexpr class_table ascii;

} // namespace

const base::mask *
std::ctype<char>::classic_table () noexcept
{
  return ascii.classes;
}

std::ctype<char>::ctype (const mask *table, bool owns_table, size_t references)
    : facet (references), _M_c_locale_ctype (), _M_del (table && owns_table),
      _M_toupper (), _M_tolower (), _M_table (table ? table : ascii.classes),
      _M_widen_ok (), _M_widen (), _M_narrow (), _M_narrow_ok ()
{
}

/* There is only the "C" locale.  */
std::ctype<char>::ctype (__c_locale, const mask *table, bool owns_table,
                         size_t references)
    : ctype (table, owns_table, references)
{
}

char
std::ctype<char>::do_toupper (char letter) const
{
  return within (letter, 'a', 'z') ? char (letter - 'a' + 'A') : letter;
}

char
std::ctype<char>::do_tolower (char letter) const
{
  return within (letter, 'A', 'Z') ? char (letter - 'A' + 'a') : letter;
}

const char *
std::ctype<char>::do_toupper (char *next, const char *end) const
{
  for (; next != end; next++)
    *next = ctype::do_toupper (*next);
  return end;
}

const char *
std::ctype<char>::do_tolower (char *next, const char *end) const
{
  for (; next != end; next++)
    *next = ctype::do_tolower (*next);
  return end;
}
