/* DWARF's entries and attributes, and the three sections that hold them.  */

#include "wasm/debug/dwarf-parts.h"

struct attribute
{
  struct attribute *next;
  enum dwarf_attribute name : 16;
  enum dwarf_form form : 16;
  /* Whether NUMBER is an offset in SECTION, and not a constant.  */
  bool is_offset;
  uint64_t number;
  union
  {
    struct wo_entry *target;
    struct wo_symbol *function;
    const struct wo_section *section;
    struct wo_expression *expression;
  };
};

struct wo_entry
{
  struct wo_dwarf *dwarf;
  enum dwarf_tag tag;
  uint32_t offset; /* Once it is written.  */
  struct attribute *first_attribute, *last_attribute;
  struct wo_entry *parent, *first_child, *last_child, *next;
};

static hashval_t
hash_interned (const void *entry)
{
  const struct wo_interned *interned = entry;
  return iterative_hash (interned->bytes, interned->size, 0);
}

static int
interned_equal (const void *first, const void *second)
{
  const struct wo_interned *a = first, *b = second;
  return a->size == b->size && memcmp (a->bytes, b->bytes, a->size) == 0;
}

const struct wo_interned *
wo_intern_bytes (struct wo_dwarf *dwarf, htab_t *table, const void *bytes,
                 size_t size, uint32_t number)
{
  if (!*table)
    *table = htab_create (256, hash_interned, interned_equal, NULL);
  struct wo_interned key = { bytes, size, number };
  void **slot = htab_find_slot (*table, &key, INSERT);
  if (!*slot)
    {
      key.bytes = obstack_copy (&dwarf->storage, bytes, size);
      *slot = obstack_copy (&dwarf->storage, &key, sizeof key);
    }
  return *slot;
}

struct wo_entry *
wo_new_entry (struct wo_dwarf *dwarf, enum dwarf_tag tag)
{
  struct wo_entry *entry = wo_zeroed (&dwarf->storage, sizeof *entry);
  entry->dwarf = dwarf;
  entry->tag = tag;
  return entry;
}

void
wo_adopt (struct wo_entry *parent, struct wo_entry *child)
{
  child->parent = parent;
  *(parent->last_child ? &parent->last_child->next : &parent->first_child)
      = child;
  parent->last_child = child;
}

struct wo_entry *
wo_new_child (struct wo_entry *parent, enum dwarf_tag tag)
{
  struct wo_entry *child = wo_new_entry (parent->dwarf, tag);
  wo_adopt (parent, child);
  return child;
}

static struct attribute *
add (struct wo_entry *entry, enum dwarf_attribute name, enum dwarf_form form,
     uint64_t number)
{
  struct attribute *attribute
      = wo_zeroed (&entry->dwarf->storage, sizeof *attribute);
  attribute->name = name;
  attribute->form = form;
  attribute->number = number;
  *(entry->last_attribute ? &entry->last_attribute->next
                          : &entry->first_attribute)
      = attribute;
  return entry->last_attribute = attribute;
}

/* FORM, which came with version 4, or what stood for it before.  */

static enum dwarf_form
newer_form (const struct wo_entry *entry, enum dwarf_form form,
            enum dwarf_form older)
{
  return entry->dwarf->version >= 4 ? form : older;
}

void
wo_set_flag (struct wo_entry *entry, enum dwarf_attribute name)
{
  add (entry, name, newer_form (entry, DW_FORM_flag_present, DW_FORM_flag), 1);
}

void
wo_set_number (struct wo_entry *entry, enum dwarf_attribute name,
               uint64_t number)
{
  add (entry, name, DW_FORM_udata, number);
}

void
wo_set_signed (struct wo_entry *entry, enum dwarf_attribute name,
               int64_t number)
{
  add (entry, name, DW_FORM_sdata, number);
}

static void
add_offset (struct wo_entry *entry, enum dwarf_attribute name,
            enum dwarf_form form, const struct wo_section *section,
            uint32_t offset)
{
  struct attribute *attribute = add (entry, name, form, offset);
  attribute->is_offset = true;
  attribute->section = section;
}

void
wo_set_offset (struct wo_entry *entry, enum dwarf_attribute name,
               const struct wo_section *section, uint32_t offset)
{
  add_offset (entry, name,
              newer_form (entry, DW_FORM_sec_offset, DW_FORM_data4), section,
              offset);
}

