/* Making the entries of .debug_info follow code that has moved, with their
   lists of ranges and of locations.

   A unit changes size only where a high_pc is a LEB, as ours are.  Ours refer
   to an entry by DW_FORM_ref4 alone, so other references within a unit stay
   true.  */

#include "wasm/optimize/dwarf/mover.h"

/* Before version 5, this start makes an item's end the base address.  */
#define SELECTS_BASE UINT32_MAX

struct attribute
{
  uint64_t name, form;
  uint64_t number; /* Its value, if that is one.  */
  struct wo_reader bytes;
};

struct unit
{
  struct dwarf_mover *mover;
  uint32_t start;
  unsigned version;
  /* By code, from 1: each abbreviation's names and forms.  */
  WO_VEC (struct wo_reader) abbreviations;
  WO_VEC (struct attribute) attributes; /* Of the present entry.  */
  uint64_t base_address;
  /* For a section of addresses or lists: where the unit's table starts.  */
  uint64_t tables[DEBUG_SECTION_COUNT];
};

/* False after the last.  */

static bool
get_name_and_form (struct wo_reader *in, struct attribute *attribute)
{
  attribute->name = wo_get_uleb (in);
  attribute->form = wo_get_uleb (in);
  if (attribute->form == DW_FORM_implicit_const)
    wo_get_sleb (in);
  return attribute->name != 0;
}

static void
read_abbreviations (struct unit *unit, uint32_t offset)
{
  struct wo_reader in
      = wo_read_from (&unit->mover->sections[DEBUG_ABBREV], offset);
  while (wo_get_uleb (&in) == unit->abbreviations.count + 1)
    {
      wo_get_uleb (&in); /* The tag.  */
      wo_get_byte (&in); /* Whether it has children.  */
      WO_PUSH (unit->abbreviations, in);
      for (struct attribute skipped; get_name_and_form (&in, &skipped);)
        continue;
    }
}

/* The bytes in a value of each form that has a fixed number of them.  */
static const unsigned char form_sizes[] = {
  [DW_FORM_data1] = 1,      [DW_FORM_flag] = 1,      [DW_FORM_ref1] = 1,
  [DW_FORM_strx1] = 1,      [DW_FORM_addrx1] = 1,    [DW_FORM_block1] = 1,
  [DW_FORM_data2] = 2,      [DW_FORM_ref2] = 2,      [DW_FORM_strx2] = 2,
  [DW_FORM_addrx2] = 2,     [DW_FORM_block2] = 2,    [DW_FORM_strx3] = 3,
  [DW_FORM_addrx3] = 3,     [DW_FORM_data4] = 4,     [DW_FORM_ref4] = 4,
  [DW_FORM_strx4] = 4,      [DW_FORM_addrx4] = 4,    [DW_FORM_block4] = 4,
  [DW_FORM_addr] = 4,       [DW_FORM_strp] = 4,      [DW_FORM_ref_addr] = 4,
  [DW_FORM_sec_offset] = 4, [DW_FORM_line_strp] = 4, [DW_FORM_data8] = 8,
  [DW_FORM_ref8] = 8,       [DW_FORM_data16] = 16
};

/* Step over a value of FORM, and return it if it is a number.  */

static uint64_t
get_value (struct unit *unit, struct wo_reader *in, uint64_t form)
{
  unsigned size = form < ARRAY_SIZE (form_sizes) ? form_sizes[form] : 0;
  uint64_t number = 0;
  for (unsigned i = 0; i < size; i++)
    number |= (uint64_t) wo_get_byte (in) << i % 8 * 8;
  switch (form)
    {
    case DW_FORM_block:
    case DW_FORM_exprloc:
      number = wo_get_uleb (in);
      /* Fall through.  */
    case DW_FORM_block1:
    case DW_FORM_block2:
    case DW_FORM_block4:
      wo_get_bytes (in, number);
      return 0;
    case DW_FORM_string:
      while (wo_get_byte (in))
        continue;
      return 0;
    case DW_FORM_sdata:
      return wo_get_sleb (in);
    case DW_FORM_udata:
    case DW_FORM_strx:
    case DW_FORM_addrx:
    case DW_FORM_loclistx:
    case DW_FORM_rnglistx:
      return wo_get_uleb (in);
    case DW_FORM_flag_present:
    case DW_FORM_implicit_const:
      return 0;
    default:
      unit->mover->failed |= !size;
      return number;
    }
}

/* Move the unit's address number INDEX, and return the old one.  The table
   also holds addresses of data, so only its users can tell which to move.  */

