/* scanf's floating-point numbers.  */

#include "runtime/formats/scan.h"

bool
__wasmopt_scan_float (struct input *input, const struct field *field)
{
  const struct float_format *format = field->size == LONG_LONG ? LONG_DOUBLE
                                      : field->size == LONG    ? DOUBLE
                                                               : FLOAT;
  union float_bits value;
  __wasmopt_read_float (input, format, &value);
  if (input->accepted != input->at)
    return false;
  for (int i = 0; field->place && i <= format->top; i++)
    memcpy ((uint32_t *) field->place + i, &value.words[i], sizeof (uint32_t));
  return true;
}
