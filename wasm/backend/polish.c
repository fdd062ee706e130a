/* The last touches to a body: drop the blocks that nothing branches to, turn
   blocks into ifs, shorten runs of local instructions, and resolve labels to
   depths.  */

#include "wasm/backend/labels.h"

#include <assert.h>

/* How many unused blocks are moved out of the way to make an if.  */
#define MOST_REOPENED 16

struct polisher
{
  struct wasm_sequence out;
  WO_VEC (unsigned) open; /* Where in OUT each open marker is.  */
  bool *used;             /* By label.  */
  bool *ends_last; /* By label: whether another end follows a loop's own.  */
};

static struct wasm_instruction *
marker_at (const struct polisher *state, unsigned level)
{
  return &state->out.items[state->open.items[level]];
}

static void
open_marker (struct polisher *state, enum wasm_op op, unsigned label)
{
  WO_PUSH (state->open, state->out.count);
  wo_emit (&state->out, op, label);
}

/* If the marker at LEVEL is a loop that ends where the unused block LABEL
   around it does, then that block can lie inside the loop:

       block $a  loop $b  ...  end  end     loop $b  block $a  ...  end  end

   Take the block away, and return whether so.  */

static bool
take_from_around_loop (struct polisher *state, unsigned level, unsigned label)
{
  const struct wasm_instruction *loop = marker_at (state, level);
  struct wasm_instruction *block = level ? marker_at (state, level - 1) : NULL;
  if (loop->op != WASM_LOOP || !state->ends_last[loop->index] || !block
      || block->op != WASM_BLOCK || block->index != label
      || state->used[label])
    return false;
  block->op = WASM_NOP;
  memmove (state->open.items + level - 1, state->open.items + level,
           (state->open.count-- - level) * sizeof *state->open.items);
  return true;
}

/* If this br_if is the first branch to LABEL, and to the blocks inside it,
   then they can all start here:

       block $a  block $b  ...  br_if $a     ...  eqz  if $a  block $b  */

static bool
make_if (struct polisher *state, const struct wasm_instruction *branch)
{
  unsigned label = branch->index;
  unsigned inner[MOST_REOPENED], count = 0, level = state->open.count;
  for (;; count++)
    {
      if (level == 0 || count == MOST_REOPENED)
        return false;
      const struct wasm_instruction *marker = marker_at (state, --level);
      if (take_from_around_loop (state, level, label))
        break;
      if (marker->op != WASM_BLOCK || marker->is_cold
          || state->used[marker->index])
        return false;
      if (marker->index == label)
        break;
      inner[count] = marker->index;
    }
  while (state->open.count > level)
    state->out.items[WO_POP (state->open)].op = WASM_NOP;
  wo_negate_condition (&state->out);
  open_marker (state, WASM_IF, label);
  WO_LAST (state->out) = *branch;
  WO_LAST (state->out).op = WASM_IF;
  WO_LAST (state->out).leaning = wo_opposite_hint (branch->leaning);
  while (count)
    open_marker (state, WASM_BLOCK, inner[--count]);
  return true;
}

static void
find_last_loops (const struct wasm_sequence *body, bool *ends_last)
{
  WO_VEC (const struct wasm_instruction *) open = { 0 };
  for (unsigned i = 0; i + 1 < body->count; i++)
    if (wo_opens (body->items[i].op))
      WO_PUSH (open, &body->items[i]);
    else if (wo_closes (body->items[i].op))
      {
        assert (open.count);
        const struct wasm_instruction *marker = WO_POP (open);
        if (marker->op == WASM_LOOP)
          ends_last[marker->index] = body->items[i + 1].op == WASM_END;
      }
  WO_FREE (open);
}