void
wo_set_text (struct wo_entry *entry, enum dwarf_attribute name,
             const char *text)
{
  if (!text)
    return;
  struct wo_dwarf *dwarf = entry->dwarf;
  struct wo_bytes *all = &dwarf->str->bytes;
  const struct wo_interned *string = wo_intern_bytes (
      dwarf, &dwarf->strings, text, strlen (text) + 1, all->size);
  if (string->number == all->size)
    wo_put_bytes (all, text, string->size);
  add_offset (entry, name, DW_FORM_strp, dwarf->str, string->number);
}

void
wo_set_reference (struct wo_entry *entry, enum dwarf_attribute name,
                  struct wo_entry *target)
{
  if (target)
    add (entry, name, DW_FORM_ref4, 0)->target = target;
}

void
wo_set_range (struct wo_entry *entry, struct wo_symbol *function,
              struct wo_range range)
{
  add (entry, DW_AT_low_pc, DW_FORM_addr, range.start)->function = function;
  if (function && entry->dwarf->version >= 4)
    wo_set_number (entry, DW_AT_high_pc, range.end - range.start);
  else if (function)
    add (entry, DW_AT_high_pc, DW_FORM_addr, range.end)->function = function;
}

void
wo_relocate_expression (struct wo_expression *expression,
                        enum wo_relocation_type type, struct wo_symbol *symbol,
                        int32_t addend)
{
  expression->is_relocated = true;
  expression->relocation
      = (struct wo_relocation){ .type = type,
                                .offset = expression->bytes.size,
                                .symbol = symbol,
                                .addend = addend };
  wo_put_u32 (&expression->bytes, addend);
}

void
wo_put_expression (struct wo_section *section,
                   struct wo_expression *expression)
{
  expression->relocation.offset += section->bytes.size;
  if (expression->is_relocated)
    WO_PUSH (section->relocations, expression->relocation);
  wo_put_bytes (&section->bytes, expression->bytes.data,
                expression->bytes.size);
}

void
wo_set_expression (struct wo_entry *entry, enum dwarf_attribute name,
                   struct wo_expression *expression)
{
  struct obstack *storage = &entry->dwarf->storage;
  struct wo_expression *copy
      = obstack_copy (storage, expression, sizeof *expression);
  copy->bytes.data
      = obstack_copy (storage, expression->bytes.data, expression->bytes.size);
  wo_bytes_free (&expression->bytes);
  add (entry, name, newer_form (entry, DW_FORM_exprloc, DW_FORM_block), 0)
      ->expression
      = copy;
}

void
wo_set_member_offset (struct wo_entry *entry, uint64_t offset)
{
  if (entry->dwarf->version > 2)
    return wo_set_number (entry, DW_AT_data_member_location, offset);
  struct wo_expression sum = { 0 };
  wo_put_byte (&sum.bytes, DW_OP_plus_uconst);
  wo_put_uleb (&sum.bytes, offset);
  wo_set_expression (entry, DW_AT_data_member_location, &sum);
}

void
wo_set_virtual_offset (struct wo_entry *entry, int64_t vtable_offset)
{
  static const unsigned char before[]
      = { DW_OP_dup, DW_OP_deref, DW_OP_constu };
  static const unsigned char after[]
      = { DW_OP_minus, DW_OP_deref, DW_OP_plus };
  struct wo_expression place = { 0 };
  wo_put_bytes (&place.bytes, before, sizeof before);
  wo_put_uleb (&place.bytes, -vtable_offset);
  wo_put_bytes (&place.bytes, after, sizeof after);
  wo_set_expression (entry, DW_AT_data_member_location, &place);
}

void
wo_set_operations (struct wo_entry *entry, enum dwarf_attribute name,
                   struct wo_bytes operations)
{
  wo_set_expression (entry, name,
                     &(struct wo_expression){ .bytes = operations });
}

void
wo_set_address (struct wo_entry *entry, struct wo_symbol *symbol,
                uint32_t offset)
{
  struct wo_expression address = { 0 };
  wo_put_byte (&address.bytes, DW_OP_addr);
  wo_relocate_expression (&address, RELOCATE_ADDRESS_I32, symbol,
                          (int32_t) offset);
  wo_set_expression (entry, DW_AT_location, &address);
}

void
wo_put_u16 (struct wo_bytes *bytes, unsigned value)
{
  wo_put_byte (bytes, value & 0xff);
  wo_put_byte (bytes, value >> 8);
}

