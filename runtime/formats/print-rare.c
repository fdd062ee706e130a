/* What few formats ask of printf: wide text, %m, and numbered arguments.  */

#include <errno.h>
#include <wchar.h>

#include "runtime/formats/print.h"

/* Put as much of TEXT as fits in MOST bytes, unless OUTPUT is null.  Return
   the count of bytes, or -1 for a character that has none.  */

static size_t
put_wide (struct output *output, const wchar_t *text, size_t most)
{
  size_t total = 0;
  for (; total < most && *text; text++)
    {
      char bytes[MB_LEN_MAX];
      size_t length = wcrtomb (bytes, *text, &(mbstate_t){ 0 });
      if (length == (size_t) -1)
        return length;
      if (length > most - total)
        break;
      if (output)
        __wasmopt_put (output, bytes, length);
      total += length;
    }
  return total;
}

bool
__wasmopt_print_rare (struct output *output, struct conversion *conversion,
                      va_list *arguments)
{
  size_t most
      = conversion->precision < 0 ? SIZE_MAX : (size_t) conversion->precision;
  char bytes[MB_LEN_MAX];
  const char *narrow = bytes;
  const wchar_t *wide = NULL;
  size_t length;
  if (conversion->letter == 'm')
    length = strnlen (narrow = strerror (errno), most);
  else if (conversion->letter == 'c')
    length = wcrtomb (bytes, va_arg (*arguments, wint_t), &(mbstate_t){ 0 });
  else if ((wide = va_arg (*arguments, const wchar_t *)))
    length = put_wide (NULL, wide, most);
  else
    length = strlen (narrow = most < strlen ("(null)") ? "" : "(null)");
  if (length == (size_t) -1)
    return false;
  conversion->flags &= ~FLAG ('0');
  __wasmopt_begin_field (output, conversion, 0, length);
  if (wide)
    put_wide (output, wide, length);
  else
    __wasmopt_put (output, narrow, length);
  return true;
}

/* An argument that the format does not mention is taken for a word.  */
enum slot
{
  WORD,
  TWO_WORDS,
  FOUR_WORDS
};

static enum slot
slot_for (const struct conversion *conversion)
{
  bool is_long = conversion->size == LONG_LONG;
  if (is_floating (conversion))
    return is_long ? FOUR_WORDS : TWO_WORDS;
  return is_long && !strchr ("cns", conversion->letter) ? TWO_WORDS : WORD;
}

void
__wasmopt_seek_argument (const char *format, int position, va_list *arguments)
{
  unsigned char slots[position];
  memset (slots, WORD, position);
  struct conversion conversion;
  while ((format = strchr (format, '%'))
         && (format = __wasmopt_read_conversion (format + 1, &conversion)))
    if (conversion.value_from < position)
      slots[conversion.value_from] = slot_for (&conversion);
  for (int i = 1; i < position; i++)
    switch (slots[i])
      {
      /* NOLINTNEXTLINE(bugprone-branch-clone) */
      case FOUR_WORDS:
        va_arg (*arguments, long double);
        break;
      case TWO_WORDS:
        va_arg (*arguments, uint64_t);
        break;
      default:
        va_arg (*arguments, uint32_t);
      }
}