static void
trim_markers (struct wasm_function *function)
{
  size_t labels = (size_t) WO_LABELS_PER_NODE * function->nodes.count;
  struct polisher state = { .used = XCNEWVEC (bool, labels),
                            .ends_last = XCNEWVEC (bool, labels) };
  find_last_loops (&function->body, state.ends_last);
  for (unsigned i = 0; i < function->body.count; i++)
    {
      struct wasm_instruction next = function->body.items[i];
      if (next.op == WASM_BR_IF && make_if (&state, &next))
        continue;
      if (next.op == WASM_TRY_TABLE)
        state.used[next.catches.label] = true;
      if (wo_opens (next.op))
        WO_PUSH (state.open, state.out.count);
      else if (next.op == WASM_BR || next.op == WASM_BR_IF)
        state.used[next.index] = true;
      else if (next.op == WASM_BR_TABLE)
        for (unsigned k = 0; k < next.index; k++)
          state.used[next.targets[k]] = true;
      else if (wo_closes (next.op))
        {
          assert (state.open.count && state.out.count);
          struct wasm_instruction *marker
              = &state.out.items[WO_POP (state.open)];
          if (marker->op == WASM_BLOCK && !marker->is_cold
              && !state.used[marker->index])
            marker->op = next.op = WASM_NOP;
        }
      if (next.op != WASM_NOP)
        WO_PUSH (state.out, next);
    }
  WO_FREE (function->body);
  function->body = state.out;
  WO_FREE (state.open);
  free (state.used);
  free (state.ends_last);
}

static bool
is_zero (const struct wasm_instruction *instruction)
{
  return wasm_ops[instruction->op].immediate >= IMMEDIATE_I32
         && instruction->bits[0] == 0 && instruction->bits[1] == 0;
}

static void
shorten_locals (struct wasm_function *function)
{
  struct wasm_sequence *body = &function->body;
  /* Locals start as zero.  Outside all loops, one that no earlier instruction
     sets is still so.  */
  bool *written = XCNEWVEC (bool, function->locals.count);
  memset (written, true, function->graph->signature->param_count);
  unsigned count = body->count, depth = 0, loop_depth = 0;
  body->count = 0;
  for (unsigned i = 0; i < count; i++)
    {
      struct wasm_instruction next = body->items[i];
      struct wasm_instruction *last = body->count ? &WO_LAST (*body) : NULL;
      bool same = last && last->index == next.index;
      if (wo_opens (next.op) && ++depth && next.op == WASM_LOOP && !loop_depth)
        loop_depth = depth;
      else if (wo_closes (next.op) && depth-- == loop_depth)
        loop_depth = 0;

      if (next.op == WASM_LOCAL_GET && same && last->op == WASM_LOCAL_SET)
        last->op = WASM_LOCAL_TEE;
      else if (next.op == WASM_LOCAL_SET && last
               && ((same && last->op == WASM_LOCAL_GET)
                   || (is_zero (last) && !loop_depth && !written[next.index])))
        body->count--;
      else if (next.op != WASM_NOP)
        {
          if (next.op == WASM_LOCAL_SET || next.op == WASM_LOCAL_TEE)
            written[next.index] = true;
          body->items[body->count++] = next;
        }
    }
  free (written);
}

static void
resolve_labels (struct wasm_function *function)
{
  unsigned *levels = XCNEWVEC (unsigned, (size_t) WO_LABELS_PER_NODE
                                             * function->nodes.count);
  unsigned depth = 0;
  for (unsigned i = 0; i < function->body.count; i++)
    {
      struct wasm_instruction *instruction = &function->body.items[i];
      if (instruction->op == WASM_TRY_TABLE)
        instruction->catches.label
            = depth - levels[instruction->catches.label];
      depth -= wo_closes (instruction->op);
      if (wo_opens (instruction->op))
        levels[instruction->index] = ++depth;
      else if (wasm_ops[instruction->op].immediate == IMMEDIATE_LABEL)
        instruction->index = depth - levels[instruction->index];
      else if (instruction->op == WASM_BR_TABLE)
        for (unsigned k = 0; k < instruction->index; k++)
          instruction->targets[k] = depth - levels[instruction->targets[k]];
    }
  free (levels);
}

void
wo_polish (struct wasm_function *function)
{
  trim_markers (function);
  shorten_locals (function);
  resolve_labels (function);

  struct wasm_sequence *body = &function->body;
  if (wo_ends_with (body, WASM_RETURN))
    body->count--;
  else if (function->graph->signature->result != WO_VOID
           && !wo_ends_in_transfer (body))
    wo_emit (body, WASM_UNREACHABLE, 0);
}
