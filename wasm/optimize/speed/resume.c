/* Making a function leave its loops now and then, to be entered again.

   A loop counts its rounds.  When it has had its quota, the live locals go to
   globals, and the function is called again.  The new call skips to the loop
   and takes them back.  The frame in memory stays as it is throughout.

       f:  if (place) goto resume;             driver:  do result = f ();
           ...                                          while (place);
       resume:                                          return result;
           if (place) { restore; place = 0; resumed = 1; }
           for (left = quota; --left;) { ...the loop's body... }
           save; place = 1; quota += quota / 8 + 1;
           return resumed ? 0 : driver ();

   The quota only grows, so a loop is left about 170 times at most, and never
   later than an eighth of its time so far after the engine has better code.
   Each thread has its own globals, and nothing runs while they hold values. */

#include "wasm/optimize/speed/resume.h"
#include "wasm/optimize/live-locals.h"

#include <limits.h>

/* Traces leave it out, with the first call of its function.  */
#define DRIVER_NAME "__wasmopt_resume"
#define FIRST_QUOTA 2
#define QUOTA_GROWTH_LOG2 3
#define MOST_SAVED 200

/* Of an instruction that starts a block on the way to some loops, or such a
   loop itself.  Loops are numbered from 1, and ways by their instructions.  */
struct way
{
  unsigned first_loop; /* 0 if it is on no way.  */
  unsigned first_loop_in_else;
  /* Of each arm, the ways that start directly in it, last first.  These are
     one more than their numbers, so that 0 ends the list.  */
  unsigned last_in_arm[2], previous;
  bool is_skipped_to; /* A block of ours ends before it.  */
};

/* A block of the old code that is open.  */
struct level
{
  unsigned start; /* Its way; the function's own is the last of all.  */
  unsigned depth; /* In the new code.  */
  unsigned arm;   /* 1 in an else, and 2 in a handler.  */
};

struct maker
{
  struct wasm_resumer *resumer;
  struct wasm_rewrite rewrite;
  struct way *ways;
  WO_VEC (struct level) levels;
  unsigned depth;
  bool **live;
  uint32_t local_count, place, left, resumed, condition, quota;
};

static uint32_t
add_global (struct wasm_module *module, enum wasm_type type, uint32_t value)
{
  struct wasm_global global
      = { type, true, .value = { wo_zero_of (type).op, .bits = { value } } };
  WO_PUSH (module->globals, global);
  return module->globals.count - 1;
}

/* The first shared global of TYPE from *NEXT on, which moves past it.  */

static uint32_t
take_global (struct wasm_resumer *resumer, enum wasm_type type, unsigned *next)
{
  for (;; ++*next)
    {
      if (*next == resumer->globals.count)
        WO_PUSH (resumer->globals, add_global (resumer->module, type, 0));
      uint32_t global = resumer->globals.items[*next];
      if (resumer->module->globals.items[global].type == type)
        return ++*next, global;
    }
}

static bool
can_save (const struct maker *maker, const bool *live)
{
  unsigned count = 0;
  for (uint32_t i = 0; i < maker->local_count; i++)
    if (live[i]
        && (wo_is_reference (maker->rewrite.locals.items[i])
            || ++count > MOST_SAVED))
      return false;
  return true;
}

/* Note the way to the loop at INDEX, through the open levels.  */

static void
add_way (struct maker *maker, unsigned index, unsigned number)
{
  for (unsigned i = maker->levels.count; i-- > 0;)
    {
      const struct level *level = &maker->levels.items[i];
      struct way *outer = &maker->ways[level->start];
      if (level->arm && !outer->first_loop_in_else)
        outer->first_loop_in_else = number;
      if (!maker->ways[index].first_loop)
        {
          maker->ways[index].first_loop = number;
          maker->ways[index].previous = outer->last_in_arm[level->arm];
          outer->last_in_arm[level->arm] = index + 1;
        }
      index = level->start;
    }
}

/* Return whether any of LOOPS can be entered from outside.  */

