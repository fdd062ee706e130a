/* DWARF's lists of ranges and of locations.  Version 5 has other sections and
   encodings for them than the earlier ones.  */

#include "wasm/debug/dwarf-parts.h"

/* Before version 5, this start makes an entry's end the base address.  */
#define SELECTS_BASE UINT32_MAX

/* What the two kinds of list do differently.  */
struct kind
{
  const char *old_name, *name;
  unsigned base_address, offset_pair;
};

static const struct kind range_lists
    = { ".debug_ranges", ".debug_rnglists", DW_RLE_base_address,
        DW_RLE_offset_pair };
static const struct kind location_lists
    = { ".debug_loc", ".debug_loclists", DW_LLE_base_address,
        DW_LLE_offset_pair };

static void
open_list (struct wo_dwarf *dwarf, const struct kind *kind,
           struct wo_section **section, struct wo_entry *entry,
           enum dwarf_attribute name)
{
  if (!*section && dwarf->version < 5)
    *section = wo_new_section (dwarf->object, kind->old_name);
  else if (!*section)
    {
      *section = wo_new_section (dwarf->object, kind->name);
      struct wo_bytes *out = &(*section)->bytes;
      wo_put_u32 (out, 0);
      wo_put_u16 (out, dwarf->version);
      wo_put_byte (out, WO_ADDRESS_SIZE);
      wo_put_byte (out, 0); /* No segments.  */
      wo_put_u32 (out, 0);  /* No table of offsets.  */
    }
  wo_set_offset (entry, name, *section, (*section)->bytes.size);
}

static void
put_base (const struct wo_dwarf *dwarf, const struct kind *kind,
          struct wo_section *section, struct wo_symbol *function)
{
  if (dwarf->version < 5)
    wo_put_u32 (&section->bytes, SELECTS_BASE);
  else
    wo_put_byte (&section->bytes, kind->base_address);
  wo_put_relocated (section, RELOCATE_FUNCTION_OFFSET, function, 0);
}

static void
put_range (const struct wo_dwarf *dwarf, const struct kind *kind,
           struct wo_bytes *out, struct wo_range range)
{
  if (dwarf->version < 5)
    {
      wo_put_u32 (out, range.start);
      wo_put_u32 (out, range.end);
      return;
    }
  wo_put_byte (out, kind->offset_pair);
  wo_put_uleb (out, range.start);
  wo_put_uleb (out, range.end);
}

static void
close_list (const struct wo_dwarf *dwarf, struct wo_section *section)
{
  static const unsigned char zeros[2 * WO_ADDRESS_SIZE];
  wo_put_bytes (&section->bytes, zeros, dwarf->version < 5 ? sizeof zeros : 1);
}

void
wo_set_ranges (struct wo_dwarf *dwarf, struct wo_entry *entry,
               struct wo_symbol *function, const struct wo_range_list *ranges)
{
  if (ranges->count == 1)
    return wo_set_range (entry, function, ranges->items[0]);
  open_list (dwarf, &range_lists, &dwarf->ranges, entry, DW_AT_ranges);
  put_base (dwarf, &range_lists, dwarf->ranges, function);
  for (unsigned i = 0; i < ranges->count; i++)
    put_range (dwarf, &range_lists, &dwarf->ranges->bytes, ranges->items[i]);
  close_list (dwarf, dwarf->ranges);
}

void
wo_open_locations (struct wo_dwarf *dwarf, struct wo_entry *entry,
                   enum dwarf_attribute name, struct wo_symbol *function)
{
  open_list (dwarf, &location_lists, &dwarf->locations, entry, name);
  put_base (dwarf, &location_lists, dwarf->locations, function);
}

void
wo_add_location (struct wo_dwarf *dwarf, struct wo_range range,
                 struct wo_expression *expression)
{
  struct wo_bytes *out = &dwarf->locations->bytes;
  put_range (dwarf, &location_lists, out, range);
  if (dwarf->version < 5)
    wo_put_u16 (out, expression->bytes.size);
  else
    wo_put_uleb (out, expression->bytes.size);
  wo_put_expression (dwarf->locations, expression);
  wo_bytes_free (&expression->bytes);
}

void
wo_close_locations (struct wo_dwarf *dwarf)
{
  close_list (dwarf, dwarf->locations);
}

void
wo_finish_lists (struct wo_dwarf *dwarf)
{
  if (dwarf->functions.count)
    {
      wo_set_range (dwarf->unit, NULL, (struct wo_range){ 0, 0 });
      open_list (dwarf, &range_lists, &dwarf->ranges, dwarf->unit,
                 DW_AT_ranges);
      for (unsigned i = 0; i < dwarf->functions.count; i++)
        {
          struct wo_extent extent = dwarf->functions.items[i];
          put_base (dwarf, &range_lists, dwarf->ranges, extent.function);
          put_range (dwarf, &range_lists, &dwarf->ranges->bytes,
                     (struct wo_range){ 0, extent.size });
        }
      close_list (dwarf, dwarf->ranges);
    }
  if (dwarf->version >= 5 && dwarf->ranges)
    wo_close_length (&dwarf->ranges->bytes, 0);
  if (dwarf->version >= 5 && dwarf->locations)
    wo_close_length (&dwarf->locations->bytes, 0);
}
