/* The functions of libc whose callers need different ones, under one name.

   Our headers cannot tell them apart by renaming.  Objects from clang and from
   the first release have the plain names, and so have programs that write the
   declarations themselves.  */

#include "link/link.h"

/* The result of a partial link counts as ours if any part of it is, so there
   this is the last chance to tell.  */

static bool
has_our_layout (const struct link *link, const struct symbol *function)
{
  if (!link->options->relocatable)
    return is_from_system (function->definer) && is_ours (function->definer);
  FOR_EACH (input, link->inputs)
    if (is_included (link, input) && is_ours (input))
      return !function->definer;
  return false;
}

/* NAME fills a structure that wasi-libc's headers lay out otherwise.  Send
   other compilers' calls to REPLACEMENT.  */

static void
rebind_foreign_calls (struct link *link, const char *name,
                      const char *replacement)
{
  const struct symbol *function = find_symbol (link, name);
  if (function && has_our_layout (link, function))
    FOR_EACH (input, link->inputs)
      if (is_included (link, input) && !is_ours (input))
        rebind_references (link, input, function, replacement);
}

/* Send the program's calls of libc's NAME to REPLACEMENT.  */

static void
rebind_programs_calls (struct link *link, const char *name,
                       const char *replacement)
{
  const struct symbol *function = find_symbol (link, name);
  if (function && is_from_system (function->definer))
    FOR_EACH (input, link->inputs)
      if (is_included (link, input) && !is_from_system (input))
        rebind_references (link, input, function, replacement);
}

/* REPLACEMENT is built on libc's NAME, so its own calls go past --wrap.  The
   wrapper would lead back to it.  */

static void
unwrap_inner_calls (struct link *link, const char *name,
                    const char *replacement)
{
  const struct symbol *function = find_symbol (link, name);
  const struct symbol *outer = find_symbol (link, replacement);
  if (function && function->is_wrapped && outer && outer->definer)
    rebind_references (link, outer->definer, function->diverted, name);
}

void
rebind_calls (struct link *link)
{
  unsigned wanted = link->wanted.count;
  rebind_foreign_calls (link, "getrusage", "__wasmopt_getrusage_times");
  rebind_foreign_calls (link, "statvfs", "__wasmopt_statvfs_padded");
  rebind_foreign_calls (link, "fstatvfs", "__wasmopt_fstatvfs_padded");
  /* wasi-libc's sbrk takes only whole pages, which suits malloc alone.  */
  rebind_programs_calls (link, "sbrk", "__wasmopt_sbrk");
  static const char *const conversions[][2]
      = { { "iconv", "__wasmopt_iconv" },
          { "iconv_open", "__wasmopt_iconv_open" },
          { "iconv_close", "__wasmopt_iconv_close" } };
  for (size_t i = 0; i < ARRAY_SIZE (conversions); i++)
    rebind_programs_calls (link, conversions[i][0], conversions[i][1]);
  want_main_with_arguments (link);
  if (link->wanted.count > wanted)
    search_all_archives (link);

  wanted = link->wanted.count;
  for (size_t i = 0; i < ARRAY_SIZE (conversions); i++)
    unwrap_inner_calls (link, conversions[i][0], conversions[i][1]);
  if (link->wanted.count > wanted)
    search_all_archives (link);
}
