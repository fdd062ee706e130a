/* Liveness in structured code: walk backwards until no loop learns more.  */

#include "wasm/optimize/live-locals.h"

#include <assert.h>

/* What is live at the places to which a block's code can go.  */
struct scope
{
  const struct wasm_decoded *opener; /* Null for the function.  */
  bool *at_label, *in_else, *in_handlers;
};

struct walk
{
  unsigned local_count;
  struct obstack *storage;
  bool *live;
  WO_VEC (struct scope *) scopes;
  bool changed;
};

static bool *
new_set (const struct walk *walk)
{
  return wo_zeroed (walk->storage, walk->local_count);
}

/* Return whether TO grew.  */

static bool
add_set (const struct walk *walk, bool *to, const bool *from)
{
  bool grew = false;
  for (unsigned i = 0; i < walk->local_count; i++)
    {
      grew |= from[i] && !to[i];
      to[i] |= from[i];
    }
  return grew;
}

static const bool *
at_label (const struct walk *walk, uint32_t label)
{
  return walk->scopes.items[walk->scopes.count - 1 - label]->at_label;
}

/* Come to the end of SCOPE from behind.  */

static void
enter (struct walk *walk, struct scope *scope)
{
  const struct wasm_decoded *opener = scope->opener;
  if (opener)
    {
      if (opener->op != WASM_LOOP)
        add_set (walk, scope->at_label, walk->live);
      memcpy (scope->in_else, walk->live, walk->local_count);
      assert (walk->scopes.count);
      add_set (walk, scope->in_handlers, WO_LAST (walk->scopes)->in_handlers);
      struct wo_reader clauses = opener->list;
      for (uint32_t i = 0; i < opener->count; i++)
        add_set (walk, scope->in_handlers,
                 at_label (walk, wo_get_catch (&clauses).label));
    }
  WO_PUSH (walk->scopes, scope);
}

static void
step_back (struct walk *walk, const struct wasm_decoded *instruction)
{
  struct scope *scope = WO_LAST (walk->scopes);
  struct wo_reader labels = instruction->list;
  size_t size = walk->local_count;
  switch (instruction->op)
    {
    case WASM_LOCAL_GET:
    case WASM_LOCAL_SET:
    case WASM_LOCAL_TEE:
      walk->live[instruction->index] = instruction->op == WASM_LOCAL_GET;
      break;
    case WASM_ELSE:
      memcpy (scope->in_else, walk->live, size);
      memcpy (walk->live, scope->at_label, size);
      break;
    case WASM_CATCH:
    case WASM_CATCH_ALL:
      add_set (walk, scope->in_handlers, walk->live);
      memcpy (walk->live, scope->at_label, size);
      break;
    case WASM_IF:
      add_set (walk, walk->live, scope->in_else);
      break;
    case WASM_LOOP:
      walk->changed |= add_set (walk, scope->at_label, walk->live);
      break;
    case WASM_BR:
    case WASM_BR_TABLE:
      memcpy (walk->live, at_label (walk, instruction->index), size);
      for (uint32_t i = 0; i < instruction->count; i++)
        add_set (walk, walk->live, at_label (walk, wo_get_uleb (&labels)));
      break;
    case WASM_BR_IF:
      add_set (walk, walk->live, at_label (walk, instruction->index));
      break;
    case WASM_RETURN:
    case WASM_RETURN_CALL:
    case WASM_RETURN_CALL_INDIRECT:
    case WASM_UNREACHABLE:
      memset (walk->live, 0, size);
      break;
    case WASM_THROW:
    case WASM_THROW_REF:
    case WASM_RETHROW:
      memcpy (walk->live, scope->in_handlers, size);
      break;
    case WASM_CALL:
    case WASM_CALL_INDIRECT:
      add_set (walk, walk->live, scope->in_handlers);
      break;
    default:
      break;
    }
  if (instruction == scope->opener)
    walk->scopes.count--;
}

/* By instruction: the scope that it closes, or null.  */

static struct scope **
find_scopes (struct walk *walk, const struct wasm_decoded *code,
             unsigned count)
{
  struct scope **closed
      = wo_zeroed (walk->storage, count * sizeof (struct scope *));
  WO_VEC (const struct wasm_decoded *) openers = { 0 };
  for (unsigned i = 0; i < count; i++)
    {
      enum wasm_immediate immediate = wasm_ops[code[i].op].immediate;
      if (immediate == IMMEDIATE_OPENS || immediate == IMMEDIATE_CATCHES)
        WO_PUSH (openers, &code[i]);
      if (code[i].op != WASM_END && code[i].op != WASM_DELEGATE)
        continue;
      struct scope scope = { openers.count ? WO_POP (openers) : NULL,
                             new_set (walk), new_set (walk), new_set (walk) };
      closed[i] = obstack_copy (walk->storage, &scope, sizeof scope);
    }
  WO_FREE (openers);
  return closed;
}

static bool
is_among (enum wasm_op op, enum wasm_places places)
{
  if (places == WASM_AT_CALLS)
    return op == WASM_CALL || op == WASM_CALL_INDIRECT;
  return op == WASM_LOOP
         || (places == WASM_AT_BLOCKS && (op == WASM_BLOCK || op == WASM_END));
}

bool **
wo_find_live_locals (const struct wasm_decoded *code, unsigned count,
                     unsigned local_count, enum wasm_places places,
                     struct obstack *storage)
{
  struct walk walk = { local_count, storage, .changed = true };
  walk.live = new_set (&walk);
  struct scope **closed = find_scopes (&walk, code, count);
  bool **result = wo_zeroed (storage, count * sizeof *result);
  for (unsigned i = 0; i < count; i++)
    if (is_among (code[i].op, places))
      result[i] = new_set (&walk);

  while (walk.changed)
    {
      walk.changed = false;
      walk.scopes.count = 0;
      memset (walk.live, 0, local_count);
      enter (&walk, closed[count - 1]);
      for (unsigned i = count - 1; i-- > 0;)
        {
          if (closed[i])
            enter (&walk, closed[i]);
          else
            step_back (&walk, &code[i]);
          if (result[i])
            add_set (&walk, result[i], walk.live);
        }
    }
  WO_FREE (walk.scopes);
  return result;
}
