/* Applying version scripts to the symbols.  */

#include <fnmatch.h>
#include <libiberty/demangle.h>

#include "link/link.h"
#include "support/version-script.h"

/* SPELLINGS caches the demangled name of each symbol.  */

static void
apply_pattern (struct link *link, const struct pattern *pattern,
               const char **spellings)
{
  if (pattern->rank == MATCHES_ONE && !pattern->is_cxx)
    {
      struct symbol *symbol = find_symbol (link, pattern->text);
      if (symbol)
        symbol->is_unlisted = pattern->is_local;
      return;
    }
  FOR_EACH (symbol, link->symbols)
    {
      const char *name = symbol->name, **spelling = &spellings[symbol_index];
      if (!symbol->definer)
        continue;
      if (pattern->is_cxx && !*spelling)
        *spelling = cplus_demangle (name, DMGL_PARAMS | DMGL_ANSI);
      if (pattern->is_cxx && *spelling)
        name = *spelling;
      if (pattern->rank == MATCHES_ONE ? strcmp (pattern->text, name) == 0
                                       : fnmatch (pattern->text, name, 0) == 0)
        symbol->is_unlisted = pattern->is_local;
    }
}

void
apply_version_scripts (struct link *link)
{
  const struct arguments *paths = &link->options->version_scripts;
  struct patterns patterns = { 0 };
  for (size_t i = 0; i < paths->count; i++)
    parse_version_script (
        &patterns, paths->items[i],
        copy_text (link, read_needed_file (link, paths->items[i])));
  const char **spellings = XCNEWVEC (const char *, link->symbols.count);
  /* Within a rank, global wins.  */
  for (unsigned round = 0; round < 2 * PATTERN_RANKS; round++)
    for (unsigned i = 0; i < patterns.count; i++)
      if (2 * patterns.items[i].rank + !patterns.items[i].is_local == round)
        apply_pattern (link, &patterns.items[i], spellings);
  FOR_EACH (symbol, link->symbols)
    if (symbol->definer && is_included (link, symbol->definer))
      symbol->is_private |= symbol->is_unlisted;
  free (spellings);
  WO_FREE (patterns);
}
