/* strtod and its kin, correctly rounded for any text.

   The digits make a natural number.  If it and its power of ten are both exact
   as doubles, one operation rounds rightly.  Otherwise it is multiplied or
   divided by the power of five, exactly but for whether something remains.  */

#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <wchar.h>

#include "runtime/formats/input.h"
#include "runtime/formats/natural.h"

/* Enough hexadecimal digits for any format, and the bit that rounds it.  */
#define HEXADECIMAL_DIGITS 32

/* NUMBER times a power of two or ten, and a little more if IS_MORE.  */
struct value
{
  struct natural number;
  int64_t exponent;
  int digits;
  bool is_more;
};

/* Read digits with a point among them, and keep the MOST significant.  Return
   whether there were any.  The exponent counts digits.  */

static bool
read_digits (struct input *input, unsigned base, int most, struct value *value)
{
  size_t start = input->at;
  bool is_fraction = false;
  uint32_t part = 0, scale = 1;
  int digits = 0;
  int64_t exponent = 0;
  for (;; input->at++)
    {
      int c = peek_inline (input);
      unsigned digit = digit_value (c);
      if (digit >= base)
        {
          if (c != '.' || is_fraction)
            break;
          is_fraction = true;
        }
      else if (digits == most)
        {
          value->is_more |= digit != 0;
          exponent += !is_fraction;
        }
      else
        {
          if (scale >> 28)
            {
              __wasmopt_multiply (&value->number, scale, part);
              part = 0;
              scale = 1;
            }
          part = part * base + digit;
          scale *= base;
          digits += digits || digit;
          exponent -= is_fraction;
        }
    }
  __wasmopt_multiply (&value->number, scale, part);
  value->digits = digits;
  value->exponent = exponent;
  return input->at - start > is_fraction;
}

static int64_t
read_exponent (struct input *input)
{
  bool is_negative = __wasmopt_take_sign (input);
  int64_t exponent = 0;
  for (int c; is_digit (c = __wasmopt_peek (input));
       input->accepted = ++input->at)
    /* This outweighs any count of digits.  */
    if (!(exponent >> 40))
      exponent = exponent * 10 + (c - '0');
  return is_negative ? -exponent : exponent;
}

static bool
compute_directly (const struct value *value, const struct float_format *format,
                  union float_bits *result)
{
  const struct natural *number = &value->number;
  if (value->exponent < -format->exact_power
      || value->exponent > format->exact_power
      || bit_length (number) > fraction_bits (format) + 1)
    return false;
  double x = (double) (int64_t) (number->words[0]
                                 | (number->count > 1
                                        ? (uint64_t) number->words[1] << 32
                                        : 0));
  double power = 1, square = 10;
  for (int n = __builtin_abs ((int) value->exponent); n;
       n /= 2, square *= square)
    power *= n % 2 ? square : 1;
  x = value->exponent < 0 ? x / power : x * power;
  /* With more than twice a float's bits, rounding twice does no harm.  */
  if (format == FLOAT)
    result->narrow = (float) x;
  else
    result->plain = x;
  return true;
}

/* Make VALUE's exponent one of two, where it was one of ten.  */

static void
make_binary (struct value *value, const struct float_format *format)
{
  /* A number beyond these bounds overflows or vanishes, and still does if its
     power of two is far out.  0.302 is a little above log10 (2).  */
  int64_t magnitude = (value->exponent + value->digits) * 1000;
  if (magnitude > (format->bias + 8) * 302
      || magnitude < (format->bias + fraction_bits (format) + 8) * -302)
    {
      value->exponent = magnitude > 0 ? INT_MAX : INT_MIN;
      return;
    }
  struct natural *number = &value->number;
  int fives = __builtin_abs ((int) value->exponent);
  bool divides = value->exponent < 0;
  /* The quotient must reach below the last bit that is kept.  7 / 3 is a
     little above log2 (5).  */
  int shift = fives * 7 / 3 + fraction_bits (format) + 4 - bit_length (number);
  if (divides && shift > 0)
    {
      __wasmopt_shift_left (number, shift);
      value->exponent -= shift;
    }
  while (fives)
    {
      uint32_t power = 1220703125;
      if (fives >= 13)
        fives -= 13;
      else
        for (power = 1; fives; fives--)
          power *= 5;
      if (divides)
        value->is_more |= __wasmopt_divide (number, power) != 0;
      else
        __wasmopt_multiply (number, power, 0);
    }
}

