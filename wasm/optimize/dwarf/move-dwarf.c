/* Making DWARF follow code that has moved: the map of addresses, and the
   sections that can be read on their own.  */

#include <fnmatch.h>

#include "wasm/optimize/dwarf/mover.h"

static const char *const section_names[DEBUG_SECTION_COUNT]
    = { ".debug_info",     ".debug_abbrev", ".debug_addr",
        ".debug_aranges",  ".debug_line",   ".debug_loc",
        ".debug_loclists", ".debug_ranges", ".debug_rnglists" };

uint64_t
wo_new_address (const struct dwarf_mover *mover, uint64_t address)
{
  const struct wasm_move *moves = mover->moves.items;
  unsigned low = 0, high = mover->moves.count - 1;
  if (address < moves[low].from || address > moves[high].from)
    return address;
  while (low < high)
    {
      unsigned middle = (low + high) / 2;
      if (moves[middle].from < address)
        low = middle + 1;
      else
        high = middle;
    }
  if (moves[low].from == address)
    return moves[low].to;
  uint64_t shifted = moves[low - 1].to + (address - moves[low - 1].from);
  return shifted < moves[low].to ? shifted : moves[low].to;
}

struct wo_reader
wo_read_from (const struct wasm_patched *section, uint64_t offset)
{
  struct wo_reader in = wo_open_span (section->old).in;
  wo_get_bytes (&in, offset);
  return in;
}

struct wo_reader
wo_get_unit (struct wasm_patched *section, struct wo_reader *in)
{
  uint32_t start = in->next - section->old.data + sizeof (uint32_t);
  return wo_get_bytes (in, wo_get_offset (section, in, section, start));
}

uint64_t
wo_move_address (struct dwarf_mover *mover, struct wasm_patched *section,
                 struct wo_reader *in, bool is_leb, uint64_t base)
{
  const unsigned char *start = in->next;
  uint64_t old = is_leb ? wo_get_uleb (in) : wo_get_u32 (in);
  uint64_t new
      = wo_new_address (mover, base + old) - wo_new_address (mover, base);
  if (new != old && !in->failed)
    {
      struct wo_bytes bytes = { 0 };
      if (is_leb)
        wo_put_uleb (&bytes, new);
      else
        wo_put_u32 (&bytes, new);
      wo_patch (section, start, in->next, &bytes);
    }
  return base + old;
}

struct line_header
{
  unsigned line_range, first_special;
  struct wo_reader operand_counts;
};

/* Step over the header of a table of lines.  */

static struct line_header
get_line_header (struct dwarf_mover *mover, struct wo_reader *unit)
{
  unsigned version = wo_get_byte (unit);
  wo_get_bytes (unit, version >= 5 ? 3 : 1);
  struct wo_reader in = wo_get_bytes (unit, wo_get_u32 (unit));
  unsigned address_step = wo_get_byte (&in);
  wo_get_bytes (&in, version >= 4 ? 3 : 2);
  struct line_header header;
  header.line_range = wo_get_byte (&in);
  header.first_special = wo_get_byte (&in);
  header.operand_counts = wo_get_bytes (&in, header.first_special - 1);
  mover->failed |= in.failed || address_step != 1 || !header.line_range;
  return header;
}

/* The instruction from START up to END, in a table of lines, goes STEP bytes
   on from ADDRESS.  Patch it, and return where it went.  */

static uint64_t
move_step (struct dwarf_mover *mover, const struct line_header *header,
           const unsigned char *start, const unsigned char *end,
           uint64_t address, uint64_t step)
{
  uint64_t new = wo_new_address (mover, address + step)
                 - wo_new_address (mover, address);
  if (new == step)
    return address + step;
  /* A special opcode also steps the line, and adds a row.  */
  bool is_special = *start >= header->first_special;
  unsigned special = *start - step * header->line_range;
  struct wo_bytes bytes = { 0 };
  if (is_special && new <= (UINT8_MAX - special) / header->line_range)
    special += new * header->line_range;
  else
    {
      wo_put_byte (&bytes, DW_LNS_advance_pc);
      wo_put_uleb (&bytes, new);
    }
  if (is_special)
    wo_put_byte (&bytes, special);
  wo_patch (&mover->sections[DEBUG_LINE], start, end, &bytes);
  return address + step;
}

/* Read the operands of OPCODE, and return what it adds to the address.  */

static uint64_t
get_step (const struct line_header *header, unsigned opcode,
          struct wo_reader *in)
{
  if (opcode >= header->first_special)
    return (opcode - header->first_special) / header->line_range;
  unsigned low;
  switch (opcode)
    {
    case DW_LNS_const_add_pc:
      return (UINT8_MAX - header->first_special) / header->line_range;
    case DW_LNS_advance_pc:
      return wo_get_uleb (in);
    case DW_LNS_fixed_advance_pc:
      low = wo_get_byte (in);
      return low | wo_get_byte (in) << 8;
    default:
      for (unsigned i = header->operand_counts.next[opcode - 1]; i > 0; i--)
        wo_get_sleb (in);
      return 0;
    }
}

