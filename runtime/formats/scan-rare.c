/* What few formats ask of scanf: wide text, and text that it allocates.  */

#include <stdlib.h>
#include <wchar.h>

#include "runtime/formats/scan.h"

struct text
{
  char *start;
  /* In bytes.  There is no end to a caller's room.  */
  size_t length, room, each;
};

static bool
append (struct text *text, wchar_t character)
{
  if (text->length == text->room)
    {
      char *moved = reallocarray (text->start, text->room + 16, 2);
      if (!moved)
        return false;
      text->start = moved;
      text->room = 2 * (text->room + 16);
    }
  if (text->start)
    memcpy (text->start + text->length, &character, text->each);
  text->length += text->each;
  return true;
}

static bool
read_text (struct input *input, const struct field *field, struct text *text)
{
  mbstate_t state = { 0 };
  for (int c; (c = __wasmopt_peek_text (input, field)) != EOF;)
    {
      input->at++;
      wchar_t character = c;
      size_t used = field->size == LONG
                        ? mbrtowc (&character, &(char){ (char) c }, 1, &state)
                        : 1;
      /* The width counts characters.  */
      if (used == (size_t) -2)
        input->limit += field->width != SIZE_MAX;
      else if (used == (size_t) -1 || !append (text, character))
        return false;
    }
  if (field->letter == 'c')
    return text->length / text->each == field->width;
  return text->length && mbsinit (&state) && append (text, 0);
}

bool
__wasmopt_scan_rare (struct input *input, const struct field *field)
{
  bool allocates = field->allocates && field->place;
  struct text text = { .start = allocates ? NULL : field->place,
                       .room = allocates ? 0 : SIZE_MAX,
                       .each = field->size == LONG ? sizeof (wchar_t) : 1 };
  bool matches = read_text (input, field, &text);
  if (allocates && matches)
    *(void **) field->place = text.start;
  else if (allocates)
    free (text.start);
  return matches;
}
