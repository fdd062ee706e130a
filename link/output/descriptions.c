/* The custom sections that sum up the inputs: who made them, what an engine
   must support, and for an object what later links need to know.  */

#include "link/output/output.h"
#include "link/threads/threads.h"
#include "wasm/format/descriptions.h"
#include "wasm/format/type-notes.h"

/* Each object has said this for itself, and the last link may want it.  */

static struct wo_bytes
gather_types (const struct link *link)
{
  struct wo_bytes parts = { 0 };
  FOR_EACH (input, link->inputs)
    {
      struct wo_reader note = note_of (input, WO_TYPE_NOTES_SECTION);
      if (note.next && !input->soname)
        wo_put_rest (&parts, &note);
    }
  return parts;
}

/* Objects all claim the feature of atomics, which a plain module loses.  */

static void
describe_threads (const struct link *link, struct wo_entries *features)
{
  if (link->shares_memory)
    {
      wo_add_entry (features, WO_ATOMICS_FEATURE, "");
      wo_add_entry (features, WO_SHARING_FEATURE, "");
      return;
    }
  unsigned kept = 0;
  for (unsigned i = 0; i < features->count; i++)
    if (link->keeps_atomics || link->options->keep_relocations
        || !wo_reader_equals (&features->items[i].name, WO_ATOMICS_FEATURE))
      features->items[kept++] = features->items[i];
  features->count = kept;

  bool has_lowered = false;
  FOR_EACH (input, link->inputs)
    has_lowered
        |= link->options->relocatable && !input->soname && is_lowered (input);
  if (has_lowered)
    WO_PUSH (*features, ((struct wo_entry){ wo_read_text (WO_SHARING_FEATURE),
                                            .is_forbidden = true }));
}

void
add_descriptions (struct output *output)
{
  const struct link *link = output->link;
  const struct link_options *options = link->options;
  struct wo_producers producers = { 0 };
  struct wo_entries features = { 0 };
  if (link->start)
    wo_add_entry (&features, "bulk-memory", "");
  if (link->has_guards)
    wo_add_entry (&features, "exception-handling", "");
  FOR_EACH (input, link->inputs)
    if (input->is_live)
      {
        wo_read_producers (&producers, note_of (input, WO_PRODUCERS_SECTION));
        wo_read_features (&features, note_of (input, WO_FEATURES_SECTION));
      }
  describe_threads (link, &features);
  struct wo_bytes made_by = { 0 }, needs = { 0 }, hidden = { 0 };
  wo_put_producers (&made_by, &producers);
  wo_put_features (&needs, &features);
  if (!options->strip_all
      || has_argument (&options->kept_sections, WO_PRODUCERS_SECTION))
    add_custom_section (output, WO_PRODUCERS_SECTION, made_by);
  add_custom_section (output, WO_FEATURES_SECTION, needs);
  if (link->null_size && options->entry && !options->strip_all
      && matches (options->entry, "_start"))
    {
      struct wo_bytes size = { 0 };
      wo_put_u32 (&size, link->null_size);
      add_custom_section (output, WO_NULL_SECTION, size);
    }
  if (options->relocatable)
    add_custom_section (output, WO_TYPE_NOTES_SECTION, gather_types (link));
  if (options->shared)
    add_custom_section (output, WO_SHARED_SECTION, describe_library (link));
  else if (options->relocatable)
    {
      FOR_EACH (symbol, link->symbols)
        if (symbol->is_private)
          wo_put_name (&hidden, symbol->name);
      add_custom_section (output, WO_HIDDEN_SECTION, hidden);
    }
}
