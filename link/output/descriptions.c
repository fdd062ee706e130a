/* The custom sections that sum up the inputs: who made them, what an engine
   must support, and for an object what later links need to know.  */

#include "link/output/output.h"

/* A name, with a version if it is a producer's.  */
struct entry
{
  struct wo_reader name, version;
};

struct entries
{
  struct entry *items;
  unsigned count, capacity;
};

static void
add_once (struct entries *entries, struct entry entry)
{
  for (unsigned i = 0; i < entries->count; i++)
    if (same_bytes (entries->items[i].name, entry.name))
      return;
  WO_PUSH (*entries, entry);
}

static void
put_text (struct wo_bytes *out, struct wo_reader text)
{
  wo_put_uleb (out, wo_remaining (&text));
  wo_put_rest (out, &text);
}

static void
gather_producers (struct entries *entries, struct wo_reader note,
                  const char *wanted)
{
  for (size_t fields = wo_get_count (&note); fields > 0; fields--)
    {
      struct wo_reader field = wo_get_sized (&note);
      for (size_t left = wo_get_count (&note); left > 0; left--)
        {
          struct entry entry = { .name = wo_get_sized (&note) };
          entry.version = wo_get_sized (&note);
          if (wo_reader_equals (&field, wanted) && !note.failed)
            add_once (entries, entry);
        }
    }
}

static struct wo_bytes
merge_producers (const struct link *link)
{
  static const char *const fields[] = { "language", "processed-by", "sdk" };
  struct wo_bytes out = { 0 };
  wo_put_byte (&out, 0);
  for (size_t k = 0; k < ARRAY_SIZE (fields); k++)
    {
      struct entries entries = { 0 };
      FOR_EACH (input, link->inputs)
        if (input->is_live)
          gather_producers (&entries, note_of (input, "producers"), fields[k]);
      if (entries.count == 0)
        continue;
      out.data[0]++;
      wo_put_name (&out, fields[k]);
      wo_put_uleb (&out, entries.count);
      for (unsigned i = 0; i < entries.count; i++)
        {
          put_text (&out, entries.items[i].name);
          put_text (&out, entries.items[i].version);
        }
      WO_FREE (entries);
    }
  return out;
}

static struct wo_bytes
merge_features (const struct link *link)
{
  struct entries entries = { 0 };
  if (link->start)
    add_once (&entries,
              (struct entry){ .name = wo_read_text ("bulk-memory") });
  FOR_EACH (input, link->inputs)
    {
      struct wo_reader note = note_of (input, "target_features");
      for (size_t left = input->is_live ? wo_get_count (&note) : 0; left > 0;
           left--)
        {
          bool is_used = wo_get_byte (&note) != '-';
          struct entry entry = { .name = wo_get_sized (&note) };
          if (is_used && !note.failed)
            add_once (&entries, entry);
        }
    }
  struct wo_bytes out = { 0 };
  wo_put_uleb (&out, entries.count);
  for (unsigned i = 0; i < entries.count; i++)
    {
      wo_put_byte (&out, '+');
      put_text (&out, entries.items[i].name);
    }
  WO_FREE (entries);
  return out;
}

static struct wo_bytes
list_hidden (const struct link *link)
{
  struct wo_bytes names = { 0 };
  FOR_EACH (symbol, link->symbols)
    if (symbol->is_private)
      wo_put_name (&names, symbol->name);
  return names;
}

void
add_descriptions (struct output *output)
{
  const struct link *link = output->link;
  const struct link_options *options = link->options;
  if (!options->strip_all
      || has_argument (&options->kept_sections, "producers"))
    add_custom_section (output, "producers", merge_producers (link));
  add_custom_section (output, "target_features", merge_features (link));
  if (options->shared)
    add_custom_section (output, WO_SHARED_SECTION, describe_library (link));
  else if (options->relocatable)
    add_custom_section (output, WO_HIDDEN_SECTION, list_hidden (link));
}
