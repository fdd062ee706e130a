/* What the files that make DWARF follow moved code share.  An address is an
   offset into the code section.  */

#ifndef WASMOPT_WASM_DWARF_MOVER_H
#define WASMOPT_WASM_DWARF_MOVER_H

#include "wasm/debug/dwarf-numbers.h"
#include "wasm/optimize/dwarf/patches.h"

enum dwarf_section
{
  DEBUG_INFO,
  DEBUG_ABBREV,
  DEBUG_ADDR,
  DEBUG_ARANGES,
  DEBUG_LINE,
  DEBUG_LOC,
  DEBUG_LOCLISTS,
  DEBUG_RANGES,
  DEBUG_RNGLISTS,
  DEBUG_SECTION_COUNT
};

struct dwarf_mover
{
  struct wasm_moves moves; /* Of the whole code section.  */
  struct wasm_patched sections[DEBUG_SECTION_COUNT];
  bool failed; /* The DWARF is damaged, or of a kind that we cannot follow. */
};

/* move-dwarf.c */

/* Code that the link left out has an address near UINT32_MAX, which stays.
   Sums are 64 bits wide, so that they do too.  */
uint64_t wo_new_address (const struct dwarf_mover *mover, uint64_t address);

/* A reader of SECTION from OFFSET on.  */
struct wo_reader wo_read_from (const struct wasm_patched *section,
                               uint64_t offset);

/* Step over a length in IN and that many bytes, and return a reader of them.
 */
struct wo_reader wo_get_unit (struct wasm_patched *section,
                              struct wo_reader *in);

/* Read from IN a number of four bytes, or else a LEB, that gives an address as
   its distance from BASE.  Patch it, and return the old address.  */
uint64_t wo_move_address (struct dwarf_mover *mover,
                          struct wasm_patched *section, struct wo_reader *in,
                          bool is_leb, uint64_t base);

/* move-entries.c: .debug_info, and the lists and addresses that it names.  */
void wo_move_entries (struct dwarf_mover *mover);

#endif
