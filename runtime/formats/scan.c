/* scanf's formats, with integers and text; and vsscanf.  As C asks, a field
   fails if only its start is a number, like "1e+" or "0x".  */

#include "runtime/formats/scan.h"

#include "runtime/rt/binary/flag.h"

static int
peek_byte (struct input *input)
{
  int c = __wasmopt_peek (input);
  return c || input->fetch ? c : EOF;
}

int
__wasmopt_peek_text (struct input *input, const struct field *field)
{
  int c = peek_byte (input);
  return c == EOF || field->letter == 'c'
                 || (field->letter == 's' ? !is_space (c)
                                          : field->set[c / 32] >> c % 32 & 1)
             ? c
             : EOF;
}

static bool
scan_text (struct input *input, const struct field *field)
{
  char *place = field->place;
  size_t length = 0;
  for (int c; (c = __wasmopt_peek_text (input, field)) != EOF;
       input->at++, length++)
    if (place)
      place[length] = (char) c;
  if (field->letter == 'c')
    return length == field->width;
  if (place && length)
    place[length] = 0;
  return length;
}

static bool
scan_integer (struct input *input, const struct field *field, unsigned base)
{
  uint64_t value = 0;
  if (field->letter == 'p' && __wasmopt_take (input, '('))
    {
      for (const char *rest = "nil)"; *rest; rest++)
        if (!__wasmopt_take (input, *rest))
          return false;
      input->accepted = input->at;
    }
  else
    {
      bool is_signed = field->letter == 'd' || field->letter == 'i';
      value = __wasmopt_read_integer (input, base, UINT64_MAX >> is_signed,
                                      is_signed);
    }
  if (input->accepted != input->at)
    return false;
  if (field->place)
    store_integer (field->place, field->size, value);
  return true;
}

static bool
scan_field (struct input *input, const struct field *field, bool takes_binary)
{
  int letter = field->letter, lower = to_lower (letter);
  if (letter == 'c' || letter == 's' || letter == '[')
    return field->allocates || field->size == LONG
               ? __wasmopt_scan_rare (input, field)
               : scan_text (input, field);
  input->accepted = input->at - 1;
  if (lower == 'a' || (lower >= 'e' && lower <= 'g'))
    return __wasmopt_scan_float (input, field);
  unsigned base = letter == 'd' || letter == 'u'  ? 10
                  : lower == 'x' || letter == 'p' ? 16
                  : letter == 'o'                 ? 8
                  : letter == 'b'                 ? PREFIXED_BINARY
                                                  : 0;
  if (letter == 'i' && takes_binary)
    base = ANY_PREFIX;
  return (base || letter == 'i') && scan_integer (input, field, base);
}

/* Read the set that follows a '[' at TEXT.  Return its end, or null.  */

static const char *
read_set (const char *text, uint32_t set[8])
{
  bool is_inverse = *text == '^';
  const unsigned char *first = (const unsigned char *) text + is_inverse;
  const unsigned char *next = first;
  for (unsigned i = 0; i < 8; i++)
    set[i] = 0;
  for (; *next != ']' || next == first; next++)
    {
      if (!*next)
        return NULL;
      bool is_range = *next == '-' && next != first && next[1] != ']'
                      && next[-1] <= next[1];
      for (unsigned c = next[-is_range]; c <= next[is_range]; c++)
        set[c / 32] |= 1U << c % 32;
    }
  for (unsigned i = 0; i < 8; i++)
    set[i] ^= -is_inverse;
  return (const char *) next + 1;
}

/* Read the field that follows a '%' at TEXT, and take its place from ALL the
   arguments or from the NEXT.  Return its end, or null.  */

static const char *
read_field (const char *text, struct field *field, va_list all, va_list *next)
{
  int position = read_position (&text);
  bool is_kept = true;
  for (; *text == '*' || *text == '\'' || *text == 'I'; text++)
    is_kept &= *text != '*';
  field->width = read_count (&text);
  field->allocates = *text == 'm';
  text += field->allocates;
  field->size = read_size (&text);
  int letter = field->letter = (unsigned char) *text++;
  if (letter == 'C' || letter == 'S')
    {
      field->size = LONG;
      field->letter = to_lower (letter);
    }
  if (!field->width)
    field->width = field->letter == 'c' ? 1 : SIZE_MAX;

  field->place = NULL;
  if (is_kept && !position && letter)
    field->place = va_arg (*next, void *);
  for (; is_kept && position; position--)
    field->place = va_arg (all, void *);
  return letter == '[' ? read_set (text, field->set) : letter ? text : NULL;
}

static int
scan_format (struct input *input, const char *format, va_list arguments,
             bool takes_binary)
{
  va_list next = arguments;
  int count = 0;
  while (*format)
    {
      int c = (unsigned char) *format++;
      bool is_literal = c != '%' || *format == '%';
      struct field field;
      if (c == '%')
        format = is_literal ? format + 1
                            : read_field (format, &field, arguments, &next);
      if (!format)
        break;

      input->limit = input->at - 1;
      if (is_literal ? is_space (c) || c == '%'
                     : field.letter != 'c' && field.letter != '['
                           && field.letter != 'n')
        __wasmopt_skip_space (input);
      if (is_space (c))
        continue;
      if (!is_literal && field.letter == 'n')
        {
          if (field.place)
            store_integer (field.place, field.size, input->at);
          continue;
        }

      int found = peek_byte (input);
      if (found == EOF)
        return count ? count : EOF;
      if (is_literal)
        {
          if (found != c)
            break;
          input->at++;
          continue;
        }
      input->limit = input->at + field.width;
      if (!scan_field (input, &field, takes_binary))
        break;
      count += field.place != NULL;
    }
  return count;
}

/* The flag is down meanwhile, as a stream's own functions may scan too, or
   never return.  */

int
__wasmopt_scan (struct input *input, const char *format, va_list arguments)
{
  bool takes_binary = __wasmopt_scans_binary;
  __wasmopt_scans_binary = false;
  int count = scan_format (input, format, arguments, takes_binary);
  __wasmopt_scans_binary = takes_binary;
  return count;
}

OFFERED int
vsscanf (const char *restrict text, const char *restrict format,
         va_list arguments)
{
  return __wasmopt_scan (&(struct input){ .text = text }, format, arguments);
}
