/* The symbol table of an object, with the types and segments that it names. */

#ifndef WO_ROWS_H
#define WO_ROWS_H

#include "wasm/object/parts.h"

#define WO_NO_ROW (~0u)

struct wo_row
{
  const struct wo_symbol *symbol; /* Null for globals, tags and sections.  */
  const struct wo_signature *signature;
  unsigned
      index; /* Of the function, global or tag, or of the data's segment.  */
  const char *tag_name, *global_name;
  bool is_section; /* INDEX then counts the custom sections.  */
};

struct wo_rows
{
  const struct wo_object *object;
  struct wo_module *module;
  WO_VEC (struct wo_row) rows;
  unsigned *row_of;       /* By symbol id.  */
  unsigned *section_rows; /* Each row plus 1, or 0.  */
  unsigned import_count;
  unsigned tag_rows[WO_TAG_COUNT], tag_count; /* Each row plus 1, or 0.  */
  unsigned global_rows[WO_GLOBAL_COUNT], global_count; /* Likewise.  */
  WO_VEC (const struct wo_signature *) types;
  WO_VEC (const struct wo_symbol *) segments;
  bool uses_table;
};

/* Give rows to all that OBJECT defines or refers to.  A defined function's
   index is still counted from the first body.  */
struct wo_rows wo_gather_rows (const struct wo_object *object);
void wo_free_rows (struct wo_rows *table);

unsigned wo_type_index (struct wo_rows *table,
                        const struct wo_signature *signature);
/* The row that RELOCATION names, or the index of its type.  */
unsigned wo_relocation_target (struct wo_rows *table,
                               const struct wo_relocation *relocation);

#endif