void
wo_close_length (struct wo_bytes *bytes, size_t offset)
{
  wo_overwrite_u32 (bytes, offset, bytes->size - offset - sizeof (uint32_t));
}

struct writer
{
  struct wo_dwarf *dwarf;
  struct wo_bytes shape;
  unsigned abbreviation_count;
  /* Each reference, with its place as its NUMBER.  */
  WO_VEC (struct attribute *) references;
};

static unsigned
abbreviation_for (struct writer *writer, const struct wo_entry *entry)
{
  struct wo_dwarf *dwarf = writer->dwarf;
  struct wo_bytes *shape = &writer->shape;
  shape->size = 0;
  wo_put_uleb (shape, entry->tag);
  wo_put_byte (shape, entry->first_child != NULL);
  for (struct attribute *each = entry->first_attribute; each;
       each = each->next)
    {
      wo_put_uleb (shape, each->name);
      wo_put_uleb (shape, each->form);
    }
  wo_put_u16 (shape, 0);
  unsigned number
      = wo_intern_bytes (dwarf, &dwarf->abbreviations, shape->data,
                         shape->size, writer->abbreviation_count + 1)
            ->number;
  if (number > writer->abbreviation_count)
    {
      wo_put_uleb (&dwarf->abbrev->bytes, ++writer->abbreviation_count);
      wo_put_bytes (&dwarf->abbrev->bytes, shape->data, shape->size);
    }
  return number;
}

static void
write_attribute (struct writer *writer, struct attribute *attribute)
{
  struct wo_section *info = writer->dwarf->info;
  if (attribute->is_offset)
    return wo_put_section_offset (info, attribute->section, attribute->number);
  switch (attribute->form)
    {
    case DW_FORM_flag:
    case DW_FORM_udata:
      return wo_put_uleb (&info->bytes, attribute->number);
    case DW_FORM_sdata:
      return wo_put_sleb (&info->bytes, (int64_t) attribute->number);
    case DW_FORM_addr:
      if (!attribute->function)
        return wo_put_u32 (&info->bytes, 0);
      return wo_put_relocated (info, RELOCATE_FUNCTION_OFFSET,
                               attribute->function,
                               (int32_t) attribute->number);
    case DW_FORM_ref4:
      attribute->number = info->bytes.size;
      WO_PUSH (writer->references, attribute);
      return wo_put_u32 (&info->bytes, 0);
    case DW_FORM_block:
    case DW_FORM_exprloc:
      wo_put_uleb (&info->bytes, attribute->expression->bytes.size);
      return wo_put_expression (info, attribute->expression);
    default:
      return;
    }
}

static void
write_header (struct wo_dwarf *dwarf)
{
  struct wo_bytes *out = &dwarf->info->bytes;
  wo_put_u32 (out, 0);
  wo_put_u16 (out, dwarf->version);
  if (dwarf->version >= 5)
    {
      wo_put_byte (out, DW_UT_compile);
      wo_put_byte (out, WO_ADDRESS_SIZE);
    }
  wo_put_section_offset (dwarf->info, dwarf->abbrev, 0);
  if (dwarf->version < 5)
    wo_put_byte (out, WO_ADDRESS_SIZE);
}

void
wo_write_entries (struct wo_dwarf *dwarf)
{
  struct writer writer = { .dwarf = dwarf };
  struct wo_bytes *out = &dwarf->info->bytes;
  write_header (dwarf);
  for (struct wo_entry *entry = dwarf->unit; entry;)
    {
      entry->offset = out->size;
      wo_put_uleb (out, abbreviation_for (&writer, entry));
      for (struct attribute *each = entry->first_attribute; each;
           each = each->next)
        write_attribute (&writer, each);
      if (entry->first_child)
        {
          entry = entry->first_child;
          continue;
        }
      for (; !entry->next && entry->parent; entry = entry->parent)
        wo_put_byte (out, 0);
      entry = entry->next;
    }
  wo_put_byte (&dwarf->abbrev->bytes, 0);
  wo_close_length (out, 0);

  for (unsigned i = 0; i < writer.references.count; i++)
    wo_overwrite_u32 (out, writer.references.items[i]->number,
                      writer.references.items[i]->target->offset);
  WO_FREE (writer.references);
  wo_bytes_free (&writer.shape);
}
