/* printf's formats, with integers and text.  Where C leaves a choice, it is
   glibc's.  */

#include "runtime/formats/print.h"

#include <errno.h>

/* From this length the engine copies sooner than a loop.  */
#define LONG_TEXT 32

void
__wasmopt_put (struct output *output, const char *text, size_t length)
{
  output->total += length;
  do
    {
      size_t part = length < output->room ? length : output->room;
      char *next = output->next;
      output->next += part;
      output->room -= part;
      length -= part;
      if (part >= LONG_TEXT)
        __builtin_memcpy (next, text, part);
      else
        for (size_t i = 0; i < part; i++)
          next[i] = text[i];
      text += part;
    }
  while (length && output->drain && output->drain (output));
}

void
__wasmopt_repeat (struct output *output, char character, int count)
{
  uint64_t word = (unsigned char) character * 0x0101010101010101U;
  for (; count > 0 && (output->room || output->drain); count -= sizeof word)
    __wasmopt_put (output, (const char *) &word,
                   count < (int) sizeof word ? count : (int) sizeof word);
  if (count > 0)
    output->total += count;
}

void
__wasmopt_begin_field (struct output *output,
                       const struct conversion *conversion, uint32_t prefix,
                       size_t length)
{
  size_t prefix_length = (prefix > 0) + (prefix > 0xff) + (prefix > 0xffff);
  length += prefix_length;
  int padding
      = conversion->flags & FLAG ('-') || length > (size_t) conversion->width
            ? 0
            : conversion->width - (int) length;
  bool has_zeros = conversion->flags & FLAG ('0');
  if (padding && !has_zeros)
    __wasmopt_repeat (output, ' ', padding);
  if (prefix)
    __wasmopt_put (output, (const char *) &prefix, prefix_length);
  if (padding && has_zeros)
    __wasmopt_repeat (output, '0', padding);
}

char *
__wasmopt_write_decimal (char *end, uint32_t value, int least)
{
  for (; least-- > 0 || value; value /= 10)
    *--end = (char) ('0' + value % 10);
  return end;
}

/* Read a width or a precision.  */

static int
read_measure (const char **text, int *from)
{
  *from = THE_FORMAT;
  if (**text != '*')
    return read_count (text);
  ++*text;
  *from = read_position (text);
  return 0;
}

const char *
__wasmopt_read_conversion (const char *text, struct conversion *conversion)
{
  *conversion = (struct conversion){ .precision = -1,
                                     .width_from = THE_FORMAT,
                                     .precision_from = THE_FORMAT };
  if (*text <= 'I')
    {
      conversion->value_from = read_position (&text);
      const unsigned flags = FLAG (' ') | FLAG ('#') | FLAG ('\'') | FLAG ('+')
                             | FLAG ('-') | FLAG ('0');
      for (;; text++)
        if ((unsigned) *text - ' ' < 32 && FLAG (*text) & flags)
          conversion->flags |= FLAG (*text);
        else if (*text != 'I')
          break;
      conversion->width = read_measure (&text, &conversion->width_from);
      if (conversion->width < 0)
        return NULL;
      if (*text == '.')
        {
          text++;
          conversion->precision
              = read_measure (&text, &conversion->precision_from);
          if (conversion->precision < 0)
            return NULL;
        }
    }
  conversion->size = read_size (&text);
  conversion->letter = (unsigned char) *text;
  if (*text == 'C' || *text == 'S')
    {
      conversion->size = LONG;
      conversion->letter = to_lower (*text);
    }
  return text + (*text != 0);
}

static void
print_text (struct output *output, struct conversion *conversion,
            const char *text, size_t length)
{
  conversion->flags &= ~FLAG ('0');
  __wasmopt_begin_field (output, conversion, 0, length);
  __wasmopt_put (output, text, length);
}

static void
print_string (struct output *output, struct conversion *conversion,
              const char *text)
{
  size_t most = conversion->precision, length = 0;
  if (!text)
    text = most < strlen ("(null)") ? "" : "(null)";
  if (conversion->precision < 0)
    length = strlen (text);
  else
    while (length < most && text[length])
      length++;
  print_text (output, conversion, text, length);
}

/* BITS are those of one digit, or 0 for decimal.  */

