/* What each type of relocation covers and names.  */

#include "wasm/format/linking.h"

#include "support/bytes.h"

#define ROW(type, field, target, ...)                                         \
  [RELOCATE_##type] = { WO_FIELD_##field, WO_ENTITY_##target, __VA_ARGS__ }

const struct wo_relocation_info wo_relocations[RELOCATE_TYPE_LIMIT] = {
  ROW (FUNCTION_INDEX, ULEB, FUNCTION, .has_addend = false),
  ROW (FUNCTION_INDEX_I32, U32, FUNCTION, .has_addend = false),
  ROW (TABLE_INDEX_SLEB, SLEB, FUNCTION, .is_pointer = true),
  ROW (TABLE_INDEX_I32, U32, FUNCTION, .is_pointer = true),
  ROW (TABLE_INDEX_FROM_BASE, SLEB, FUNCTION, .is_pointer = true),
  ROW (ADDRESS_LEB, ULEB, DATA, .has_addend = true),
  ROW (ADDRESS_SLEB, SLEB, DATA, .has_addend = true),
  ROW (ADDRESS_I32, U32, DATA, .has_addend = true),
  ROW (ADDRESS_FROM_BASE, SLEB, DATA, .has_addend = true),
  ROW (ADDRESS_IN_THREAD, SLEB, DATA, .has_addend = true),
  ROW (ADDRESS_FROM_HERE, U32, DATA, .has_addend = true),
  /* A block's type is signed, and a padded index reads the same either way. */
  ROW (TYPE_INDEX, SLEB, KINDS, .has_addend = false),
  ROW (GLOBAL_INDEX, ULEB, GLOBAL, .has_addend = false),
  ROW (GLOBAL_INDEX_I32, U32, GLOBAL, .has_addend = false),
  ROW (TAG_INDEX, ULEB, TAG, .has_addend = false),
  ROW (TABLE_NUMBER, ULEB, TABLE, .has_addend = false),
  ROW (FUNCTION_OFFSET, U32, FUNCTION, .has_addend = true),
  ROW (SECTION_OFFSET, U32, SECTION, .has_addend = true),
};

unsigned
wo_field_size (enum wo_relocation_type type)
{
  return wo_relocations[type].field == WO_FIELD_U32 ? 4 : WO_PADDED_LEB_SIZE;
}