static uint64_t
move_indexed (struct unit *unit, uint64_t index)
{
  struct wasm_patched *section = &unit->mover->sections[DEBUG_ADDR];
  struct wo_reader in = wo_read_from (
      section, unit->tables[DEBUG_ADDR] + index * sizeof (uint32_t));
  uint64_t address = wo_move_address (unit->mover, section, &in, false, 0);
  unit->mover->failed |= in.failed;
  return address;
}

/* These move an item of a list, and return false at the list's end.  */

static bool
move_old_item (struct unit *unit, enum dwarf_section id, struct wo_reader *in,
               uint64_t *base)
{
  struct wasm_patched *section = &unit->mover->sections[id];
  struct wo_reader ahead = *in;
  uint32_t start = wo_get_u32 (&ahead);
  if (start == SELECTS_BASE)
    {
      *in = ahead;
      *base = wo_move_address (unit->mover, section, in, false, 0);
      return true;
    }
  if (wo_get_u32 (&ahead) == 0 && start == 0)
    return false;
  wo_move_address (unit->mover, section, in, false, *base);
  wo_move_address (unit->mover, section, in, false, *base);
  if (id == DEBUG_LOC)
    get_value (unit, in, DW_FORM_block2);
  return true;
}

static bool
move_item (struct unit *unit, enum dwarf_section id, struct wo_reader *in,
           uint64_t *base)
{
  struct dwarf_mover *mover = unit->mover;
  struct wasm_patched *section = &mover->sections[id];
  unsigned kind = wo_get_byte (in);
  /* Ranges have the same kinds, but for the default location.  */
  kind += id == DEBUG_RNGLISTS && kind >= DW_LLE_default_location;
  switch (kind)
    {
    case DW_LLE_end_of_list:
      return false;
    case DW_LLE_base_addressx:
      *base = move_indexed (unit, wo_get_uleb (in));
      return true;
    case DW_LLE_base_address:
      *base = wo_move_address (mover, section, in, false, 0);
      return true;
    case DW_LLE_startx_endx:
      move_indexed (unit, wo_get_uleb (in));
      move_indexed (unit, wo_get_uleb (in));
      break;
    case DW_LLE_startx_length:
      wo_move_address (mover, section, in, true,
                       move_indexed (unit, wo_get_uleb (in)));
      break;
    case DW_LLE_offset_pair:
      wo_move_address (mover, section, in, true, *base);
      wo_move_address (mover, section, in, true, *base);
      break;
    case DW_LLE_start_end:
      wo_move_address (mover, section, in, false, 0);
      wo_move_address (mover, section, in, false, 0);
      break;
    case DW_LLE_start_length:
      wo_move_address (mover, section, in, true,
                       wo_move_address (mover, section, in, false, 0));
      break;
    default:
      mover->failed |= kind != DW_LLE_default_location;
    }
  if (id == DEBUG_LOCLISTS)
    wo_get_sized (in);
  return true;
}

static uint32_t
note_offset (struct unit *unit, struct attribute attribute,
             enum dwarf_section target, uint32_t base)
{
  struct wasm_patched *sections = unit->mover->sections;
  return wo_get_offset (&sections[DEBUG_INFO], &attribute.bytes,
                        &sections[target], base);
}

/* Move the list that ATTRIBUTE names, in the section OLD or NEW as the version
   has it.  */

static void
move_list (struct unit *unit, struct attribute attribute,
           enum dwarf_section old, enum dwarf_section new)
{
  enum dwarf_section id = unit->version < 5 ? old : new;
  struct wasm_patched *section = &unit->mover->sections[id];
  uint64_t offset;
  if (attribute.form == DW_FORM_loclistx || attribute.form == DW_FORM_rnglistx)
    {
      struct wo_reader slot = wo_read_from (
          section, unit->tables[id] + attribute.number * sizeof (uint32_t));
      offset = unit->tables[id] + wo_get_u32 (&slot);
      unit->mover->failed |= slot.failed;
    }
  else
    offset = note_offset (unit, attribute, id, 0);
  struct wo_reader in = wo_read_from (section, offset);
  uint64_t base = unit->base_address;
  while ((id == old ? move_old_item : move_item) (unit, id, &in, &base))
    continue;
  unit->mover->failed |= in.failed;
}

/* Deal with ATTRIBUTE, which points into another section.  */

static void
follow (struct unit *unit, struct attribute attribute)
{
  switch (attribute.name)
    {
    case DW_AT_location:
    case DW_AT_frame_base:
      move_list (unit, attribute, DEBUG_LOC, DEBUG_LOCLISTS);
      break;
    case DW_AT_ranges:
      move_list (unit, attribute, DEBUG_RANGES, DEBUG_RNGLISTS);
      break;
    case DW_AT_stmt_list:
      note_offset (unit, attribute, DEBUG_LINE, 0);
      break;
    case DW_AT_addr_base:
    case DW_AT_loclists_base:
    case DW_AT_rnglists_base:
    case DW_AT_str_offsets_base:
    case DW_AT_macro_info:
      break;
    default:
      /* Before version 4, data4 is both an offset and a constant.  */
      unit->mover->failed |= attribute.form != DW_FORM_data4;
    }
}

