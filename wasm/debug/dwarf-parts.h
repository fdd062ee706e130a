/* What the files that make DWARF share.  */

#ifndef WO_DWARF_PARTS_H
#define WO_DWARF_PARTS_H

#include "graph/ranges.h"
#include "wasm/debug/dwarf.h"
#include "wasm/object/parts.h"

#define WO_ADDRESS_SIZE 4

struct wo_extent
{
  struct wo_symbol *function;
  uint32_t size;
};

struct wo_dwarf
{
  struct wo_object *object;
  unsigned version;
  const char *folder;
  struct wo_entry *unit;
  struct obstack storage;

  WO_VEC (const char *) files;
  htab_t file_numbers, strings, abbreviations;
  /* The functions that have been described.  */
  WO_VEC (struct wo_extent) functions;

  /* Those that may stay empty are null until they are needed.  */
  struct wo_section *info, *abbrev, *str, *line, *ranges, *locations;
  struct wo_section line_program;
};

/* A DWARF expression, with at most one field for the linker.  */
struct wo_expression
{
  struct wo_bytes bytes;
  bool is_relocated;
  struct wo_relocation relocation;
};

/* dwarf-entries.c */

/* Bytes with a number, in one of DWARF's hash tables.  */
struct wo_interned
{
  const char *bytes;
  size_t size;
  uint32_t number;
};

/* The record for SIZE BYTES in *TABLE, which gets NUMBER if it is new.  */
const struct wo_interned *wo_intern_bytes (struct wo_dwarf *dwarf,
                                           htab_t *table, const void *bytes,
                                           size_t size, uint32_t number);

void wo_relocate_expression (struct wo_expression *expression,
                             enum wo_relocation_type type,
                             struct wo_symbol *symbol, int32_t addend);
/* Append EXPRESSION's bytes to SECTION.  */
void wo_put_expression (struct wo_section *section,
                        struct wo_expression *expression);
/* This frees EXPRESSION's bytes, as wo_add_location does.  */
void wo_set_expression (struct wo_entry *entry, enum dwarf_attribute name,
                        struct wo_expression *expression);
void wo_set_offset (struct wo_entry *entry, enum dwarf_attribute name,
                    const struct wo_section *section, uint32_t offset);
/* Give ENTRY the one RANGE of FUNCTION's code, or if that is null, of none. */
void wo_set_range (struct wo_entry *entry, struct wo_symbol *function,
                   struct wo_range range);

void wo_put_u16 (struct wo_bytes *bytes, unsigned value);
/* Fill the length that starts at OFFSET with that of all after it.  */
void wo_close_length (struct wo_bytes *bytes, size_t offset);
void wo_write_entries (struct wo_dwarf *dwarf);

/* dwarf-lists.c */

void wo_set_ranges (struct wo_dwarf *dwarf, struct wo_entry *entry,
                    struct wo_symbol *function,
                    const struct wo_range_list *ranges);

/* Give ENTRY a list of locations in FUNCTION; add to it; and end it.  */
void wo_open_locations (struct wo_dwarf *dwarf, struct wo_entry *entry,
                        enum dwarf_attribute name, struct wo_symbol *function);
void wo_add_location (struct wo_dwarf *dwarf, struct wo_range range,
                      struct wo_expression *expression);
void wo_close_locations (struct wo_dwarf *dwarf);

/* Give the unit its ranges, and end the two sections.  */
void wo_finish_lists (struct wo_dwarf *dwarf);

/* dwarf-lines.c */

struct wo_line
{
  uint32_t offset;
  unsigned file, line, column;
  bool ends_prologue;
};

/* Add the COUNT ROWS of FUNCTION, which has SIZE bytes.  */
void wo_add_lines (struct wo_dwarf *dwarf, struct wo_symbol *function,
                   uint32_t size, const struct wo_line *rows, unsigned count);
void wo_write_lines (struct wo_dwarf *dwarf, struct wo_section *section);

#endif
