/* Reading, merging and writing the lists of producers and of features.  */

#include "wasm/format/descriptions.h"

static const char *const field_names[WO_PRODUCER_FIELDS]
    = { "language", "processed-by", "sdk" };

bool
wo_has_entry (const struct wo_entries *entries, struct wo_reader name)
{
  for (unsigned i = 0; i < entries->count; i++)
    if (wo_same_bytes (entries->items[i].name, name))
      return true;
  return false;
}

static void
add_once (struct wo_entries *entries, struct wo_entry entry)
{
  if (!wo_has_entry (entries, entry.name))
    WO_PUSH (*entries, entry);
}

void
wo_add_entry (struct wo_entries *entries, const char *name,
              const char *version)
{
  add_once (entries, (struct wo_entry){ wo_read_text (name),
                                        wo_read_text (version), false });
}

void
wo_read_producers (struct wo_producers *producers, struct wo_reader contents)
{
  for (size_t fields = wo_get_count (&contents); fields > 0; fields--)
    {
      struct wo_reader field = wo_get_sized (&contents);
      for (size_t left = wo_get_count (&contents); left > 0; left--)
        {
          struct wo_entry entry = { .name = wo_get_sized (&contents) };
          entry.version = wo_get_sized (&contents);
          for (size_t k = 0; k < WO_PRODUCER_FIELDS && !contents.failed; k++)
            if (wo_reader_equals (&field, field_names[k]))
              add_once (&producers->fields[k], entry);
        }
    }
}

void
wo_read_features (struct wo_entries *features, struct wo_reader contents)
{
  for (size_t left = wo_get_count (&contents); left > 0; left--)
    {
      bool is_used = wo_get_byte (&contents) != '-';
      struct wo_entry entry = { .name = wo_get_sized (&contents) };
      if (is_used && !contents.failed)
        add_once (features, entry);
    }
}

int
wo_feature_mark (struct wo_reader contents, const char *name)
{
  for (size_t left = wo_get_count (&contents); left > 0; left--)
    {
      int mark = wo_get_byte (&contents) == '-' ? '-' : '+';
      struct wo_reader found = wo_get_sized (&contents);
      if (!contents.failed && wo_reader_equals (&found, name))
        return mark;
    }
  return 0;
}

void
wo_put_producers (struct wo_bytes *out, struct wo_producers *producers)
{
  struct wo_list fields = { 0 };
  for (size_t k = 0; k < WO_PRODUCER_FIELDS; k++)
    {
      struct wo_entries *entries = &producers->fields[k];
      if (entries->count == 0)
        continue;
      wo_put_name (wo_add_item (&fields), field_names[k]);
      wo_put_uleb (&fields.bytes, entries->count);
      for (unsigned i = 0; i < entries->count; i++)
        {
          wo_put_sized_rest (&fields.bytes, entries->items[i].name);
          wo_put_sized_rest (&fields.bytes, entries->items[i].version);
        }
      WO_FREE (*entries);
    }
  wo_put_list (out, &fields);
}

void
wo_put_features (struct wo_bytes *out, struct wo_entries *features)
{
  wo_put_uleb (out, features->count);
  for (unsigned i = 0; i < features->count; i++)
    {
      wo_put_byte (out, features->items[i].is_forbidden ? '-' : '+');
      wo_put_sized_rest (out, features->items[i].name);
    }
  WO_FREE (*features);
}
