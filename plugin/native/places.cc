/* Having the native linker record where an object's definitions went, and
   whether they were the ones chosen.  wasm/format/carried.h has the format. */

#include "plugin/native/places.h"

namespace wasmopt
{

static uint32_t tag;

static const char *
name_of (symtab_node *node)
{
  return targetm.strip_name_encoding (
      IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (node->decl)));
}

/* Whether NODE's definition will have an address of its own.  */

static bool
has_address (symtab_node *node)
{
  tree decl = node->ultimate_alias_target ()->decl;
  return !DECL_EXTERNAL (decl) && !node->transparent_alias && !node->symver
         && !node->ifunc_resolver
         && !(VAR_P (decl)
              && (DECL_COMMON (decl) || DECL_THREAD_LOCAL_P (decl)));
}

/* Whether another object could define NODE's name to mean something else.  */

static bool
is_replaceable (symtab_node *node)
{
  return TREE_PUBLIC (node->decl) && !DECL_COMDAT (node->decl)
         && !node->get_comdat_group ();
}

/* Whether NODE's name is going to pass to a choice among several versions.  */

static bool
is_dispatched (symtab_node *node)
{
  tree decl = node->ultimate_alias_target ()->decl;
  return lookup_attribute ("target_clones", DECL_ATTRIBUTES (decl));
}

void
prepare_places (const wo_piece &piece, wo_bytes *names)
{
  tag = wo_tag_of_piece (&piece);
  symtab_node *node;
  FOR_EACH_DEFINED_SYMBOL (node)
    if (has_address (node) && is_replaceable (node) && !is_dispatched (node))
      wo_put_bytes (names, name_of (node), strlen (name_of (node)) + 1);
}

/* A local alias of NAME stays with this definition, whichever is chosen.  */

static void
write_record (const char *name, bool is_named)
{
  static unsigned count;
  char own[32];
  snprintf (own, sizeof own, ".Lwasmopt_place%u", count++);
  fprintf (asm_out_file,
           "\t.ifdef %s\n\t.set %s,%s\n\t%s %s,%s\n"
           "\t.long %u\n\t.string ",
           name, own, name, POINTER_SIZE_UNITS == 8 ? ".quad" : ".long", own,
           is_named ? name : own, tag);
  output_quoted_string (asm_out_file, is_named ? name : "");
  fputs ("\n\t.endif\n", asm_out_file);
}

/* Each record is in a section that is tied to its subject's, so it neither
   keeps that from being collected nor outlasts it.  The assembler makes one
   such section for each symbol that we tie to, so we use the first.  */

static void
write_places (void *, void *)
{
  if (seen_error () || (flag_generate_lto && !flag_fat_lto_objects))
    return;
  /* In Intel's syntax, a variable called al would be taken for a register.  */
  bool is_intel = ASSEMBLER_DIALECT == ASM_INTEL;
  if (is_intel)
    fputs ("\t.att_syntax\n", asm_out_file);
  hash_map<section *, const char *> first_names;
  symtab_node *node;
  FOR_EACH_DEFINED_SYMBOL (node)
    {
      symtab_node *target = node->ultimate_alias_target ();
      tree decl = target->decl;
      if (!has_address (node) || !TREE_ASM_WRITTEN (decl)
          || target->in_other_partition
          || (VAR_P (decl) ? !is_replaceable (node)
                           : !!as_a<cgraph_node *> (target)->inlined_to))
        continue;

      bool is_known;
      const char *&first = first_names.get_or_insert (
          VAR_P (decl) ? get_variable_section (decl, false)
                       : function_section (decl),
          &is_known);
      tree group = target->get_comdat_group ();
      if (!is_known || group)
        first = name_of (target);
      fprintf (asm_out_file, "\t.ifdef %s\n\t.pushsection " WO_PLACES_SECTION,
               first);
      if (group)
        fprintf (asm_out_file, ",\"oG\",@progbits,%s,%s,comdat\n", first,
                 targetm.strip_name_encoding (IDENTIFIER_POINTER (group)));
      else
        fprintf (asm_out_file, ",\"o\",@progbits,%s\n", first);
      write_record (name_of (node), is_replaceable (node));
      if (!VAR_P (decl))
        {
          char *cold = concat (name_of (node), ".cold", nullptr);
          write_record (cold, false);
          free (cold);
        }
      fputs ("\t.popsection\n\t.endif\n", asm_out_file);
    }
  if (is_intel)
    fputs ("\t.intel_syntax noprefix\n", asm_out_file);
}

void
install_places (const settings &chosen)
{
  register_callback (chosen.plugin_name, PLUGIN_FINISH_UNIT, write_places,
                     nullptr);
}

} // namespace wasmopt
