/* Version scripts.  Only what they make local matters here.  */

#include <ctype.h>
#include <fnmatch.h>
#include <libiberty/demangle.h>

#include "link/link.h"

struct pattern
{
  const char *text;
  bool is_local, is_cxx;
  /* The most telling pattern that matches a name decides.  */
  enum
  {
    MATCHES_ALL,
    MATCHES_SOME,
    MATCHES_ONE,
    PATTERN_RANKS
  } rank;
};

struct patterns
{
  struct pattern *items;
  unsigned count, capacity;
};

static const char *
skip_blanks (const char *at)
{
  for (;;)
    if (isspace ((unsigned char) *at))
      at++;
    else if (*at == '#')
      at += strcspn (at, "\n");
    else if (after_prefix (at, "/*") && strstr (at + 2, "*/"))
      at = strstr (at + 2, "*/") + 2;
    else
      return at;
}

/* Step over a word, a quoted name or one mark.  Null at the end.  */

static char *
next_token (const char **text)
{
  const char *start = skip_blanks (*text), *end = start;
  if (*start == '"')
    end += 1 + strcspn (start + 1, "\"");
  else
    while (after_prefix (end, "::")
           || (*end && !strchr ("{};:#/ \t\r\n", *end)))
      end += *end == ':' ? 2 : 1;
  *text = end + (*end && (end == start || *start == '"'));
  return *start ? xstrndup (start, end == start ? 1 : end - start) : NULL;
}

static void
parse_script (struct patterns *patterns, const char *path, const char *text)
{
  struct pattern next = { .is_local = false };
  int depth = 0;
  for (char *token; depth >= 0 && (token = next_token (&text));)
    if (*token == '{' || *token == '}')
      {
        depth += *token == '{' ? 1 : -1;
        next.is_cxx &= *token == '{';
        next.is_local &= depth > 0;
      }
    else if (matches (token, "global local") && *skip_blanks (text) == ':')
      next.is_local = matches (token, "local");
    else if (matches (token, "extern") && *skip_blanks (text) == '"')
      next.is_cxx = matches (next_token (&text), "\"C++");
    else if (depth > 0 && !matches (token, "; :"))
      {
        next.text = token + (*token == '"');
        next.rank = strcmp (token, "*") == 0                  ? MATCHES_ALL
                    : *token != '"' && strpbrk (token, "*?[") ? MATCHES_SOME
                                                              : MATCHES_ONE;
        WO_PUSH (*patterns, next);
      }
  if (depth != 0)
    fatal ("the braces of the version script %s do not pair up", path);
}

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
    parse_script (&patterns, paths->items[i],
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
