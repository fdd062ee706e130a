/* Finding the names that would stand for something else in a module than they
   do in the native file.  */

#include "extract/checks.h"
#include "extract/host-libraries.h"

static const char linker_names[]
    = "_end _edata _etext end edata etext __bss_start __executable_start "
      "__ehdr_start __preinit_array_* __init_array_* __fini_array_* "
      "__start_* __stop_*";

/* The operators new and delete.  */
static const char replaceable_operators[] = "_Znw* _Zna* _Zdl* _Zda*";

bool
is_given (const struct arguments *words, const char *option, const char *name)
{
  for (size_t i = 0; i < words->count; i++)
    for (const char *at = words->items[i], *end; (at = strstr (at, option));
         at++)
      if (at[strlen (option)]
          && (end = after_prefix (at + strlen (option) + 1, name))
          && strchr (",=", *end))
        return true;
  return false;
}

/* Foreign code would show even in a stripped file, but foreign data does not.
   A file without places has had its warning.  */

static void
doubt (struct evidence *evidence, const char *what, const char *name)
{
  if (evidence->is_stripped && evidence->has_places)
    object_to (evidence, "nothing shows %s '%s'" ADVICE_IF_STRIPPED, what,
               name);
}

/* A source with the plugin defined NAME, but no record says that it won.  */

static void
check_compiled (struct evidence *evidence, const struct name *name)
{
  if (name->flags & NAME_KEPT || name->native)
    object_to (evidence,
               name->flags & NAME_WEAK
                   ? "the weak '%s' is overridden by a definition "
                     "that " WITHOUT_PLUGIN
                   : "'%s' was replaced through --defsym, or by a definition "
                     "or a link with -flto that " WITHOUT_PLUGIN,
               name->text);
  else if (name->flags & NAME_WEAK && name->flags & NAME_DATA)
    doubt (evidence, "what became of the weak", name->text);
}

/* NAME is weak and has no record, being inline, common, thread-local or from
   a piece without places.  */

static void
check_weak (struct evidence *evidence, const struct name *name)
{
  const struct elf_symbol *native = name->native;
  const struct elf_file *elf = evidence->elf;
  /* All copies of what is inline are the same.  */
  if (name->flags & NAME_DATA && !matches (name->text, "__* _Z* .*"))
    doubt (evidence, "what became of the weak", name->text);
  if (!evidence->stranger || !native || native->binding != STB_GLOBAL
      || is_placed (evidence, native->value))
    return;
  /* A common symbol is weak only in WebAssembly.  */
  if (native->type == STT_TLS || native->section >= elf->sections.count
      || elf->sections.items[native->section].type != SHT_NOBITS)
    object_to (
        evidence,
        "the weak '%s' is overridden by a definition that " WITHOUT_PLUGIN,
        name->text);
}

/* A piece goes through the entries of SECTION, which any object can add to. */

static void
check_section (struct evidence *evidence, const char *section)
{
  doubt (evidence, "who has entries in the section", section);
  if (evidence->stranger)
    object_to (
        evidence,
        "the section '%s' may have entries of %s, which " WITHOUT_PLUGIN,
        section, evidence->stranger);
}

/* NAME is defined natively, but by no piece.  That matters if a piece uses it,
   or if the C or C++ library might.  */

static void
check_foreign (struct evidence *evidence, const struct name *name)
{
  const struct elf_symbol *native = name->native;
  bool is_wanted = name->flags & (NAME_WANTED | NAME_WANTED_WEAKLY);
  if (matches (name->text, linker_names) || is_loaders_copy (evidence, native)
      || (matches (name->text, "_Z*") && native->binding != STB_GLOBAL
          && !matches (name->text, replaceable_operators)))
    return;
  bool is_standard = is_host_name (evidence->elf, name->text);
  /* A static program may have another version of the library than ours.  */
  if (is_standard ? (evidence->is_static && !evidence->stranger)
                        || is_from_host_library (evidence->elf, native)
                  : !is_wanted)
    return;
  if (is_placed (evidence, native->value))
    object_to (evidence,
               "'%s' was made another name of a definition; repeat "
               "-Wl,--defsym=%s=... here",
               name->text, name->text);
  else
    object_to (evidence, "'%s' " WITHOUT_PLUGIN "; %s", name->text,
               is_standard ? "the module would have the library's instead"
                           : "name a library for wasm32-wasi that has it");
}

static void
check_name (struct evidence *evidence, struct additions *additions,
            const struct name *name)
{
  const char *wrapped = after_prefix (name->text, "__wrap_");
  if (wrapped && !is_given (additions->words, "--wrap", wrapped))
    object_to (evidence,
               "it has '%s'; if it was linked with --wrap=%s, give "
               "-Wl,--wrap=%s here too",
               name->text, wrapped, wrapped);
  if (name->flags & NAME_CHOSEN
      || is_given (additions->words, "--defsym", name->text))
    return;

  const char *section = after_prefix (name->text, "__start_");
  if (name->flags & NAME_COMPILED)
    check_compiled (evidence, name);
  else if (name->flags & NAME_STRONG)
    return;
  else if (name->flags & NAME_WEAK)
    check_weak (evidence, name);
  else if (section && name->flags & (NAME_WANTED | NAME_WANTED_WEAKLY))
    check_section (evidence, section);
  else if (find_name (&additions->names, name->text)->flags & NAME_DEFINED)
    return;
  else if (name->native)
    check_foreign (evidence, name);
  else if (name->flags == (NAME_WANTED_WEAKLY | NAME_DATA)
           && !matches (name->text, "__*"))
    doubt (evidence, "whether an object defined the weak", name->text);
}

void
check_names (struct evidence *evidence, struct additions *additions)
{
  for (unsigned i = 0; i < evidence->names.list.count; i++)
    check_name (evidence, additions, evidence->names.list.items[i]);
}