static bool
find_ways (struct maker *maker, const struct wasm_loops *loops)
{
  const struct wasm_decoded *code = maker->rewrite.code.items;
  WO_PUSH (maker->levels,
           ((struct level){ .start = maker->rewrite.code.count }));
  unsigned found = 0;
  for (unsigned i = 0, next = 0; next < loops->count; i++)
    {
      if (i == loops->items[next])
        {
          bool can = code[i].type == WASM_TYPE_NONE
                     && can_save (maker, maker->live[i]);
          for (unsigned k = 0; k < maker->levels.count; k++)
            can &= maker->levels.items[k].arm < 2;
          if (can)
            add_way (maker, i, ++found);
          next++;
        }
      if (wo_opens (code[i].op))
        WO_PUSH (maker->levels, ((struct level){ .start = i }));
      else if (wo_closes (code[i].op))
        maker->levels.count--;
      else if (code[i].op == WASM_ELSE)
        WO_LAST (maker->levels).arm = 1;
      else if (code[i].op == WASM_CATCH || code[i].op == WASM_CATCH_ALL)
        WO_LAST (maker->levels).arm = 2;
    }
  maker->levels.count = 0;
  return found;
}

static void
put (struct maker *maker, enum wasm_op op, uint32_t index)
{
  struct wasm_decoded instruction
      = { op, .index = index, .type = WASM_TYPE_NONE, .bits = { index } };
  wo_put_decoded (&maker->rewrite.out, &instruction);
  maker->depth += wo_opens (op) - wo_closes (op);
}

/* Open a block for each way in the list from LAST, and leave it at once when
   resuming.  The arm's code starts with the instruction at START.  */

static void
put_skips (struct maker *maker, unsigned last, unsigned start)
{
  for (; last; last = maker->ways[last - 1].previous)
    {
      if (last - 1 == start)
        continue;
      maker->ways[last - 1].is_skipped_to = true;
      put (maker, WASM_BLOCK, 0);
      put (maker, WASM_GLOBAL_GET, maker->place);
      put (maker, WASM_I32_CONST, maker->ways[last - 1].first_loop);
      put (maker, WASM_I32_GE_U, 0);
      put (maker, WASM_BR_IF, 0);
    }
}

/* End the block that skips to WAY.  If that is an if, choose the arm that
   holds the place when resuming.  */

static void
put_arrival (struct maker *maker, const struct way *way, bool is_if)
{
  if (is_if)
    put (maker, WASM_LOCAL_SET, maker->condition);
  put (maker, WASM_END, 0);
  if (!is_if)
    return;
  put (maker, WASM_GLOBAL_GET, maker->place);
  put (maker, WASM_I32_CONST,
       way->first_loop_in_else ? way->first_loop_in_else : INT32_MAX);
  put (maker, WASM_I32_LT_U, 0);
  put (maker, WASM_LOCAL_GET, maker->condition);
  put (maker, WASM_GLOBAL_GET, maker->place);
  put (maker, WASM_SELECT, 0);
}

static void
put_moves (struct maker *maker, const bool *live, bool saves)
{
  /* The first of the shared globals holds the place.  */
  unsigned next[UCHAR_MAX + 1] = { [WASM_TYPE_I32] = 1 };
  for (uint32_t i = 0; i < maker->local_count; i++)
    if (live[i])
      {
        enum wasm_type type = maker->rewrite.locals.items[i];
        uint32_t global = take_global (maker->resumer, type, &next[type]);
        put (maker, saves ? WASM_LOCAL_GET : WASM_GLOBAL_GET,
             saves ? i : global);
        put (maker, saves ? WASM_GLOBAL_SET : WASM_LOCAL_SET,
             saves ? global : i);
      }
}

static void
put_constant_in (struct maker *maker, enum wasm_op set, uint32_t index,
                 uint32_t value)
{
  put (maker, WASM_I32_CONST, value);
  put (maker, set, index);
}

