/* Asking llvm-symbolizer about an object's code.  */

#include "wasm/object/source-line.h"

#include "support/tool.h"

char *
wo_source_line (const struct wo_read_object *object, struct wo_reader bytes,
                const unsigned char *at)
{
  if (!wo_find_section (object, ".debug_line"))
    return NULL;
  const struct wo_entity *code = object->entities[WO_ENTITY_SECTION].items;
  while (code->type != WO_SECTION_CODE)
    code++;
  char *symbolizer = home_path ("llvm-symbolizer");
  char *answer = make_memory_file ("", 0);
  char *command[] = { symbolizer,
                      "--output-style=GNU",
                      "--functions=none",
                      "--no-inlines",
                      "-e",
                      make_memory_file (bytes.next, wo_remaining (&bytes)),
                      xasprintf ("%td", at - code->bytes.next),
                      NULL };
  int status, error;
  if (pex_one (0, symbolizer, command, symbolizer, answer, "/dev/null",
               &status, &error))
    return NULL;
  char *line = (char *) read_file (answer).data;
  line[strcspn (line, "\n")] = '\0';
  return *line && *line != '?' ? line : NULL;
}