static void
encode (const struct value *value, const struct float_format *format,
        union float_bits *result)
{
  int length = bit_length (&value->number), bits = fraction_bits (format);
  /* One less than the exponent's field, since the leading bit adds to that. */
  int64_t field = value->exponent + length + format->bias - 2;
  int lost = field >= 0 ? 0 : field < -bits - 3 ? bits + 3 : (int) -field;
  bool is_inexact = __wasmopt_round_off (
      &value->number, length - 1 - bits + lost, value->is_more, result);
  uint32_t *top = &result->words[format->top];
  if (field >= 2 * format->bias
      || (*top += lost ? 0 : (uint32_t) field << format->top_bits)
             >= infinity_of (format))
    {
      *result = (union float_bits){ 0 };
      *top = infinity_of (format);
      errno = ERANGE;
    }
  else if (is_inexact && !(*top >> format->top_bits))
    errno = ERANGE;
}

static void
read_finite (struct input *input, const struct float_format *format,
             union float_bits *result)
{
  bool has_zero = __wasmopt_take (input, '0');
  if (has_zero)
    input->accepted = input->at;
  bool is_hexadecimal = has_zero && __wasmopt_take (input, 'x');

  /* A word holds more than nine digits.  */
  uint32_t words[format->digits / 9 + 8];
  struct value value = { .number = { words, 0 } };
  if (!read_digits (input, is_hexadecimal ? 16 : 10,
                    is_hexadecimal ? HEXADECIMAL_DIGITS : format->digits,
                    &value)
      && (is_hexadecimal || !has_zero))
    return;
  input->accepted = input->at;
  value.exponent *= is_hexadecimal ? 4 : 1;
  if (__wasmopt_take (input, is_hexadecimal ? 'p' : 'e'))
    value.exponent += read_exponent (input);

  if (!value.number.count
      || (!is_hexadecimal && compute_directly (&value, format, result)))
    return;
  if (!is_hexadecimal)
    make_binary (&value, format);
  encode (&value, format, result);
}

static bool
accept_word (struct input *input, const char *word)
{
  for (; *word; word++)
    if (!__wasmopt_take (input, *word))
      return false;
  input->accepted = input->at;
  return true;
}

void
__wasmopt_read_float (struct input *input, const struct float_format *format,
                      union float_bits *result)
{
  *result = (union float_bits){ 0 };
  uint32_t *top = &result->words[format->top];
  size_t before = input->accepted;
  bool is_negative = __wasmopt_take_sign (input);
  int c = to_lower (__wasmopt_peek (input));
  if (c != 'i' && c != 'n')
    read_finite (input, format, result);
  else if (accept_word (input, c == 'i' ? "inf" : "nan"))
    {
      *top = infinity_of (format) | (c == 'n') << (format->top_bits - 1);
      if (c == 'i')
        accept_word (input, "inity");
      else if (__wasmopt_take (input, '('))
        {
          while (digit_value (c = __wasmopt_peek (input)) < 36 || c == '_')
            input->at++;
          accept_word (input, ")");
        }
    }
  *top |= (uint32_t) (is_negative && input->accepted != before) << 31;
}

static void
read_string (const char *text, char **end, const struct float_format *format,
             union float_bits *result)
{
  struct input input = { .text = text, .limit = SIZE_MAX };
  __wasmopt_skip_space (&input);
  __wasmopt_read_float (&input, format, result);
  if (end)
    *end = (char *) text + input.accepted;
}

static void
read_wide (const wchar_t *text, wchar_t **end,
           const struct float_format *format, union float_bits *result)
{
  struct input input = wide_input (text);
  __wasmopt_read_float (&input, format, result);
  if (end)
    *end = (wchar_t *) text + input.accepted;
}

/* Every locale writes numbers alike.  */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define READER(type, member, format, read, character, name, ...)              \
  OFFERED type name (const character *restrict text,                          \
                     character **restrict end, ##__VA_ARGS__)                 \
  {                                                                           \
    union float_bits result;                                                  \
    read (text, end, format, &result);                                        \
    return result.member;                                                     \
  }
/* NOLINTEND(bugprone-macro-parentheses) */
#define READERS(type, member, format, suffix)                                 \
  READER (type, member, format, read_string, char, strto##suffix)             \
  READER (type, member, format, read_string, char, strto##suffix##_l,         \
          __attribute__ ((unused)) locale_t locale)                           \
  READER (type, member, format, read_wide, wchar_t, wcsto##suffix)

READERS (float, narrow, FLOAT, f)
READERS (double, plain, DOUBLE, d)
READERS (long double, wide, LONG_DOUBLE, ld)
