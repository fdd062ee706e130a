/* What the passes did to a function's values and slots, kept beside the graph
   so that -g changes no code.  All of these do nothing if the function has no
   trail.  */

#ifndef WO_TRAIL_H
#define WO_TRAIL_H

#include "graph/graph.h"

struct wo_value_fate
{
  struct wo_value *replacement;
  bool is_lost;
};

struct wo_slot_fate
{
  int64_t offset;
  bool is_placed, is_lost;
};

struct wo_trail
{
  /* By value id.  */
  WO_VEC (struct wo_value_fate) values;
  /* By slot id.  */
  WO_VEC (struct wo_slot_fate) slots;

  /* What the offsets count from.  If null, it is the stack pointer, which the
     function does not move.  */
  struct wo_value *frame_pointer;
  struct wo_source *source; /* For the writer.  */
};

/* The trail lasts as long as FUNCTION.  */
void wo_start_trail (struct wo_function *function, struct wo_source *source);
void wo_free_trail (struct wo_trail *trail);

/* REPLACEMENT, unless it is null, has the value that OLD had.  */
void wo_note_replacement (struct wo_function *function,
                          const struct wo_value *old,
                          struct wo_value *replacement);
/* The instruction VALUE no longer stands for what it did.  A pass must say so
   if it changes what one computes, or gives some of its runs to a copy.  */
void wo_lose_value (const struct wo_value *value);
/* What now has the value that VALUE had at first, or null.  */
struct wo_value *wo_follow_value (struct wo_trail *trail,
                                  struct wo_value *value);

/* Some store to SLOT, which may be null, is no longer made.  */
void wo_lose_slot (struct wo_function *function, const struct wo_slot *slot);
void wo_note_slot_offset (struct wo_function *function,
                          const struct wo_slot *slot, int64_t offset);
/* Whether SLOT is in the frame and up to date; if so, set *OFFSET.  */
bool wo_find_slot (const struct wo_trail *trail, const struct wo_slot *slot,
                   int64_t *offset);

#endif
