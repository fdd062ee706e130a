/* Sending calls through the checks of -fsanitize=address.  Its library says
   which, by the names that it offers.  */

#include "link/link.h"

/* For the program's calls of the system's function; and for everyone's calls
   of anyone's.  */
#define CHECKED "__wasmopt_checked_"
#define HOOKED "__wasmopt_hooked_"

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

/* GCC's libraries count as the program's, as they do natively.  */

static bool
is_checked (const struct input *input)
{
  return !is_from_system (input)
         || matches (lbasename (input->archive->path),
                     "libstdc++.a libgfortran.a");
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

void
intercept_calls (struct link *link)
{
  if (!link->asan)
    return;
  bool keeps_operators = replaces_operators (link);
  FOR_EACH (input, link->inputs)
    if (is_included (link, input) && input->archive != link->asan)
      intercept_in (link, input, keeps_operators);
  search_all_archives (link);
}
