/* Choosing the smallest of libc's three builds of printf and scanf that the
   program can do with, and whether to replace its string functions.  */

#include "tools/link-whole.h"
#include "support/paths.h"
#include "wasm/format/object-notes.h"

/* The parts of libc that print, but only text and integers.  */
static const char plain_printers[]
    = "__assert_fail asctime_r confstr __crypt_sha256 __crypt_sha512 fmtmsg "
      "inet_ntop psignal raise regerror strftime";

static unsigned
uses_of_name (const struct link_name *name)
{
  const struct wo_converter *converter = wo_find_converter (name->text);
  return converter ? converter->always | converter->unseen : 0;
}

/* What can be told of INPUT from its symbols alone.  */
static unsigned
guess_uses (const struct input *input)
{
  bool is_libc = after_prefix (input->path, PATH_WASI_LIB "/")
                 && matches (lbasename (input->path),
                             "libc.a libc-printscan-* libwasi-* crt1*");
  bool is_known = is_libc || strcmp (input->path, PATH_COMPILER_RT) == 0;
  unsigned uses = 0;
  for (unsigned i = 0; i < input->symbols.count; i++)
    {
      const struct input_symbol *symbol = &input->symbols.items[i];
      if (symbol->strength == STRENGTH_UNDEFINED)
        uses |= uses_of_name (symbol->name);
      else if (is_libc
               && (wo_find_converter (symbol->name->text)
                   || matches (symbol->name->text, plain_printers)))
        return 0;
      if (!is_known && symbol->is_function)
        uses |= WO_PASSES_LONG_DOUBLE;
    }
  return uses;
}

static unsigned
uses_of_input (const struct input *input)
{
  struct wo_reader note = input->formats;
  unsigned uses = note.next && wo_open_note (&note, wo_seal_of (input->bytes))
                      ? wo_get_uleb (&note)
                      : guess_uses (input);
  /* The host may pass anything to what is exported.  */
  for (unsigned i = 0; i < input->symbols.count; i++)
    {
      const struct input_symbol *symbol = &input->symbols.items[i];
      if (symbol->is_exported && !matches (symbol->name->text, "_start"))
        uses |= WO_PASSES_LONG_DOUBLE;
      if (symbol->name->is_root)
        uses |= uses_of_name (symbol->name);
    }
  return uses;
}

const char *
choose_format_library (const struct inputs *inputs)
{
  if (inputs->has_unknown || inputs->exports_all || inputs->exports_visible)
    return FULL_FORMAT_LIBRARY;
  unsigned uses = inputs->exports_some ? WO_PASSES_LONG_DOUBLE : 0;
  for (unsigned i = 0; i < inputs->loaded.count; i++)
    uses |= uses_of_input (inputs->loaded.items[i]);

  /* Whatever a format says, it can print only what the program passes.  */
  if (uses & WO_CONVERTS_LONG_DOUBLE
      || (uses & WO_PRINTS_UNSEEN && uses & WO_PASSES_LONG_DOUBLE))
    return FULL_FORMAT_LIBRARY;
  return uses & (WO_CONVERTS_DOUBLE | WO_PRINTS_UNSEEN)
             ? NULL
             : "-lc-printscan-no-floating-point";
}

bool
wants_simd_strings (const struct inputs *inputs)
{
  for (unsigned i = 0; i < inputs->loaded.count; i++)
    if (inputs->loaded.items[i]->formats.next
        && uses_of_input (inputs->loaded.items[i]) & WO_WANTS_SIMD_STRINGS)
      return true;
  return false;
}