static void
move_lines (struct dwarf_mover *mover, struct wo_reader *unit)
{
  struct line_header header = get_line_header (mover, unit);
  for (uint64_t address = 0; !mover->failed && wo_remaining (unit);)
    {
      const unsigned char *start = unit->next;
      unsigned opcode = wo_get_byte (unit);
      if (opcode)
        {
          uint64_t step = get_step (&header, opcode, unit);
          address
              = move_step (mover, &header, start, unit->next, address, step);
          continue;
        }
      struct wo_reader extended = wo_get_sized (unit);
      opcode = wo_get_byte (&extended);
      if (opcode == DW_LNE_set_address)
        address = wo_move_address (mover, &mover->sections[DEBUG_LINE],
                                   &extended, false, 0);
      else if (opcode == DW_LNE_end_sequence)
        address = 0;
    }
}

static void
move_address_ranges (struct dwarf_mover *mover, struct wo_reader *unit)
{
  struct wasm_patched *section = &mover->sections[DEBUG_ARANGES];
  wo_get_bytes (unit, 2); /* The version.  */
  wo_get_offset (section, unit, &mover->sections[DEBUG_INFO], 0);
  wo_get_bytes (unit, 6); /* Two sizes, and padding.  */
  while (wo_remaining (unit))
    wo_move_address (mover, section, unit, false,
                     wo_move_address (mover, section, unit, false, 0));
}

/* Version 5 puts a table of offsets before a unit's lists.  */

static void
note_list_offsets (struct wasm_patched *section, struct wo_reader *unit)
{
  wo_get_bytes (unit, 4); /* The version, and two sizes.  */
  uint32_t count = wo_get_u32 (unit), table = unit->next - section->old.data;
  for (; count > 0 && !unit->failed; count--)
    wo_get_offset (section, unit, section, table);
}

static void
move_units (struct dwarf_mover *mover, enum dwarf_section id)
{
  struct wasm_patched *section = &mover->sections[id];
  for (struct wo_reader in = wo_read_from (section, 0); wo_remaining (&in);)
    {
      struct wo_reader unit = wo_get_unit (section, &in);
      if (id == DEBUG_LINE)
        move_lines (mover, &unit);
      else if (id == DEBUG_ARANGES)
        move_address_ranges (mover, &unit);
      else
        note_list_offsets (section, &unit);
      mover->failed |= in.failed || unit.failed;
    }
}

/* Join the moves of each body, placing it as wo_write_wasm will.  Return
   whether any code has moved.  */

static bool
map_code (struct dwarf_mover *mover, struct wasm_module *module,
          const struct wasm_moves *moves)
{
  bool has_moved = false;
  uint32_t offset = wo_uleb_size (module->functions.count
                                  - module->imported[WASM_KIND_FUNCTION]);
  WO_FOR_BODIES (i, module)
    {
      struct wasm_function_entry *function = &module->functions.items[i];
      uint32_t size = function->body.size;
      struct wasm_move ends[] = { { 0, 0 }, { size, size } };
      bool is_new = moves && moves[i].count;
      const struct wasm_move *own = is_new ? moves[i].items : ends;
      offset += wo_uleb_size (size);
      for (unsigned k = 0; k < (is_new ? moves[i].count : 2); k++)
        WO_PUSH (mover->moves,
                 ((struct wasm_move){ function->address + own[k].from,
                                      offset + own[k].to }));
      has_moved |= is_new || function->address != offset;
      function->address = offset;
      offset += size;
    }
  return has_moved;
}

static void
find_sections (struct dwarf_mover *mover, const struct wasm_module *module)
{
  for (unsigned i = 0; i < module->custom_sections.count; i++)
    {
      const struct wasm_custom_section *custom
          = &module->custom_sections.items[i];
      unsigned id = 0;
      while (id < DEBUG_SECTION_COUNT
             && !wo_name_is (custom->name, section_names[id]))
        id++;
      if (id < DEBUG_SECTION_COUNT && !mover->sections[id].old.data)
        mover->sections[id].old = custom->contents;
      /* Strings and the older macros hold no offset that changes.  */
      else if (fnmatch (".debug_!(str|str_offsets|line_str|macinfo)",
                        custom->name.text, FNM_EXTMATCH)
               == 0)
        mover->failed = true;
    }
}

static void
replace_sections (struct dwarf_mover *mover, struct wasm_module *module)
{
  for (unsigned id = 0; id < DEBUG_SECTION_COUNT; id++)
    wo_order_patches (&mover->sections[id]);
  for (unsigned id = 0; id < DEBUG_SECTION_COUNT; id++)
    if (mover->sections[id].old.size)
      {
        struct wo_bytes contents = { 0 };
        wo_apply_patches (&mover->sections[id], &contents);
        *wo_custom_section (module, section_names[id])
            = wo_keep_bytes (module, &contents);
      }
}

void
wo_move_dwarf (struct wasm_module *module, const struct wasm_moves *moves)
{
  struct dwarf_mover mover = { 0 };
  if (map_code (&mover, module, moves))
    {
      wo_forget_all_but_dwarf (module);
      find_sections (&mover, module);
      wo_move_entries (&mover);
      move_units (&mover, DEBUG_LINE);
      move_units (&mover, DEBUG_ARANGES);
      move_units (&mover, DEBUG_LOCLISTS);
      move_units (&mover, DEBUG_RNGLISTS);
      if (mover.failed)
        wo_forget_code_offsets (module);
      else
        replace_sections (&mover, module);
    }
  for (unsigned id = 0; id < DEBUG_SECTION_COUNT; id++)
    {
      WO_FREE (mover.sections[id].patches);
      WO_FREE (mover.sections[id].fields);
    }
  WO_FREE (mover.moves);
}