static void
open_loop (struct maker *maker, unsigned index)
{
  put (maker, WASM_GLOBAL_GET, maker->place);
  put (maker, WASM_IF, 0);
  put_moves (maker, maker->live[index], false);
  put_constant_in (maker, WASM_GLOBAL_SET, maker->place, 0);
  put_constant_in (maker, WASM_LOCAL_SET, maker->resumed, 1);
  put (maker, WASM_END, 0);

  maker->quota
      = add_global (maker->rewrite.module, WASM_TYPE_I32, FIRST_QUOTA);
  put (maker, WASM_GLOBAL_GET, maker->quota);
  put (maker, WASM_LOCAL_SET, maker->left);
  put (maker, WASM_BLOCK, 0);
  put (maker, WASM_BLOCK, 0);
  put (maker, WASM_LOOP, 0);
  put (maker, WASM_LOCAL_GET, maker->left);
  put (maker, WASM_I32_CONST, 1);
  put (maker, WASM_I32_SUB, 0);
  put (maker, WASM_LOCAL_TEE, maker->left);
  put (maker, WASM_I32_EQZ, 0);
  wo_put_marks (&maker->rewrite.out, WASM_SELDOM_TRUE);
  put (maker, WASM_BR_IF, 1);
}

static void
close_loop (struct maker *maker, unsigned index)
{
  put (maker, WASM_BR, 1);
  put (maker, WASM_END, 0);
  put_moves (maker, maker->live[index], true);
  put_constant_in (maker, WASM_GLOBAL_SET, maker->place,
                   maker->ways[index].first_loop);
  put (maker, WASM_GLOBAL_GET, maker->quota);
  put (maker, WASM_GLOBAL_GET, maker->quota);
  put (maker, WASM_I32_CONST, QUOTA_GROWTH_LOG2);
  put (maker, WASM_I32_SHR_U, 0);
  put (maker, WASM_I32_ADD, 0);
  put (maker, WASM_I32_CONST, 1);
  put (maker, WASM_I32_ADD, 0);
  put (maker, WASM_GLOBAL_SET, maker->quota);
  put (maker, WASM_BR, maker->depth - 1);
  put (maker, WASM_END, 0);
}

static uint32_t
new_label (const struct maker *maker, uint32_t label)
{
  return maker->depth
         - maker->levels.items[maker->levels.count - 1 - label].depth;
}

/* Append INSTRUCTION with its labels made to allow for our blocks.  */

static void
put_relabelled (struct maker *maker, struct wasm_decoded instruction)
{
  enum wasm_immediate immediate = wasm_ops[instruction.op].immediate;
  struct wo_bytes list = { 0 };
  if (immediate == IMMEDIATE_LABEL || immediate == IMMEDIATE_TABLE)
    instruction.index = new_label (maker, instruction.index);
  for (uint32_t i = 0; i < instruction.count; i++)
    if (immediate == IMMEDIATE_TABLE)
      wo_put_uleb (&list, new_label (maker, wo_get_uleb (&instruction.list)));
    else if (immediate == IMMEDIATE_CATCHES)
      {
        struct wasm_catch clause = wo_get_catch (&instruction.list);
        clause.label = new_label (maker, clause.label);
        wo_put_catch (&list, clause);
      }
  if (list.size)
    instruction.list = wo_read_bytes (&list);
  wo_put_decoded (&maker->rewrite.out, &instruction);
  wo_bytes_free (&list);
}

static void
open_level (struct maker *maker, unsigned index)
{
  const struct wasm_decoded *instruction = &maker->rewrite.code.items[index];
  const struct way *way = &maker->ways[index];
  if (way->is_skipped_to)
    put_arrival (maker, way, instruction->op == WASM_IF);
  if (way->first_loop && instruction->op == WASM_LOOP)
    open_loop (maker, index);
  else
    {
      put_relabelled (maker, *instruction);
      maker->depth++;
    }
  WO_PUSH (maker->levels, ((struct level){ index, maker->depth, 0 }));
  put_skips (maker, way->last_in_arm[0], index + 1);
}

static void
close_level (struct maker *maker, unsigned index)
{
  unsigned start = WO_POP (maker->levels).start;
  maker->depth--;
  put_relabelled (maker, maker->rewrite.code.items[index]);
  if (maker->ways[start].first_loop
      && maker->rewrite.code.items[start].op == WASM_LOOP)
    close_loop (maker, start);
}

static void
put_zeros (struct wo_bytes *out, struct wasm_types types)
{
  for (uint32_t i = 0; i < types.count; i++)
    wo_put_zero (out, types.items[i]);
}

