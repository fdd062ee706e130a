/* Computing what a load would give from values that are at hand, in place of
   going through memory.  */

#ifndef WO_BYTES_OF_H
#define WO_BYTES_OF_H

#include "graph/builder.h"
#include "graph/memory-ssa.h"

/* Whether SIZE bytes at OFFSET in a value of type FROM can be made a value of
   type TO.  */
bool wo_can_extract (enum wo_type from, unsigned offset, unsigned size,
                     enum wo_type to);
/* Those bytes of SOURCE as the low bytes of a TO, whose others may be
   anything.  */
struct wo_value *wo_extract_bytes (struct wo_builder *builder,
                                   struct wo_value *source, unsigned offset,
                                   unsigned size, enum wo_type to);
/* VALUE, if an integer, with its low SIZE bytes extended.  */
struct wo_value *wo_extend_bytes (struct wo_builder *builder,
                                  struct wo_value *value, unsigned size,
                                  bool is_signed);
/* VECTOR with the low SIZE bytes of VALUE as its lane at OFFSET.  */
struct wo_value *wo_insert_lane (struct wo_builder *builder,
                                 struct wo_value *vector,
                                 struct wo_value *value, unsigned offset,
                                 unsigned size);
/* The constant of TYPE whose every byte is the low one of the constant BYTE.
 */
struct wo_value *wo_repeat_byte (struct wo_function *function,
                                 enum wo_type type,
                                 const struct wo_value *byte);

/* Whether what a load reads at PLACE follows from SUPPLIER, an earlier load,
   store or memfill, if nothing clobbers it in between.  */
bool wo_supplies (const struct wo_value *supplier,
                  const struct wo_place *place);
/* That value.  */
struct wo_value *wo_supplied_value (struct wo_builder *builder,
                                    struct wo_value *supplier,
                                    const struct wo_place *place);

#endif
