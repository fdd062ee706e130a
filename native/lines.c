/* Asking llvm-symbolizer about a module's instructions, and reading its
   answers.  There is one for each instruction, in order.  It lists places from
   the innermost inlined function outwards, and ends with an empty line:

     _Z4findi
       Filename: /src/a.cc
       Function start filename: /src/a.cc
       Function start line: 3
       Line: 5
       Column: 12  */

#include "native/lines.h"

#include <libiberty/demangle.h>

#include "support/arguments.h"
#include "support/tool.h"
#include "wasm/module/decode.h"

/* Step to the next instruction that may become machine code.  */
static bool
next_instruction (struct wasm_decoder *decoder,
                  struct wasm_decoded *instruction)
{
  while (wo_decode (decoder, instruction))
    switch (instruction->op)
      {
      case WASM_BLOCK:
      case WASM_LOOP:
      case WASM_DROP:
      case WASM_I32_CONST:
      case WASM_LOCAL_GET:
      case WASM_LOCAL_SET:
      case WASM_LOCAL_TEE:
        break;
      default:
        return true;
      }
  return false;
}

char *
wo_find_lines (const struct wasm_module *module, const char *path)
{
  char *answers = make_memory_file ("", 0);
  if (!wo_custom_section (module, ".debug_line"))
    return answers;

  char *symbolizer = home_path ("llvm-symbolizer");
  struct pex_obj *child = pex_init (0, symbolizer, NULL);
  FILE *out = pex_input_file (child, 0, make_memory_file ("", 0));
  if (!out)
    fatal ("cannot make a file in memory: %m");
  WO_FOR_BODIES (i, module)
    {
      const struct wasm_function_entry *function = &module->functions.items[i];
      struct wasm_decoder decoder = wo_open_body (module, i, NULL);
      for (struct wasm_decoded each; next_instruction (&decoder, &each);)
        fprintf (out, "%u\n",
                 function->address
                     + (uint32_t) (each.start - function->body.data));
    }

  char *command[] = { symbolizer, "--verbose", "--no-demangle",
                      concat ("--obj=", path, NULL), NULL };
  int error, status;
  if (pex_run_in_environment (child, PEX_LAST, symbolizer, command,
                              (char *[]){ NULL }, answers, NULL, &error)
      || !pex_get_status (child, 1, &status) || status != 0)
    fatal ("%s could not read the module's lines", symbolizer);
  pex_free (child);
  return answers;
}

/* All but its number makes a place what it is.  */
#define PLACE_KEY_SIZE offsetof (struct wo_source_place, number)

static hashval_t
hash_place (const void *place)
{
  return iterative_hash (place, PLACE_KEY_SIZE, 0);
}

static int
are_same_places (const void *a, const void *b)
{
  return memcmp (a, b, PLACE_KEY_SIZE) == 0;
}

static int
are_same_texts (const void *a, const void *b)
{
  return strcmp (a, b) == 0;
}

static const char *
intern_text (struct wo_lines *lines, const char *text)
{
  void **slot = htab_find_slot (lines->known_texts, text, INSERT);
  if (!*slot)
    *slot = xstrdup (text);
  return *slot;
}

static const struct wo_source_place *
intern_place (struct wo_lines *lines, struct wo_source_place place)
{
  if (!place.line)
    place.file = NULL;
  void **slot = htab_find_slot (lines->known_places, &place, INSERT);
  if (!*slot)
    {
      *slot = xmemdup (&place, sizeof place, sizeof place);
      WO_PUSH (lines->places, *slot);
    }
  return *slot;
}

struct level
{
  struct wo_source_place definition, place;
};

static void
read_field (struct wo_lines *lines, const char *text, struct level *level)
{
  const char *value;
  if ((value = after_prefix (text, "Filename: ")))
    level->place.file = intern_text (lines, value);
  else if ((value = after_prefix (text, "Line: ")))
    level->place.line = strtoul (value, NULL, 10);
  else if ((value = after_prefix (text, "Column: ")))
    level->place.column = strtoul (value, NULL, 10);
  else if ((value = after_prefix (text, "Function start filename: ")))
    level->definition.file = intern_text (lines, value);
  else if ((value = after_prefix (text, "Function start line: ")))
    level->definition.line = strtoul (value, NULL, 10);
}

