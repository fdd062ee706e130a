/* The map, and the other accounts of a link.  */

#include <sys/param.h>

#include "link/link.h"
#include "support/make-rule.h"

static void
put_row (FILE *out, uint32_t place, uint32_t size, int indent,
         const char *text)
{
  fprintf (out, "%8x %8x %*s%s\n", place, size, indent, "", text);
}

static void
put_chunk (const struct link *link, FILE *out, const struct chunk *chunk,
           uint32_t size)
{
  char *text = concat (origin_of (chunk), ":(", shown_name (link, chunk->name),
                       ")", NULL);
  put_row (out, chunk->place, size, 8, text);
  free (text);
  if (chunk->kind == WO_ENTITY_DATA && chunk->symbol)
    put_row (out, chunk->place, chunk->symbol->size, 16,
             shown_name (link, chunk->symbol->name));
}

/* Code is listed by its offset in the code section, and data by its address.
 */

static void
put_map (const struct link *link, FILE *out)
{
  fputs ("    Addr     Size Out     In      Symbol\n", out);
  uint32_t size = 0;
  FOR_EACH (function, link->chunks[WO_ENTITY_FUNCTION])
    size = MAX (size, function->place + function->size);
  put_row (out, 0, size, 0, "CODE");
  FOR_EACH (function, link->chunks[WO_ENTITY_FUNCTION])
    if (!function->import_module)
      put_chunk (link, out, function, function->size);
  for (enum section_class class = 0; class <= SECTION_CUSTOM; class ++)
    FOR_EACH (section, link->sections)
      if (section->class == class && section->size)
        {
          put_row (out, section->address, section->size, 0, section->name);
          FOR_EACH (chunk, section->chunks)
            if (chunk->is_live)
              put_chunk (link, out, chunk, chunk->size);
        }
}

struct mention
{
  const struct symbol *symbol;
  const struct input *input;
  unsigned position;
};

static int
compare_mentions (const void *first, const void *second)
{
  const struct mention *a = first, *b = second;
  int order = strcmp (a->symbol->name, b->symbol->name);
  return order ? order : a->position < b->position ? -1 : 1;
}

/* Each symbol, with the file that defines it and then those that use it.  */

static void
put_cross_references (const struct link *link, FILE *out)
{
  WO_VEC (struct mention) all = { 0 };
  FOR_EACH (input, link->inputs)
    for (unsigned i = 0; i < input->object.symbols.count; i++)
      {
        const struct symbol *symbol = input->symbols[i];
        if (symbol && symbol->is_live && !(symbol->flags & WO_LINK_LOCAL))
          WO_PUSH (all, ((struct mention){
                            symbol, input,
                            symbol->definer == input ? 0 : 1 + input_index }));
      }
  if (all.count)
    qsort (all.items, all.count, sizeof *all.items, compare_mentions);
  fprintf (out, "\nCross Reference Table\n\n%-49s File\n", "Symbol");
  for (unsigned i = 0; i < all.count; i++)
    fprintf (out, "%-49s %s\n",
             i && all.items[i - 1].symbol == all.items[i].symbol
                 ? ""
                 : shown_name (link, all.items[i].symbol->name),
             all.items[i].input->name);
  WO_FREE (all);
}

static void
put_extractions (const struct link *link, FILE *out)
{
  fputs ("reference\textracted\tsymbol\n", out);
  FOR_EACH (input, link->inputs)
    {
      const struct symbol *symbol = input->loaded_for;
      if (symbol)
        fprintf (out, "%s\t%s\t%s\n",
                 symbol->wanter ? symbol->wanter->name : "<internal>",
                 input->name, shown_name (link, symbol->name));
    }
}

static void
put_dependencies (const struct link *link, FILE *out)
{
  print_make_rule (out, link->options->output, &link->files);
}

static void
put_map_file (const struct link *link, FILE *out)
{
  if (link->options->map || link->options->print_map)
    put_map (link, out);
  if (link->options->cross_references)
    put_cross_references (link, out);
}

/* Write to PATH, unless it is null, what PUT makes.  */

static void
write_report (const struct link *link, const char *path,
              void (*put) (const struct link *, FILE *))
{
  if (!path)
    return;
  struct wo_bytes text = { 0 };
  FILE *out = open_memstream ((char **) &text.data, &text.size);
  if (!out)
    fatal ("cannot write %s: %m", path);
  put (link, out);
  fclose (out);
  if (!matches (path, "-"))
    {
      write_with_next_file (path, text);
      return;
    }
  if (text.size
      && (!fwrite (text.data, text.size, 1, stdout) || fflush (stdout)))
    fatal ("cannot write to standard output: %m");
  wo_bytes_free (&text);
}

void
write_reports (struct link *link)
{
  const struct link_options *options = link->options;
  write_report (link, options->map ? options->map : "-", put_map_file);
  write_report (link, options->why_extract, put_extractions);
  write_report (link, options->dependency_file, put_dependencies);
}
