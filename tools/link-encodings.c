/* Refusing a program that mixes the two encodings of exceptions.

   wasm-ld links such a program without a word, and no engine runs it.  Only
   code that survived garbage collection counts.  To learn where that came
   from we link again and ask for a map, which lists the functions in order. */

#include "tools/link-encodings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <libiberty/libiberty.h>

#include "support/tool.h"

enum encoding
{
  LEGACY = 1,
  STANDARD = 2
};

/* What may come before a tag.  The first two are clauses of try_table.  */
enum
{
  CLAUSE_CATCH = 0x00,
  CLAUSE_CATCH_REF = 0x01,
  CODE_CATCH = 0x07
};

#define OBJECTS_SHOWN 8

static unsigned
encoding_at (const struct section *code, const struct relocation *relocation)
{
  if (relocation->type != RELOCATION_TAG_INDEX_LEB)
    return 0;
  struct wo_reader reader = read_at (code, relocation->offset - 1);
  switch (wo_get_byte (&reader))
    {
    case CODE_CATCH:
      return LEGACY;
    case CLAUSE_CATCH:
    case CLAUSE_CATCH_REF:
      return STANDARD;
    default:
      return 0; /* A throw is the same in both.  */
    }
}

/* The encodings of the relocations from *NEXT on that lie before END.  */
static unsigned
encodings_before (const struct section *code, size_t *next, size_t end)
{
  unsigned found = 0;
  while (*next < code->relocation_count
         && code->relocations[*next].offset < end)
    found |= encoding_at (code, &code->relocations[(*next)++]);
  return found;
}

static char *
make_map (const struct link_options *options)
{
  char *output = make_temp_file (".wasm"), *map = make_temp_file (".map");
  struct arguments command = linker_command (options, output);
  add_argument (&command, concat ("-Map=", map, NULL));
  run_command_into (&command, "/dev/null");
  char *text = (char *) read_file (map).data;
  unlink (output);
  unlink (map);
  return text;
}

/* Cut the object's name out of the next line of *MAP that has three numbers
   and "OBJECT:(FUNCTION)".  Symbols' lines are indented further.  */
static const char *
next_object (char **map)
{
  const int object_indent = 9;
  for (char *line; (line = strsep (map, "\n"));)
    {
      int numbers_end = 0;
      if (sscanf (line, "%*s %*s %*s%n", &numbers_end) != 0)
        continue;
      char *name = line + numbers_end, *end = strstr (name, ":(");
      if (end && strspn (name, " ") == (size_t) object_indent)
        {
          *end = '\0';
          return name + object_indent;
        }
    }
  unexpected ("map");
}

static void
add_once (struct arguments *list, const char *name)
{
  /* An object's functions lie together.  */
  if (list->count == 0 || strcmp (list->items[list->count - 1], name) != 0)
    add_argument (list, name);
}

static char *
describe (const struct arguments *objects)
{
  char *text = xstrdup ("");
  for (size_t i = 0; i < objects->count && i < OBJECTS_SHOWN; i++)
    text = reconcat (text, text, "\n    ", objects->items[i], NULL);
  if (objects->count <= OBJECTS_SHOWN)
    return text;
  return xasprintf ("%s\n    and %zu more", text,
                    objects->count - OBJECTS_SHOWN);
}

void
check_one_encoding (struct module *module, const struct link_options *options)
{
  const struct section *code = find_section (module, WO_SECTION_CODE);
  size_t next = 0;
  if (!code || encodings_before (code, &next, SIZE_MAX) != (LEGACY | STANDARD))
    return;

  char *map = strstr (make_map (options), " CODE\n");
  expect (map, "map");
  struct arguments legacy = { 0 }, standard = { 0 };
  struct wo_reader reader = read_at (code, 0);
  next = 0;
  for (size_t left = wo_get_count (&reader); left > 0; left--)
    {
      struct wo_reader body = wo_get_sized (&reader);
      const char *object = next_object (&map);
      unsigned found
          = encodings_before (code, &next, body.end - code->contents.data);
      if (found & LEGACY)
        add_once (&legacy, object);
      if (found & STANDARD)
        add_once (&standard, object);
    }
  fatal ("the program mixes two encodings of exceptions; compile and link all "
         "of it with the same -mwasm-exceptions\n  legacy:%s\n  standard:%s",
         describe (&legacy), describe (&standard));
}
