/* Pieces of carried WebAssembly, in the form of top-level assembly.  As that,
   they also pass through link-time optimisation.  */

#include "plugin/native/pieces.h"

namespace wasmopt
{

/* The section is not loaded, and is retained though nothing refers to it.  */
static const char opening[]
    = ".pushsection " WO_CARRIED_SECTION ",\"R\",@progbits";

void
add_piece (const wo_piece &piece)
{
  const unsigned line_size = 64;
  wo_bytes bytes = {}, text = {};
  auto put = [&] (const char *words) {
    wo_put_bytes (&text, words, strlen (words));
  };
  wo_put_piece (&bytes, &piece);
  put (opening);
  for (size_t i = 0; i < bytes.size; i++)
    {
      char digits[5];
      snprintf (digits, sizeof digits, "%u", bytes.data[i]);
      put (i % line_size ? "," : "\n\t.byte ");
      put (digits);
    }
  put ("\n\t.popsection\n");
  const char *letters = reinterpret_cast<const char *> (text.data);

  symtab->finalize_toplevel_asm (build_string ((int) text.size, letters));
  /* An object of bytecode has no assembly of its own unless it is fat.  */
  if (flag_generate_lto && !flag_fat_lto_objects && !in_lto_p)
    fwrite (letters, 1, text.size, asm_out_file);
  wo_bytes_free (&text);
  wo_bytes_free (&bytes);
}

/* The name of the source whose piece add_piece wrote as TEXT.  */

static char *
source_of (const char *text)
{
  wo_bytes bytes = {};
  for (char *end; (text = strpbrk (text, "0123456789")); text = end)
    wo_put_byte (&bytes, strtoul (text, &end, 10));
  wo_reader reader = wo_read_bytes (&bytes);
  wo_piece piece = {};
  wo_get_piece (&reader, &piece);
  char *source = xstrndup (reinterpret_cast<const char *> (piece.source.next),
                           wo_remaining (&piece.source));
  wo_bytes_free (&bytes);
  return source;
}

/* After this pass, nothing tells whose code is whose.  */

static void
add_missing_pieces (void *pass, void *)
{
  const char *name = static_cast<opt_pass *> (pass)->name;
  if (!name || strcmp (name, "whole-program") != 0 || flag_ltrans)
    return;
  auto_vec<const char *> texts;
  for (asm_node *node = symtab->first_asm_symbol (); node;
       node = static_cast<asm_node *> (node->next))
    if (TREE_CODE (node->asm_str) == STRING_CST
        && startswith (TREE_STRING_POINTER (node->asm_str), opening))
      texts.safe_push (TREE_STRING_POINTER (node->asm_str));
  if (texts.length () >= vec_safe_length (all_translation_units))
    return;

  hash_map<nofree_string_hash, int> counts;
  for (const char *text : texts)
    counts.get_or_insert (source_of (text))++;
  for (tree unit : all_translation_units)
    {
      const char *source
          = DECL_NAME (unit) ? IDENTIFIER_POINTER (DECL_NAME (unit)) : "";
      if (counts.get_or_insert (source)-- > 0)
        continue;
      wo_piece piece = {};
      piece.source = wo_read_text (source);
      piece.reason = wo_read_text ("-flto merged it in without WebAssembly");
      add_piece (piece);
    }
}

void
install_missing_pieces (const settings &chosen)
{
  register_callback (chosen.plugin_name, PLUGIN_PASS_EXECUTION,
                     add_missing_pieces, nullptr);
}

} // namespace wasmopt
