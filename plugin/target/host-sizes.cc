/* Noticing, in a compilation for wasm32, the sizes that a configure script
   measured on the host.  Code that trusts them would be wrong in silence.  */

#define WANT_FRONT_END
#include "plugin/plugin.h"

extern "C"
{
#include "plugin/native/second-run.h"
}

namespace wasmopt
{

/* The types of 4 bytes here and 8 there, as such macros spell them.  */
static const char *const types[]
    = { "LONG",     "UNSIGNED_LONG", "LONG_INT", "UNSIGNED_LONG_INT",
        "ULONG",    "SIZE_T",        "SSIZE_T",  "PTRDIFF_T",
        "INTPTR_T", "UINTPTR_T",     "VOID_P",   "VOIDP",
        "VOID_PTR", "VOIDPTR",       "CHAR_P",   "CHARP",
        "INT_P",    "POINTER",       "PTR" };

/* A macro's name ends in BEFORE, a type and AFTER.  */
static const struct
{
  const char *before, *after;
  unsigned long on_host;
} measures[] = {
  { "SIZEOF_", "", 8 },     { "SIZE_OF_", "", 8 },   { "ALIGNOF_", "", 8 },
  { "BITSIZEOF_", "", 64 }, { "BITS_PER_", "", 64 },
};

/* Whether the macro NAME, whose text is BODY, measures a type as the host
   does.  */

static bool
is_hosts (const char *name, const char *body)
{
  char *end;
  unsigned long value = strtoul (body + strspn (body, " ("), &end, 0);
  if (end[strspn (end, "uUlL )")])
    return false;
  for (const auto &measure : measures)
    if (const char *found
        = value == measure.on_host ? strstr (name, measure.before) : nullptr)
      for (const char *type : types)
        if (!strcmp (found + strlen (measure.before), type))
          return true;
  return false;
}

static int
find_first (cpp_reader *reader, cpp_hashnode *node, void *data)
{
  cpp_hashnode *&first = *static_cast<cpp_hashnode **> (data);
  const char *name = reinterpret_cast<const char *> (NODE_NAME (node));
  if (cpp_user_macro_p (node) && !cpp_fun_like_macro_p (node)
      && (!first || node->value.macro->line < first->value.macro->line)
      && is_hosts (name, reinterpret_cast<const char *> (
                             cpp_macro_definition (reader, node))
                             + NODE_LEN (node)))
    first = node;
  return true;
}

/* Macros are looked at last, as a source may put them right.  Whoever asked
   for WebAssembly by name may mean another machine's sizes, and is only
   warned.  */

static void
check_sizes (void *, void *is_carried)
{
  cpp_hashnode *first = nullptr;
  if (has_c_family () && parse_in)
    cpp_forall_identifiers (parse_in, find_first, &first);
  if (!first)
    return;
  const char *advice
      = "is the host's, not wasm32's; configure with " WO_HOST_ADVICE;
  const char *definition = reinterpret_cast<const char *> (
      cpp_macro_definition (parse_in, first));
  if (is_carried)
    error_at (first->value.macro->line, "%qs %s", definition, advice);
  else
    warning_at (first->value.macro->line, 0, "%qs %s", definition, advice);
}

void
install_size_check (settings &chosen)
{
  register_callback (chosen.plugin_name, PLUGIN_FINISH, check_sizes,
                     chosen.carried ? &chosen : nullptr);
}

} // namespace wasmopt
