/* Writing JavaScript and HTML in which the user's names stay text.  */

#include "bindings/text.h"

#include <libiberty/safe-ctype.h>
#include <stdarg.h>

#include "support/containers.h"

static const char reserved_words[]
    = "arguments await break case catch class const continue debugger default "
      "delete do else enum eval export extends false finally for function if "
      "implements import in instanceof interface let new null package private "
      "protected public return static super switch this throw true try typeof "
      "var void while with yield";

void
put (struct wo_bytes *out, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  char *text = xvasprintf (format, arguments);
  va_end (arguments);
  wo_put_bytes (out, text, strlen (text));
  free (text);
}

const char *
finished (struct wo_bytes *text)
{
  wo_put_byte (text, '\0');
  text->size--;
  return (const char *) text->data;
}

const char *
joined (const struct arguments *items, const char *separator)
{
  struct wo_bytes text = { 0 };
  for (size_t i = 0; i < items->count; i++)
    put (&text, "%s%s", i ? separator : "", items->items[i]);
  return finished (&text);
}

bool
is_word_character (char character)
{
  return ISIDNUM (character) || character == '$';
}

static bool
is_word (const char *name)
{
  const char *next = name;
  while (is_word_character (*next))
    next++;
  return *name && !*next && !ISDIGIT (*name);
}

const char *
quoted (const char *text)
{
  struct wo_bytes out = { 0 };
  wo_put_byte (&out, '"');
  for (const char *rest; *text; text++)
    /* TypeScript takes these three for the ends of lines.  */
    if ((rest = after_prefix (text, "\xc2\x85"))
        || (rest = after_prefix (text, "\xe2\x80\xa8"))
        || (rest = after_prefix (text, "\xe2\x80\xa9")))
      {
        put (&out, "\\u%s",
             rest == text + 2     ? "0085"
             : rest[-1] == '\xa8' ? "2028"
                                  : "2029");
        text = rest - 1;
      }
    else if (*text == '\n')
      put (&out, "\\n");
    else if (ISCNTRL (*text))
      put (&out, "\\x%02x", *text);
    else
      put (&out, *text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
  wo_put_byte (&out, '"');
  return finished (&out);
}

const char *
literal_key (const char *name)
{
  /* In any other form it would set the object's prototype.  */
  if (matches (name, "__proto__"))
    return "[\"__proto__\"]";
  return is_word (name) ? name : quoted (name);
}

const char *
type_key (const char *name)
{
  return is_word (name) && !matches (name, "new") ? name : quoted (name);
}

const char *
property (const char *object, const char *name)
{
  return is_word (name) ? concat (object, ".", name, NULL)
                        : concat (object, "[", quoted (name), "]", NULL);
}

const char *
identifier (const char *name)
{
  struct wo_bytes out = { 0 };
  if (!*name || ISDIGIT (*name))
    wo_put_byte (&out, '_');
  for (const char *next = name; *next; next++)
    if (is_word_character (*next))
      wo_put_byte (&out, *next);
    else if (!out.size || out.data[out.size - 1] != '_')
      wo_put_byte (&out, '_');
  if (matches (finished (&out), reserved_words))
    wo_put_byte (&out, '_');
  return finished (&out);
}

const char *
url_of_sibling (const char *path)
{
  struct wo_bytes out = { 0 };
  put (&out, "./");
  for (const char *next = lbasename (path); *next; next++)
    put (&out, ISIDNUM (*next) || strchr ("-.+", *next) ? "%c" : "%%%02X",
         (unsigned char) *next);
  return finished (&out);
}

const char *
escaped_for_html (const char *text)
{
  struct wo_bytes out = { 0 };
  for (; *text; text++)
    put (&out, strchr ("&<>\"'", *text) ? "&#%d;" : "%c", *text);
  return finished (&out);
}
