/* printf's %a, %e, %f and %g, exactly and by integer arithmetic alone.

   A number is cut at its binary point.  Dividing the whole part by a billion
   gives its digits from the right.  Multiplying the fraction by a billion
   gives its digits from the left, so only as many as are printed need be
   found.  */

#include "runtime/formats/natural.h"
#include "runtime/formats/print.h"

#define BILLION 1000000000

/* More digits than any number has after its point.  */
#define ENDLESS 20000

/* The number 0.TEXT times the base to the power POINT.  */
struct digits
{
  char *text;
  int count, point;
};

/* Put COUNT digits from FIRST on.  Those outside the text are zeros.  */

static void
put_digits (struct output *output, const struct digits *digits, int first,
            int count)
{
  while (count)
    {
      int part = first < 0               ? -first
                 : first < digits->count ? digits->count - first
                                         : count;
      part = part < count ? part : count;
      if (first >= 0 && first < digits->count)
        __wasmopt_put (output, digits->text + first, part);
      else
        __wasmopt_repeat (output, '0', part);
      if ((count -= part))
        first += part;
    }
}

/* Keep WANTED digits, rounding to even.  IS_MORE says that some digit beyond
   the text is not 0.  No zeros are left at the end.  */

static void
round_digits (struct digits *digits, int wanted, bool is_more)
{
  char *text = digits->text;
  int count = digits->count;
  while (count && text[count - 1] == '0')
    count--;
  if (count > wanted)
    {
      bool is_odd = wanted > 0 && text[wanted - 1] % 2;
      bool goes_up
          = wanted >= 0
            && text[wanted] + (is_more || count > wanted + 1 || is_odd) > '5';
      count = wanted < 0 ? 0 : wanted;
      while (count && text[count - 1] == (goes_up ? '9' : '0'))
        count--;
      if (goes_up && count)
        text[count - 1]++;
      else if (goes_up)
        {
          text[count++] = '1';
          digits->point++;
        }
    }
  digits->count = count;
}

/* Find the digits of NUMBER, which is not 0 and has FRACTION words after its
   point.  Round them to WANTED, counted from the point if IS_FIXED.  The whole
   part's go before DIGITS->text, and the others after.  */

static void
find_digits (struct digits *digits, struct natural number, int fraction,
             int wanted, bool is_fixed)
{
  char *end = digits->text, *first = end;
  struct natural whole = { number.words + fraction, number.count - fraction };
  while (whole.count > 1)
    first = __wasmopt_write_decimal (first, __wasmopt_divide (&whole, BILLION),
                                     9);
  if (whole.count > 0)
    {
      first = __wasmopt_write_decimal (first, *whole.words, 0);
      number.count = fraction;
    }
  int point = (int) (end - first);
  for (;;)
    {
      for (; number.count && !*number.words; number.words++)
        number.count--, fraction--;
      if (!number.count || end - first > wanted + (is_fixed ? point : 0))
        break;
      __wasmopt_multiply (&number, BILLION, 0);
      uint32_t next
          = number.count > fraction ? number.words[--number.count] : 0;
      bool is_leading = first == end;
      end += 9;
      char *start = __wasmopt_write_decimal (end, next, is_leading ? 0 : 9);
      if (is_leading)
        {
          point -= (int) (start - first);
          first = start;
        }
    }
  *digits = (struct digits){ first, (int) (end - first), point };
  round_digits (digits, wanted + (is_fixed ? point : 0), number.count);
}

/* The same for %a, which puts the leading bit alone in the first digit. NUMBER
   has PLACES digits after that, of which WANTED are kept.  */

static void
find_hexadecimal_digits (struct digits *digits, const struct natural *number,
                         int places, int wanted, int letter)
{
  wanted = wanted < places ? wanted : places;
  union float_bits rounded;
  __wasmopt_round_off (number, 4 * (places - wanted), false, &rounded);
  for (int i = 0; i <= wanted; i++)
    {
      unsigned place = wanted - i;
      unsigned digit = rounded.words[place / 8] >> place % 8 * 4 & 15;
      digits->text[i] = digit_for (digit, letter);
      digits->count = digit ? i + 1 : digits->count;
    }
}

/* Print DIGITS with PRECISION of them after the point, and then MARK and
   EXPONENT if MARK is not 0.  */

