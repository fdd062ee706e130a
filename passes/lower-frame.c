/* Give a function its frame on the linear stack: slots become offsets from a
   frame pointer, and alloca moves the stack pointer.  */

#include "passes/abi.h"
#include "passes/frame-layout.h"
#include "passes/passes.h"
#include "graph/trail.h"
#include "wasm/format/linking.h"

struct frame
{
  struct wo_frame_layout layout;
  bool has_calls, moves_stack, has_landings;
  /* How far a leaf's frame lies below the stack pointer, if that is fixed.  */
  int64_t depth;
  struct wo_value *pointer;
  /* Where landings find the stack pointer, if it varies.  */
  struct wo_slot *stack_copy;
};

static struct wo_value *
stack_pointer (struct wo_builder *builder)
{
  return wo_build (builder, WO_STACK_SAVE, WO_I32, NULL, NULL, NULL);
}

static struct wo_value *
above_frame_pointer (struct wo_builder *builder, struct wo_value *base,
                     int64_t offset, bool inside)
{
  struct wo_value *address = wo_build_offset (builder, base, offset);
  if (inside && address != base)
    address->flags |= WO_NO_WRAP;
  return address;
}

/* Replace operand INDEX of USER, the address of a slot.  */

static void
replace_slot (const struct frame *frame, struct wo_value *user, unsigned index)
{
  const struct wo_value *leaf = wo_operand (user, index);
  const struct wo_slot *slot = leaf->address.slot;
  int64_t offset
      = (int64_t) frame->layout.offsets[slot->id] + leaf->address.offset;
  struct wo_builder builder = wo_builder_before (
      user->opcode == WO_PHI ? wo_predecessor (user->block, index)->last
                             : user);
  wo_note_slot_offset (builder.function, slot,
                       (int64_t) frame->layout.offsets[slot->id]
                           - frame->depth);

  /* With the constant outermost, it can become the offset of an access.  */
  struct wo_value *other
      = user->opcode == WO_ADD ? wo_operand (user, 1 - index) : NULL;
  if (other && other->opcode != WO_SLOT && offset != 0)
    {
      wo_set_operand (
          user, 0, wo_build_binary (&builder, WO_ADD, frame->pointer, other));
      wo_set_operand (user, 1, wo_const (builder.function, WO_I32, offset));
      if (leaf->address.offset < 0)
        user->flags = 0;
      return;
    }
  wo_set_operand (user, index,
                  above_frame_pointer (
                      &builder, frame->pointer, offset,
                      offset >= 0 && (uint64_t) offset <= frame->layout.size));
}

static void
lower_alloca (struct wo_value *request)
{
  struct wo_builder builder = wo_builder_before (request);
  int64_t align
      = request->index > WO_STACK_ALIGN ? request->index : WO_STACK_ALIGN;
  struct wo_value *memory = wo_build_immediate (
      &builder, WO_AND,
      wo_build_binary (&builder, WO_SUB, stack_pointer (&builder),
                       wo_operand (request, 0)),
      -align);
  wo_build_unary (&builder, WO_STACK_RESTORE, memory);
  wo_replace (request, memory);
}

static void
survey (struct frame *frame, const struct wo_function *function)
{
  WO_FOR_BLOCKS (block, function)
    WO_FOR_INSTRUCTIONS (value, block)
      {
        frame->has_calls |= wo_has (value, WO_CALLS);
        frame->moves_stack |= value->opcode == WO_ALLOCA;
        frame->has_calls |= value->opcode == WO_STACK_SAVE;
        frame->has_landings |= value->opcode == WO_LANDING;
      }
}

/* The frames that an exception unwinds do not give back their stack, so each
   landing resets the pointer.  If alloca moves that, every move is noted in a
   slot first.  */

