/* vfprintf.  Text is gathered first, so that a short message to a stream with
   no buffer is one write.  */

#include <stdio.h>

#include "runtime/formats/print.h"

struct stream_output
{
  struct output output;
  FILE *stream;
  char buffer[1024];
};

/* After a failure there is no drain.  */

static bool
drain (struct output *output)
{
  struct stream_output *whole = (struct stream_output *) output;
  size_t length = output->next - whole->buffer;
  if (length
      && fwrite_unlocked (whole->buffer, 1, length, whole->stream) != length)
    {
      output->drain = NULL;
      return false;
    }
  output->next = whole->buffer;
  output->room = sizeof whole->buffer;
  return true;
}

OFFERED int
vfprintf (FILE *restrict stream, const char *restrict format,
          va_list arguments)
{
  struct stream_output whole;
  whole.output
      = (struct output){ whole.buffer, sizeof whole.buffer, drain, 0 };
  whole.stream = stream;
  int length = __wasmopt_print (&whole.output, format, arguments);
  return whole.output.drain && drain (&whole.output) ? length : -1;
}