static void
print_digits (struct output *output, const struct conversion *conversion,
              uint32_t prefix, const struct digits *digits, int precision,
              int mark, int exponent)
{
  char suffix[8], *end = suffix + sizeof suffix, *first = end;
  if (mark)
    {
      first = __wasmopt_write_decimal (end, __builtin_abs (exponent),
                                       mark == 'P' ? 1 : 2);
      *--first = exponent < 0 ? '-' : '+';
      *--first = (char) (mark | (conversion->letter & ('a' - 'A')));
    }
  int point = mark ? 1 : digits->point, whole = point > 1 ? point : 1;
  bool has_point = precision || conversion->flags & FLAG ('#');
  __wasmopt_begin_field (output, conversion, prefix,
                         (size_t) precision + whole + has_point
                             + (end - first));
  put_digits (output, digits, point - whole, whole);
  __wasmopt_put (output, ".", has_point);
  put_digits (output, digits, point, precision);
  if (mark)
    __wasmopt_put (output, first, end - first);
}

/* Print NUMBER times 2 to the power EXPONENT, which has room to be shifted by
   that much.  TEXT has room for its digits on either side.  */

static void
print_decimal (struct output *output, const struct conversion *conversion,
               uint32_t sign, struct natural *number, int exponent, char *text)
{
  int style = to_lower (conversion->letter);
  int precision = conversion->precision < 0 ? 6 : conversion->precision;
  if (style == 'g' && precision)
    precision--;
  struct digits digits = { text, 0, 1 };
  if (number->count)
    {
      int fraction = exponent < 0 ? (31 - exponent) / 32 : 0;
      __wasmopt_shift_left (number, exponent + 32 * fraction);
      find_digits (&digits, *number, fraction,
                   (precision < ENDLESS ? precision : ENDLESS)
                       + (style != 'f'),
                   style == 'f');
    }
  exponent = digits.point - 1;
  if (style == 'g')
    {
      int shift = exponent >= -4 && exponent <= precision ? exponent : 0;
      style = shift == exponent ? 'f' : 'e';
      if (!(conversion->flags & FLAG ('#')))
        precision = digits.count - 1;
      if (__builtin_sub_overflow (precision, shift, &precision))
        precision = INT_MAX;
      precision = precision < 0 ? 0 : precision;
    }
  print_digits (output, conversion, sign, &digits, precision,
                style == 'e' ? 'E' : 0, exponent);
}

void
__wasmopt_print_float (struct output *output, struct conversion *conversion,
                       va_list *arguments)
{
  union float_bits bits;
  const struct float_format *format
      = conversion->size == LONG_LONG ? LONG_DOUBLE : DOUBLE;
  if (format == LONG_DOUBLE)
    bits.wide = va_arg (*arguments, long double);
  else
    bits.plain = va_arg (*arguments, double);
  uint32_t top = bits.words[format->top], unit = 1U << format->top_bits;
  uint32_t sign = sign_for (conversion, top >> 31);
  top &= INT32_MAX;
  bool is_finite = top < infinity_of (format);
  bits.words[format->top] = top % unit | (is_finite && top >= unit ? unit : 0);
  int exponent = (int) (top < unit ? 1 : top / unit) - format->bias;

  /* A fraction has a digit for each of its bits, and a word above them for the
     next nine digits.  */
  int span = is_finite ? __builtin_abs (exponent) + 160 : 128;
  uint32_t words[span / 32 + 1];
  char text[span + 64];
  struct natural number = { words, 0 };
  for (int i = 0; i <= format->top; i++)
    if ((words[i] = bits.words[i]))
      number.count = i + 1;

  int letter = conversion->letter, precision = conversion->precision;
  if (!is_finite)
    {
      conversion->flags &= ~FLAG ('0');
      __wasmopt_begin_field (output, conversion, sign, 3);
      __wasmopt_put (
          output, &"infnanINFNAN"[3 * !!number.count + 6 * (letter < 'a')], 3);
    }
  else if (to_lower (letter) == 'a')
    {
      struct digits digits = { text, 0, 1 };
      if (number.count)
        find_hexadecimal_digits (&digits, &number, fraction_bits (format) / 4,
                                 precision < 0 ? ENDLESS : precision, letter);
      if (precision < 0)
        precision = digits.count ? digits.count - 1 : 0;
      print_digits (output, conversion, hexadecimal_prefix (sign, letter),
                    &digits, precision, 'P', number.count ? exponent : 0);
    }
  else
    print_decimal (output, conversion, sign, &number,
                   exponent - fraction_bits (format),
                   text + 16 + (exponent > 0 ? exponent / 3 : 0));
}