static void
put_body (struct maker *maker, const struct wasm_signature *type,
          uint32_t driver)
{
  const struct wasm_decoded *code = maker->rewrite.code.items;
  unsigned count = maker->rewrite.code.count;
  WO_PUSH (maker->levels, ((struct level){ .start = count }));
  put (maker, WASM_BLOCK, 0);
  put_skips (maker, maker->ways[count].last_in_arm[0], 0);
  for (unsigned i = 0; i + 1 < count; i++)
    if (wo_opens (code[i].op))
      open_level (maker, i);
    else if (wo_closes (code[i].op))
      close_level (maker, i);
    else
      {
        put_relabelled (maker, code[i]);
        if (code[i].op == WASM_ELSE)
          put_skips (maker,
                     maker->ways[WO_LAST (maker->levels).start].last_in_arm[1],
                     i + 1);
      }
  put (maker, WASM_RETURN, 0);
  put (maker, WASM_END, 0);

  put (maker, WASM_LOCAL_GET, maker->resumed);
  put (maker, WASM_IF, 0);
  put_zeros (&maker->rewrite.out, type->results);
  put (maker, WASM_RETURN, 0);
  put (maker, WASM_END, 0);
  put_zeros (&maker->rewrite.out, type->params);
  put (maker, WASM_CALL, driver);
  put (maker, WASM_END, 0);
}

/* It has the type of FUNCTION, whose parameters are among what is saved.  */

static uint32_t
add_driver (struct wasm_module *module, uint32_t function, uint32_t place)
{
  const struct wasm_signature *type = wo_function_signature (module, function);
  struct wo_bytes body = { 0 };
  wo_put_locals (&body, NULL, 0);
  wo_put_decoded (&body,
                  &(struct wasm_decoded){ WASM_LOOP, .type = WASM_TYPE_NONE });
  put_zeros (&body, type->params);
  wo_put_op (&body, WASM_CALL, function);
  wo_put_op (&body, WASM_GLOBAL_GET, place);
  wo_put_op (&body, WASM_BR_IF, 0);
  wo_put_op (&body, WASM_RETURN, 0);
  wo_put_op (&body, WASM_END, 0);
  wo_put_op (&body, WASM_UNREACHABLE, 0);
  wo_put_op (&body, WASM_END, 0);
  return wo_add_helper (module, module->functions.items[function].type, &body,
                        DRIVER_NAME);
}

static uint32_t
add_local (struct wasm_rewrite *rewrite)
{
  WO_PUSH (rewrite->locals, WASM_TYPE_I32);
  return rewrite->locals.count - 1;
}

void
wo_make_resumable (struct wasm_resumer *resumer, uint32_t function,
                   const struct wasm_loops *loops)
{
  struct wasm_module *module = resumer->module;
  const struct wasm_signature *type = wo_function_signature (module, function);
  struct maker maker
      = { resumer, .rewrite = wo_start_rewrite (module, function) };
  struct wasm_rewrite *rewrite = &maker.rewrite;
  struct obstack storage;
  obstack_init (&storage);
  maker.local_count = rewrite->locals.count;
  maker.live
      = wo_find_live_locals (rewrite->code.items, rewrite->code.count,
                             maker.local_count, WASM_AT_LOOPS, &storage);
  maker.ways
      = wo_zeroed (&storage, (rewrite->code.count + 1) * sizeof *maker.ways);
  if (find_ways (&maker, loops))
    {
      uint32_t global_count = module->globals.count;
      unsigned shared_count = resumer->globals.count, first = 0;
      maker.place = take_global (resumer, WASM_TYPE_I32, &first);
      maker.left = add_local (rewrite);
      maker.resumed = add_local (rewrite);
      maker.condition = add_local (rewrite);
      put_body (&maker, type, add_driver (module, function, maker.place));
      /* The new code is invalid if a value waits on the stack as a way is
         entered, or if zero is no value of a parameter's type.  */
      if (!wo_try_rewrite (rewrite))
        {
          module->functions.count--;
          module->globals.count = global_count;
          resumer->globals.count = shared_count;
        }
    }
  WO_FREE (maker.levels);
  obstack_free (&storage, NULL);
  wo_end_rewrite (rewrite);
}
