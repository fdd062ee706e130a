/* The DWARF of an object: a tree of entries, which its maker fills with what
   the source says.  docs/debugging.md has the whole picture.  */

#ifndef WO_DWARF_H
#define WO_DWARF_H

#include "support/bytes.h"
#include "wasm/debug/dwarf-numbers.h"
#include "wasm/object/object.h"

struct wo_dwarf;
struct wo_entry;

/* VERSION is 2 to 5.  FILE is the unit's source, and FOLDER what relative
   names start from.  */
struct wo_dwarf *wo_new_dwarf (struct wo_object *object, unsigned version,
                               const char *file, const char *folder);
/* Put the sections in the object, once all its symbols are final, and free
   DWARF.  */
void wo_finish_dwarf (struct wo_dwarf *dwarf);

struct wo_entry *wo_unit_entry (struct wo_dwarf *dwarf);
/* The number that stands for the source file NAME.  */
unsigned wo_file_number (struct wo_dwarf *dwarf, const char *name);

/* An entry appears in the object once a chain of parents leads to the unit. */
struct wo_entry *wo_new_entry (struct wo_dwarf *dwarf, enum dwarf_tag tag);
struct wo_entry *wo_new_child (struct wo_entry *parent, enum dwarf_tag tag);
void wo_adopt (struct wo_entry *parent, struct wo_entry *child);

/* Give ENTRY the attribute NAME.  A null TEXT or TARGET gives none.  */
void wo_set_flag (struct wo_entry *entry, enum dwarf_attribute name);
void wo_set_number (struct wo_entry *entry, enum dwarf_attribute name,
                    uint64_t number);
void wo_set_signed (struct wo_entry *entry, enum dwarf_attribute name,
                    int64_t number);
void wo_set_text (struct wo_entry *entry, enum dwarf_attribute name,
                  const char *text);
void wo_set_reference (struct wo_entry *entry, enum dwarf_attribute name,
                       struct wo_entry *target);

/* Say where a member lies: at OFFSET, or for a virtual base at the offset that
   is found at VTABLE_OFFSET in the vtable.  */
void wo_set_member_offset (struct wo_entry *entry, uint64_t offset);
void wo_set_virtual_offset (struct wo_entry *entry, int64_t vtable_offset);
/* Say that the variable ENTRY lies OFFSET bytes into SYMBOL.  */
void wo_set_address (struct wo_entry *entry, struct wo_symbol *symbol,
                     uint32_t offset);
/* Have the attribute NAME computed by OPERATIONS, which this frees.  */
void wo_set_operations (struct wo_entry *entry, enum dwarf_attribute name,
                        struct wo_bytes operations);

#endif