static void
print_integer (struct output *output, struct conversion *conversion,
               unsigned bits, va_list *arguments)
{
  int letter = conversion->letter, least = conversion->precision;
  enum size size = conversion->size;
  unsigned unused = size < PLAIN        ? 64 - (8 << size)
                    : size == LONG_LONG ? 0
                                        : 32;
  uint64_t value = (size == LONG_LONG ? va_arg (*arguments, uint64_t)
                                      : va_arg (*arguments, uint32_t))
                   << unused;
  uint32_t prefix = 0;
  if (letter == 'd' || letter == 'i')
    {
      prefix = sign_for (conversion, (int64_t) value < 0);
      value = prefix == '-' ? -value : value;
    }
  value >>= unused;
  bool is_alternative = conversion->flags & FLAG ('#');
  if (letter == 'p' && !value)
    {
      print_text (output, conversion, "(nil)", strlen ("(nil)"));
      return;
    }
  if (letter == 'p')
    prefix = hexadecimal_prefix (sign_for (conversion, false), letter);
  else if (is_alternative && value && (bits == 1 || bits == 4))
    prefix = '0' | letter << 8;

  char digits[64], *end = digits + sizeof digits, *first = end;
  for (; bits && value; value >>= bits)
    *--first = digit_for (value & ((1U << bits) - 1), letter);
  for (; value > UINT32_MAX; value /= 1000000000)
    first = __wasmopt_write_decimal (first, value % 1000000000, 9);
  first = __wasmopt_write_decimal (first, value, least < 0 && first == end);
  if (is_alternative && letter == 'o' && (first == end || *first != '0'))
    *--first = '0';

  int length = (int) (end - first);
  if (least >= 0)
    conversion->flags &= ~FLAG ('0');
  __wasmopt_begin_field (output, conversion, prefix,
                         least > length ? least : length);
  if (least > length)
    __wasmopt_repeat (output, '0', least - length);
  __wasmopt_put (output, first, length);
}

/* Return 0, or an error.  SOURCE is the conversion's text, of LENGTH bytes. */

static int
convert (struct output *output, struct conversion *conversion,
         va_list *arguments, const char *source, size_t length)
{
  int letter = conversion->letter, lower = to_lower (letter);
  if (letter == 'd' || letter == 'i' || letter == 'u' || lower == 'x'
      || letter == 'p' || letter == 'o' || lower == 'b')
    print_integer (output, conversion,
                   lower == 'x' || letter == 'p' ? 4
                   : letter == 'o'               ? 3
                                                 : lower == 'b',
                   arguments);
  else if (letter == 'm'
           || (conversion->size == LONG && (letter == 's' || letter == 'c')))
    return __wasmopt_print_rare (output, conversion, arguments) ? 0 : EILSEQ;
  else if (letter == 's')
    print_string (output, conversion, va_arg (*arguments, const char *));
  else if (letter == 'c')
    print_text (output, conversion, &(char){ (char) va_arg (*arguments, int) },
                1);
  else if (is_floating (conversion))
    __wasmopt_print_float (output, conversion, arguments);
  else
    {
      conversion->width = 0;
      if (!letter)
        return EINVAL;
      if (letter == 'n')
        store_integer (va_arg (*arguments, void *), conversion->size,
                       output->total);
      else
        __wasmopt_put (output, source, letter == '%' ? 1 : length);
    }
  return 0;
}

/* In WebAssembly a va_list is a pointer, and is copied as one.  */
struct arguments
{
  const char *format;
  va_list all, next, numbered;
};

/* Where to take the argument FROM.  */

static va_list *
find (struct arguments *arguments, int from)
{
  if (from == NEXT_ARGUMENT)
    return &arguments->next;
  arguments->numbered = arguments->all;
  __wasmopt_seek_argument (arguments->format, from, &arguments->numbered);
  return &arguments->numbered;
}

/* Print the conversion at *TEXT, and step over it.  Return 0, or an error.  */

static int
print_field (struct output *output, const char **text,
             struct arguments *arguments)
{
  struct conversion conversion;
  const char *source = *text;
  *text = __wasmopt_read_conversion (source + 1, &conversion);
  if (!*text)
    return EOVERFLOW;
  if (conversion.width_from != THE_FORMAT)
    {
      int width = va_arg (*find (arguments, conversion.width_from), int);
      if (width == INT_MIN)
        return EOVERFLOW;
      conversion.flags |= width < 0 ? FLAG ('-') : 0;
      conversion.width = width < 0 ? -width : width;
    }
  if (conversion.precision_from != THE_FORMAT)
    conversion.precision
        = va_arg (*find (arguments, conversion.precision_from), int);

  uint64_t start = output->total;
  int error
      = convert (output, &conversion, find (arguments, conversion.value_from),
                 source, *text - source);
  if (!error && output->total - start < (uint64_t) conversion.width)
    __wasmopt_repeat (output, ' ',
                      conversion.width - (int) (output->total - start));
  return error;
}

int
__wasmopt_print (struct output *output, const char *format, va_list list)
{
  struct arguments arguments = { .format = format, .all = list, .next = list };
  int error = 0;
  while (!error && *format)
    {
      const char *start = format;
      while (*format && *format != '%')
        format++;
      if (format != start)
        __wasmopt_put (output, start, format - start);
      else
        error = print_field (output, &format, &arguments);
      if (output->total > INT_MAX)
        error = EOVERFLOW;
    }
  if (!error)
    return (int) output->total;
  errno = error;
  return -1;
}
