/* Sending calls through the checks of -fsanitize=address.  Its library says
   which, by the names that it offers.  */

#include "link/link.h"
#include "wasm/optimize/optimize.h"

/* For the program's calls of the system's function; and for everyone's calls
   of anyone's.  */
#define CHECKED "__wasmopt_checked_"
#define HOOKED "__wasmopt_hooked_"

#define COPY "__asan_memmove"
#define FILL "__asan_memset"

#define OPERATORS "_Znwm* _Znam* _ZdlPv* _ZdaPv*"

/* The name that the library offers for NAME after PREFIX, or null.  */

static const char *
offered_as (const struct link *link, const char *prefix, const char *name)
{
  char *whole = concat (prefix, name, NULL);
  const struct symbol *symbol = find_symbol (link, whole);
  free (whole);
  return symbol && symbol->offers ? symbol->name : NULL;
}

/* libstdc++ makes each form of new and delete from the simpler ones, which is
   what a program that replaces some of them expects.  */

static bool
replaces_operators (const struct link *link)
{
  FOR_EACH (offer, link->asan->offers)
    {
      const char *name = after_prefix (offer->symbol->name, CHECKED);
      const struct symbol *own = name ? find_symbol (link, name) : NULL;
      if (own && own->definer && !is_from_system (own->definer)
          && matches (name, OPERATORS))
        return true;
    }
  return false;
}

/* GCC's libraries count as the program's, as they do natively.  So do the
   functions that _FORTIFY_SOURCE puts between the program and libc.  */

static bool
is_checked (const struct input *input)
{
  return !is_from_system (input)
         || matches (lbasename (input->name), "libstdc++.a(* libgfortran.a(* "
                                              "libwasmopt-rt.a(fortify.*");
}

static void
intercept_in (struct link *link, struct input *input, bool keeps_operators)
{
  bool checks = is_checked (input);
  for (unsigned i = 0; i < input->object.symbols.count; i++)
    {
      const struct symbol *callee = input->symbols[i];
      if (!(input->object.symbols.items[i].flags & WO_LINK_UNDEFINED)
          || !callee || !callee->definer || callee->kind != WO_ENTITY_FUNCTION)
        continue;
      const char *name = offered_as (link, HOOKED, callee->name);
      if (!name && checks && is_from_system (callee->definer)
          && !(keeps_operators && matches (callee->name, OPERATORS)))
        name = offered_as (link, CHECKED, callee->name);
      if (name)
        rebind_references (link, input, callee, name);
    }
}

static void
keep (struct link *link, const char *name)
{
  struct symbol *symbol = symbol_named (link, name);
  symbol->is_root = true;
  want_symbol (link, symbol, NULL);
}

void
intercept_calls (struct link *link)
{
  if (!link->asan)
    return;
  bool keeps_operators = replaces_operators (link);
  FOR_EACH (input, link->inputs)
    if (is_included (link, input) && input->archive != link->asan)
      intercept_in (link, input, keeps_operators);
  keep (link, COPY);
  keep (link, FILL);
  search_all_archives (link);
}

bool
intercept_copies (const struct link *link, struct wasm_module *module)
{
  /* Relocations would not follow the code, and relaxed SIMD cannot be written
     again.  */
  if (!link->asan || link->options->keep_relocations
      || module->features & WASM_USES_RELAXED_SIMD)
    return false;
  bool *chosen = XCNEWVEC (bool, module->functions.count);
  FOR_EACH (function, link->chunks[WO_ENTITY_FUNCTION])
    chosen[function->index] = function->input && !function->import_module
                              && is_checked (function->input);
  char *problem = wo_check_copies (
      module, chosen,
      (struct wasm_copy_check){ find_symbol (link, COPY)->chunk->index,
                                find_symbol (link, FILL)->chunk->index,
                                link->stack_pointer->chunk->index });
  free (chosen);
  if (problem)
    fatal ("cannot have the copies of memory checked: %s", problem);
  return true;
}