static void
note_table (struct unit *unit, struct attribute attribute)
{
  enum dwarf_section id
      = attribute.name == DW_AT_addr_base       ? DEBUG_ADDR
        : attribute.name == DW_AT_loclists_base ? DEBUG_LOCLISTS
        : attribute.name == DW_AT_rnglists_base ? DEBUG_RNGLISTS
                                                : DEBUG_SECTION_COUNT;
  if (id != DEBUG_SECTION_COUNT)
    unit->tables[id] = note_offset (unit, attribute, id, 0);
}

static void
read_entry (struct unit *unit, struct wo_reader *in)
{
  unit->attributes.count = 0;
  uint64_t code = wo_get_uleb (in);
  unit->mover->failed |= code > unit->abbreviations.count;
  if (!code || unit->mover->failed)
    return;
  struct wo_reader abbreviation = unit->abbreviations.items[code - 1];
  for (struct attribute next; get_name_and_form (&abbreviation, &next);)
    {
      next.bytes = *in;
      next.number = get_value (unit, in, next.form);
      next.bytes.end = in->next;
      note_table (unit, next);
      WO_PUSH (unit->attributes, next);
    }
}

static bool
is_address (uint64_t form)
{
  return form == DW_FORM_addr || form == DW_FORM_addrx
         || (form >= DW_FORM_addrx1 && form <= DW_FORM_addrx4);
}

/* Move the present entry's addresses, and return its old low_pc.  */

static uint64_t
move_addresses (struct unit *unit)
{
  uint64_t low_pc = 0;
  for (unsigned i = 0; i < unit->attributes.count; i++)
    {
      struct attribute next = unit->attributes.items[i];
      if (!is_address (next.form))
        continue;
      uint64_t address
          = next.form == DW_FORM_addr
                ? wo_move_address (unit->mover,
                                   &unit->mover->sections[DEBUG_INFO],
                                   &next.bytes, false, 0)
                : move_indexed (unit, next.number);
      if (next.name == DW_AT_low_pc)
        low_pc = address;
    }
  return low_pc;
}

static void
move_attribute (struct unit *unit, struct attribute attribute, uint64_t low_pc)
{
  struct dwarf_mover *mover = unit->mover;
  uint64_t form = attribute.form;
  if (attribute.name == DW_AT_high_pc && !is_address (form))
    {
      mover->failed |= form != DW_FORM_udata && form != DW_FORM_data4;
      wo_move_address (mover, &mover->sections[DEBUG_INFO], &attribute.bytes,
                       form == DW_FORM_udata, low_pc);
    }
  else if (form == DW_FORM_ref4 || form == DW_FORM_ref_addr)
    note_offset (unit, attribute, DEBUG_INFO,
                 form == DW_FORM_ref4 ? unit->start : 0);
  else if (form == DW_FORM_sec_offset || form == DW_FORM_loclistx
           || form == DW_FORM_rnglistx
           || (form == DW_FORM_data4 && unit->version < 4))
    follow (unit, attribute);
}

static void
read_header (struct unit *unit, struct wo_reader *in)
{
  unit->version = get_value (unit, in, DW_FORM_data2);
  unsigned address_size = 0;
  if (unit->version >= 5)
    {
      unit->mover->failed |= wo_get_byte (in) != DW_UT_compile;
      address_size = wo_get_byte (in);
    }
  read_abbreviations (unit, wo_get_u32 (in));
  if (unit->version < 5)
    address_size = wo_get_byte (in);
  unit->mover->failed
      |= unit->version > 5 || address_size != sizeof (uint32_t);
}

void
wo_move_entries (struct dwarf_mover *mover)
{
  struct wasm_patched *section = &mover->sections[DEBUG_INFO];
  for (struct wo_reader all = wo_read_from (section, 0); wo_remaining (&all);)
    {
      struct unit unit = { mover, .start = all.next - section->old.data };
      struct wo_reader in = wo_get_unit (section, &all);
      read_header (&unit, &in);
      for (bool is_first = true; !mover->failed && wo_remaining (&in);
           is_first = false)
        {
          read_entry (&unit, &in);
          uint64_t low_pc = move_addresses (&unit);
          if (is_first)
            unit.base_address = low_pc;
          for (unsigned i = 0; i < unit.attributes.count; i++)
            move_attribute (&unit, unit.attributes.items[i], low_pc);
        }
      mover->failed |= in.failed;
      WO_FREE (unit.abbreviations);
      WO_FREE (unit.attributes);
    }
}
