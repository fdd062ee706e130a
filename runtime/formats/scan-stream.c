/* vfscanf.  It reads a character only when it must, so that it does not wait
   for what follows a field.  */

#include "runtime/formats/scan.h"

struct stream_input
{
  struct input input;
  /* The last character that was read, and the position after it.  */
  int held;
  size_t fetched;
};

static int
fetch (struct input *input)
{
  struct stream_input *whole = (struct stream_input *) input;
  if (whole->fetched == input->at)
    {
      whole->held = getc_unlocked ((FILE *) input->text);
      whole->fetched++;
    }
  return whole->held;
}

OFFERED int
vfscanf (FILE *restrict stream, const char *restrict format, va_list arguments)
{
  struct stream_input whole = { .input = { .text = stream, .fetch = fetch } };
  int count = __wasmopt_scan (&whole.input, format, arguments);
  if (whole.fetched != whole.input.at)
    ungetc (whole.held, stream);
  return count;
}
