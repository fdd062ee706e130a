/* Reading settings such as ASAN_OPTIONS=halt_on_error=0:log_path='a b'.  */

#include <stdlib.h>
#include <string.h>

#include "runtime/sanitizers/common.h"

#define SEPARATORS " ,:\t\r\n"

struct options options = {
#define NUMBER(member, name, tools, value) .member = (value),
#define TEXT(member, name, tools, value) .member = { value },
#include "runtime/sanitizers/options.def"
#undef NUMBER
#undef TEXT
};

static const struct option
{
  const char *name;
  enum tool tools;
  int *number;
  char *text;
} table[] = {
#define NUMBER(member, name, tools, value)                                    \
  { name, tools, &options.member, NULL },
#define TEXT(member, name, tools, value) { name, tools, NULL, options.member },
#include "runtime/sanitizers/options.def"
};

struct word
{
  const char *start;
  int length;
};

static bool
spells (struct word word, const char *text)
{
  return strncmp (word.start, text, word.length) == 0 && !text[word.length];
}

_Noreturn static void
reject (const char *variable, struct word name)
{
  announce ("ERROR: %s has no valid value for '%.*s'\n", variable, name.length,
            name.start);
  die ();
}

/* Return whether VALUE suits OPTION.  */

static bool
set (const struct option *option, struct word value)
{
  if (option->text && value.length < PATH_MAX)
    *(char *) mempcpy (option->text, value.start, value.length) = '\0';
  else if (option->text)
    return false;
  else if (spells (value, "true") || spells (value, "yes"))
    *option->number = true;
  else if (spells (value, "false") || spells (value, "no"))
    *option->number = false;
  else
    {
      char *end;
      long number = strtol (value.start, &end, 0);
      if (!value.length || end != value.start + value.length)
        return false;
      /* A negative one asks for the default.  */
      if (number >= 0)
        *option->number = number;
    }
  return true;
}

/* Take the next NAME and VALUE from *TEXT, and return whether it had one.  */

static bool
next_setting (const char **text, const char *variable, struct word *name,
              struct word *value)
{
  const char *at = *text + strspn (*text, SEPARATORS);
  if (!*at)
    return false;
  *name = (struct word){ at, (int) strcspn (at, "=" SEPARATORS) };
  at += name->length;
  if (*at++ != '=')
    reject (variable, *name);
  const char *closing = *at == '"' ? "\"" : *at == '\'' ? "'" : NULL;
  at += closing != NULL;
  *value = (struct word){ at, (int) strcspn (at, closing ?: SEPARATORS) };
  at += value->length;
  if (closing && !*at++)
    reject (variable, *name);
  *text = at;
  return true;
}

static const struct option *
find (enum tool tool, struct word name)
{
  for (size_t i = 0; i < COUNT_OF (table); i++)
    if (table[i].tools & tool && spells (name, table[i].name))
      return &table[i];
  return NULL;
}

/* Settings that we lack are common in build scripts, and do no harm.  */

static void
read_text (enum tool tool, const char *text, const char *variable)
{
  struct word name, value;
  unsigned unknown = 0;
  for (const char *at = text; next_setting (&at, variable, &name, &value);)
    if (!find (tool, name))
      unknown++;
    else if (!set (find (tool, name), value))
      reject (variable, name);
  if (!unknown || !options.verbosity)
    return;
  say ("WARNING: found %u unrecognized flag(s):\n", unknown);
  while (next_setting (&text, variable, &name, &value))
    if (!find (tool, name))
      say ("    %.*s\n", name.length, name.start);
}

void
read_options (enum tool tool, const char *(*defaults) (void),
              const char *variable)
{
  read_text (tool, defaults ? defaults () : "", variable);
  read_text (tool, getenv (variable) ?: "", variable);
  if (!options.helps)
    return;
  options.helps = false;
  say ("The settings of %s:\n", variable);
  for (const struct option *each = table; each < table + COUNT_OF (table);
       each++)
    if (each->tools & tool && each->text)
      say ("    %s='%s'\n", each->name, each->text);
    else if (each->tools & tool)
      say ("    %s=%d\n", each->name, *each->number);
}
