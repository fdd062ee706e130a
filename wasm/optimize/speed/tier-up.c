/* Choosing the loops that may keep a function in an engine's baseline tier.

   V8 compiles a function again once it has run for a while, but only the next
   call gets the new code.  So a loop in a function that is entered once runs
   slowly to its end, unless the function is left and entered again.  */

#include "wasm/optimize/speed/resume.h"
#include "wasm/optimize/speed/speed.h"

/* Whoever calls them, one run of these loops is likely to be long: a nest this
   deep, and an interpreter's loop around a switch of this many cases.  */
#define DEEP_NEST 3
#define MANY_CASES 32

struct census
{
  const struct wasm_module *module;
  uint32_t *uses;
};

/* The host, which calls the exports, is not counted.  */

static uint32_t
count_use (void *context, enum wasm_space space, uint32_t index,
           enum wasm_op op)
{
  const struct census *census = context;
  if (space == SPACE_FUNCTIONS && op != WASM_NOP
      && !(op == WASM_TABLE_INIT
           && wo_is_like_an_entry (
               wo_function_signature (census->module, index))))
    census->uses[index]++;
  return index;
}

/* By function, in an array to free: how many of its uses are not calls from
   outside all loops, by functions that have none such themselves.  */

static uint32_t *
count_frequent_uses (struct wasm_module *module)
{
  uint32_t *uses = XCNEWVEC (uint32_t, module->functions.count);
  wo_visit_module (module, (struct wasm_visitor){
                               count_use, &(struct census){ module, uses } });
  WO_VEC (uint32_t) work = { 0 };
  WO_FOR_BODIES (i, module)
    if (!uses[i])
      WO_PUSH (work, i);
  while (work.count)
    {
      struct wasm_decoder decoder = wo_open_body (module, WO_POP (work), NULL);
      struct wasm_site site = { 0 };
      for (struct wasm_decoded next; wo_decode (&decoder, &next);
           wo_pass_instruction (&site, next.op))
        if (next.op == WASM_CALL && !site.loop_depth && !--uses[next.index]
            && next.index >= module->imported[WASM_KIND_FUNCTION])
          WO_PUSH (work, next.index);
    }
  WO_FREE (work);
  return uses;
}

static bool
has_many_cases (const struct wasm_decoded *table)
{
  struct wo_reader labels = table->list;
  uint32_t seen[MANY_CASES], count = 0;
  for (uint32_t i = 0; i < table->count && count < MANY_CASES; i++)
    {
      uint32_t place = 0;
      for (seen[count] = wo_get_uleb (&labels); seen[place] != seen[count];)
        place++;
      count += place == count;
    }
  return count == MANY_CASES;
}

/* Whether the loop whose start DECODER has just passed looks long.  */

static bool
looks_long (struct wasm_decoder decoder)
{
  unsigned depth = 1, loops[DEEP_NEST] = { 1 }, nest = 1;
  for (struct wasm_decoded next; depth && wo_decode (&decoder, &next);)
    {
      if (wo_opens (next.op) && ++depth && next.op == WASM_LOOP)
        loops[nest++] = depth;
      else if (wo_closes (next.op) && depth-- == loops[nest - 1])
        nest--;
      if (nest == DEEP_NEST
          || (next.op == WASM_BR_TABLE && has_many_cases (&next)))
        return true;
    }
  return false;
}

/* Add to LOOPS the number of each instruction that starts a chosen one.  */

static void
choose_loops (const struct wasm_module *module, uint32_t function,
              bool is_seldom_entered, struct wasm_loops *loops)
{
  struct wasm_decoder decoder = wo_open_body (module, function, NULL);
  struct wasm_site site = { 0 };
  unsigned number = 0;
  for (struct wasm_decoded next; wo_decode (&decoder, &next); number++)
    {
      if (next.op == WASM_LOOP && site.marks && !site.loop_depth
          && (is_seldom_entered || looks_long (decoder)))
        WO_PUSH (*loops, number);
      wo_pass_instruction (&site, next.op);
    }
}

void
wo_let_loops_tier_up (struct wasm_module *module)
{
  uint32_t count = module->functions.count;
  uint32_t *frequent_uses = count_frequent_uses (module);
  struct wasm_resumer resumer = { .module = module };
  struct wasm_loops loops = { 0 };
  for (uint32_t i = module->imported[WASM_KIND_FUNCTION]; i < count; i++)
    {
      loops.count = 0;
      if (module->functions.items[i].is_marked
          && !module->functions.items[i].is_system)
        choose_loops (module, i, !frequent_uses[i], &loops);
      if (loops.count)
        wo_make_resumable (&resumer, i, &loops);
    }
  WO_FREE (loops);
  WO_FREE (resumer.globals);
  free (frequent_uses);
}
