/* The parts of scanf.  */

#ifndef WASMOPT_RUNTIME_FORMATS_SCAN_H
#define WASMOPT_RUNTIME_FORMATS_SCAN_H

#include <stdarg.h>

#include "runtime/formats/input.h"

struct field
{
  /* Where the value goes, or null.  */
  void *place;
  size_t width;
  enum size size;
  int letter;
  bool allocates;
  /* For %[, a bit for each byte that it takes.  */
  uint32_t set[8];
};

/* The next character, or EOF if FIELD, which is %c, %s or %[, stops there.  */
int __wasmopt_peek_text (struct input *input, const struct field *field);

/* Return the count of values, or EOF.  */
int __wasmopt_scan (struct input *input, const char *format,
                    va_list arguments);

/* These return whether FIELD matched.  The second is for text that is wide or
   is to be allocated.  */
OPTIONAL bool __wasmopt_scan_float (struct input *input,
                                    const struct field *field);
OPTIONAL bool __wasmopt_scan_rare (struct input *input,
                                   const struct field *field);

#endif