/* Read the next answer.  Null if it names no function.  */
static const struct wo_source_place *
read_answer (struct wo_lines *lines, FILE *answers)
{
  WO_VEC (struct level) levels = { 0 };
  char *text = NULL;
  size_t capacity;
  for (ssize_t size; (size = getline (&text, &capacity, answers)) > 1;)
    {
      text[size - 1] = '\0';
      if (*text != ' ')
        WO_PUSH (levels, ((struct level){ .definition.symbol
                                          = intern_text (lines, text) }));
      else if (levels.count)
        read_field (lines, text + strspn (text, " "), &WO_LAST (levels));
    }
  free (text);

  const struct wo_source_place *place = NULL;
  while (levels.count)
    {
      struct level level = WO_POP (levels);
      if (!level.definition.line || !level.definition.file)
        {
          if (!level.place.line)
            continue;
          level.definition.file = level.place.file;
          level.definition.line = 1;
        }
      lines->has_mangled_names
          |= after_prefix (level.definition.symbol, "_Z") != NULL;
      level.place.definition = intern_place (lines, level.definition);
      level.place.call = place;
      place = intern_place (lines, level.place);
    }
  WO_FREE (levels);
  return place;
}

static void
read_body (struct wo_lines *lines, FILE *answers,
           const struct wasm_module *module, uint32_t function)
{
  const struct wo_source_place **own = &lines->definitions[function];
  struct wasm_decoder decoder = wo_open_body (module, function, NULL);
  for (struct wasm_decoded each; next_instruction (&decoder, &each);)
    {
      const struct wo_source_place *place = read_answer (lines, answers);
      if (!place)
        continue;
      WO_PUSH (lines->instructions, ((struct wo_placed_instruction){
                                        each.start - module->file, place }));
      while (!*own && place->call)
        place = place->call;
      if (!*own)
        *own = place->definition;
    }
}

static int
compare_places (const void *first, const void *second)
{
  const struct wo_source_place *a = *(struct wo_source_place *const *) first;
  const struct wo_source_place *b = *(struct wo_source_place *const *) second;
  if (a->file != b->file)
    return strcmp (a->file ? a->file : "", b->file ? b->file : "");
  if (a->line != b->line)
    return a->line < b->line ? -1 : 1;
  return (a->column > b->column) - (a->column < b->column);
}

struct wo_lines *
wo_read_lines (FILE *answers, const struct wasm_module *module)
{
  struct wo_lines *lines = XCNEW (struct wo_lines);
  lines->known_places = htab_create (0, hash_place, are_same_places, free);
  lines->known_texts = htab_create (0, htab_hash_string, are_same_texts, free);
  lines->definitions
      = XCNEWVEC (const struct wo_source_place *, module->functions.count);
  WO_FOR_BODIES (i, module)
    read_body (lines, answers, module, i);
  if (lines->places.count)
    qsort (lines->places.items, lines->places.count,
           sizeof (struct wo_source_place *), compare_places);
  for (unsigned i = 0; i < lines->places.count; i++)
    lines->places.items[i]->number = i;
  return lines;
}

void
wo_free_lines (struct wo_lines *lines)
{
  if (!lines)
    return;
  htab_delete (lines->known_places);
  htab_delete (lines->known_texts);
  WO_FREE (lines->places);
  WO_FREE (lines->instructions);
  free (lines->definitions);
  free (lines);
}

static int
compare_offsets (const void *offset, const void *instruction)
{
  uint32_t a = *(const uint32_t *) offset;
  uint32_t b = ((const struct wo_placed_instruction *) instruction)->offset;
  return (a > b) - (a < b);
}

const struct wo_source_place *
wo_source_place_at (const struct wo_lines *lines, uint32_t offset)
{
  const struct wo_placed_instruction *found
      = lines->instructions.count
            ? bsearch (&offset, lines->instructions.items,
                       lines->instructions.count, sizeof *found,
                       compare_offsets)
            : NULL;
  return found ? found->place : NULL;
}

char *
wo_source_name (const struct wo_source_place *definition)
{
  char *name = cplus_demangle (definition->symbol, DMGL_AUTO);
  return name ? name : xstrdup (definition->symbol);
}