static void
note_stack_moves (struct frame *frame, struct wo_function *function)
{
  struct wo_builder builder = wo_builder_before (function->first_block->first);
  struct wo_value *copy = wo_build_temporary (&builder, 4, 4);
  frame->stack_copy = copy->address.slot;
  wo_build_store (&builder, copy, stack_pointer (&builder), 4, 4);
  WO_FOR_BLOCKS (block, function)
    WO_FOR_INSTRUCTIONS (value, block)
      if (value->opcode == WO_ALLOCA || value->opcode == WO_STACK_RESTORE)
        {
          builder = wo_builder_before (value->next);
          wo_build_store (&builder, copy, stack_pointer (&builder), 4, 4);
        }
}

static void
reset_stack (const struct frame *frame, struct wo_value *landing)
{
  struct wo_builder builder = wo_builder_before (landing->next);
  struct wo_value *level = frame->pointer;
  if (frame->stack_copy)
    level = wo_build_load (
        &builder, WO_I32,
        above_frame_pointer (
            &builder, frame->pointer,
            (int64_t) frame->layout.offsets[frame->stack_copy->id], true),
        4, 4);
  wo_build_unary (&builder, WO_STACK_RESTORE, level);
}

bool
wo_lower_frame (struct wo_function *function, const struct wo_options *options)
{
  (void) options;
  struct frame frame = { .pointer = NULL };
  function->stage = WO_STAGE_FRAME;
  if (wo_may_hold (function, WO_HAS_EFFECT))
    survey (&frame, function);
  if (function->slots.count == 0 && !frame.moves_stack && !frame.has_landings)
    return false;
  if (frame.moves_stack && frame.has_landings)
    note_stack_moves (&frame, function);
  frame.layout = wo_lay_out_frame (function);

  /* No stack holds a larger frame, and this one overflows them all alike.  */
  int64_t size = frame.layout.size < 1u << 31 ? (int64_t) frame.layout.size
                                              : (int64_t) 1 << 31;
  bool realigns = frame.layout.align > WO_STACK_ALIGN;
  function->frame_size = frame.layout.size;
  if (realigns)
    function->frame_size += frame.layout.align - WO_STACK_ALIGN;
  /* Nothing can interrupt a leaf, so it may use the stack without telling.
     A thread's is checked only when the pointer moves, which limits that.  */
  bool claims = frame.moves_stack || (size && frame.has_calls)
                || function->frame_size > WO_RED_ZONE;
  struct wo_builder entry = wo_builder_before (function->first_block->first);
  entry.location = function->location;
  struct wo_value *callers
      = size || claims || frame.has_landings ? stack_pointer (&entry) : NULL;
  frame.pointer = callers;
  if (size)
    {
      frame.pointer = wo_build_offset (&entry, callers, -size);
      if (realigns)
        frame.pointer = wo_build_immediate (&entry, WO_AND, frame.pointer,
                                            -(int64_t) frame.layout.align);
      if (claims)
        wo_build_unary (&entry, WO_STACK_RESTORE, frame.pointer);
    }
  if (!claims && !realigns)
    frame.depth = size;
  else if (function->trail)
    function->trail->frame_pointer = frame.pointer;

  WO_FOR_BLOCKS (block, function)
    WO_FOR_INSTRUCTIONS (value, block)
      {
        if (value->opcode == WO_SLOT_END)
          {
            wo_remove (value);
            continue;
          }
        for (unsigned i = 0; i < value->operand_count; i++)
          if (wo_operand (value, i)->opcode == WO_SLOT)
            replace_slot (&frame, value, i);
        if (value->opcode == WO_ALLOCA)
          lower_alloca (value);
        else if (value->opcode == WO_LANDING)
          reset_stack (&frame, value);
        else if (value->opcode == WO_RETURN && claims)
          {
            bool is_tail = value->prev && value->prev->flags & WO_TAIL_CALL;
            struct wo_builder exit
                = wo_builder_before (is_tail ? value->prev : value);
            wo_build_unary (&exit, WO_STACK_RESTORE,
                            size && !realigns
                                ? wo_build_offset (&exit, frame.pointer, size)
                                : callers);
          }
      }
  function->slots.count = 0;
  free (frame.layout.offsets);
  return true;
}
