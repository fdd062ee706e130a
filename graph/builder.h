/* Adding instructions at a point in a function.  */

#ifndef WO_BUILDER_H
#define WO_BUILDER_H

#include "graph/graph.h"

struct wo_builder
{
  struct wo_function *function;
  struct wo_block *block;
  struct wo_value *before; /* Null for the end of the block.  */
  wo_location location;
};

struct wo_builder wo_builder_before (struct wo_value *instruction);
struct wo_builder wo_builder_at_end (struct wo_block *block);

/* An instruction whose operands are those of A, B and C that are not null.  */
struct wo_value *wo_build (struct wo_builder *builder, enum wo_opcode opcode,
                           enum wo_type type, struct wo_value *a,
                           struct wo_value *b, struct wo_value *c);
/* These take the result's type from the opcode and the first operand.  */
struct wo_value *wo_build_unary (struct wo_builder *builder,
                                 enum wo_opcode opcode, struct wo_value *a);
struct wo_value *wo_build_binary (struct wo_builder *builder,
                                  enum wo_opcode opcode, struct wo_value *a,
                                  struct wo_value *b);
/* With a constant of A's type as the second operand.  */
struct wo_value *wo_build_immediate (struct wo_builder *builder,
                                     enum wo_opcode opcode, struct wo_value *a,
                                     int64_t number);
struct wo_value *wo_build_select (struct wo_builder *builder,
                                  struct wo_value *condition,
                                  struct wo_value *if_true,
                                  struct wo_value *if_false);
struct wo_value *wo_build_not (struct wo_builder *builder,
                               struct wo_value *condition);
/* The integer or bool VALUE as the integer TYPE; itself if it is one.  */
struct wo_value *wo_build_resize (struct wo_builder *builder,
                                  struct wo_value *value, enum wo_type type,
                                  bool is_signed);
/* VALUE's bits as TYPE, which has the same size.  */
struct wo_value *wo_build_bitcast (struct wo_builder *builder,
                                   struct wo_value *value, enum wo_type type);
/* ADDRESS plus OFFSET: a leaf, if ADDRESS is one that can hold it.  */
struct wo_value *wo_build_offset (struct wo_builder *builder,
                                  struct wo_value *address, int64_t offset);

/* Accesses of SIZE bytes that may alias anything.  */
struct wo_value *wo_build_load (struct wo_builder *builder, enum wo_type type,
                                struct wo_value *address, unsigned size,
                                unsigned align);
struct wo_value *wo_build_store (struct wo_builder *builder,
                                 struct wo_value *address,
                                 struct wo_value *value, unsigned size,
                                 unsigned align);
struct wo_value *wo_build_memcopy (struct wo_builder *builder,
                                   struct wo_value *to, struct wo_value *from,
                                   uint32_t size, unsigned align);
/* An atomic access of SIZE bytes, with the flags of ORDER.  A and B are its
   other operands, or null.  */
struct wo_value *wo_build_atomic (struct wo_builder *builder,
                                  enum wo_opcode opcode, enum wo_type type,
                                  unsigned size, unsigned order,
                                  struct wo_value *address, struct wo_value *a,
                                  struct wo_value *b);
/* The address of a new slot.  */
struct wo_value *wo_build_temporary (struct wo_builder *builder, uint32_t size,
                                     uint32_t align);

struct wo_value *wo_build_call (struct wo_builder *builder,
                                const struct wo_signature *signature,
                                struct wo_value *callee,
                                struct wo_value *const *arguments);
/* A call to the library function NAME, which takes plain values.  */
struct wo_value *wo_build_library_call (struct wo_builder *builder,
                                        const char *name, enum wo_type result,
                                        unsigned count,
                                        struct wo_value *const *arguments);

/* Terminators, with their edges.  */
struct wo_edge *wo_build_jump (struct wo_builder *builder,
                               struct wo_block *to);
void wo_build_branch (struct wo_builder *builder, struct wo_value *condition,
                      struct wo_block *if_true, struct wo_block *if_false,
                      float probability);

#endif
