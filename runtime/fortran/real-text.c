#include "runtime/fortran/real-text.h"

#include "runtime/formats/print.h"

int
__wasmopt_real_text (char *text, size_t size, int letter, int precision, ...)
{
  struct output output = { .next = text, .room = size - 1 };
  struct conversion conversion = { .flags = FLAG ('+') | FLAG ('#'),
                                   .precision = precision,
                                   .size = PLAIN,
                                   .letter = letter };
  va_list value;
  va_start (value, precision);
  __wasmopt_print_float (&output, &conversion, &value);
  va_end (value);
  *output.next = 0;
  return (int) output.total;
}

int
__wasmopt_exponent_text (char *text, size_t size, int width, ...)
{
  va_list rest;
  va_start (rest, width);
  int exponent = va_arg (rest, int);
  va_end (rest);

  char digits[sizeof "2147483647"], *end = digits + sizeof digits;
  char *first = __wasmopt_write_decimal (end, __builtin_abs (exponent), 1);
  struct output output = { .next = text, .room = size - 1 };
  struct conversion conversion = { .flags = FLAG ('0'), .width = width };
  __wasmopt_begin_field (&output, &conversion, exponent < 0 ? '-' : '+',
                         end - first);
  __wasmopt_put (&output, first, end - first);
  *output.next = 0;
  return (int) output.total;
}
