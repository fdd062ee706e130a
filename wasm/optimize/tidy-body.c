/* Shortening a body without taking it apart: its shortest encoding, less the
   code that cannot be reached, the locals that are never read, double
   negations and needless zeroing.  */

#include "wasm/format/hints.h"
#include "wasm/optimize/edit.h"

struct tidier
{
  struct wasm_decoder decoder;
  bool is_unreachable;
  unsigned marks; /* How many came before the last useful instruction.  */
};

static bool
ends_arm (enum wasm_op op)
{
  return wo_closes (op) || op == WASM_ELSE || op == WASM_CATCH
         || op == WASM_CATCH_ALL;
}

/* Decode the next instruction that is worth keeping.  */

static bool
next_useful (struct tidier *tidier, struct wasm_decoded *next)
{
  tidier->marks = 0;
  for (unsigned depth = 0; wo_decode (&tidier->decoder, next);)
    if (tidier->is_unreachable && (depth || !ends_arm (next->op)))
      depth += wo_opens (next->op) - wo_closes (next->op);
    else if (next->op == WASM_NOP)
      tidier->marks++;
    else
      {
        tidier->is_unreachable = wo_never_goes_on (next->op);
        return true;
      }
  return false;
}

/* Drop the LOCALS that are neither among the PARAMS nor read, and return what
   each has become, in an array to free.  */

static uint32_t *
drop_locals (struct tidier tidier, struct wasm_locals *locals, uint32_t params)
{
  uint32_t *numbers = XCNEWVEC (uint32_t, locals->count), kept = 0;
  for (struct wasm_decoded next; next_useful (&tidier, &next);)
    if (next.op == WASM_LOCAL_GET)
      numbers[next.index] = true;
  for (uint32_t i = 0; i < locals->count; i++)
    if (i < params || numbers[i])
      {
        locals->items[kept] = locals->items[i];
        numbers[i] = kept++;
      }
    else
      numbers[i] = WASM_NO_INDEX;
  locals->count = kept;
  return numbers;
}

/* Whether OP asks only if its last operand is zero.  */

static bool
takes_truth (enum wasm_op op)
{
  return op == WASM_BR_IF || op == WASM_IF || op == WASM_SELECT
         || op == WASM_I32_EQZ;
}

/* Locals start as zero.  Outside all loops, one that no earlier instruction
   sets is still so.  */
struct zeros
{
  bool *is_written;
  unsigned depth, loop_depth;
};

/* Follow NEXT, and return whether it sets a local that is still zero.  */

static bool
sets_fresh_local (struct zeros *zeros, const struct wasm_decoded *next)
{
  if (wo_opens (next->op) && ++zeros->depth && next->op == WASM_LOOP
      && !zeros->loop_depth)
    zeros->loop_depth = zeros->depth;
  else if (wo_closes (next->op) && zeros->depth-- == zeros->loop_depth)
    zeros->loop_depth = 0;
  if (next->op != WASM_LOCAL_SET && next->op != WASM_LOCAL_TEE)
    return false;
  bool is_fresh = !zeros->loop_depth && !zeros->is_written[next->index];
  zeros->is_written[next->index] = true;
  return is_fresh;
}

void
wo_tidy_body (struct wasm_optimizer *optimizer, uint32_t function)
{
  struct wasm_module *module = optimizer->module;
  struct wasm_locals locals;
  struct tidier tidier
      = { .decoder = wo_open_body (module, function, &locals) };
  uint32_t params = wo_function_signature (module, function)->params.count;
  uint32_t old_count = locals.count;
  uint32_t *numbers = drop_locals (tidier, &locals, params);
  wo_move_local_names (module, function, numbers, old_count);

  struct wo_bytes out = { 0 };
  wo_put_locals (&out, locals.items + params, locals.count - params);
  uint32_t just_set = WASM_NO_INDEX;
  size_t last_start = 0;
  /* How many i32.eqz the output ends with, and whether with a zero.  */
  unsigned negations = 0;
  bool ends_in_zero = false;
  struct zeros zeros = { .is_written = XCNEWVEC (bool, locals.count + 1) };
  memset (zeros.is_written, true, params);
  for (struct wasm_decoded next; next_useful (&tidier, &next);)
    {
      if (wasm_ops[next.op].immediate == IMMEDIATE_LOCAL)
        {
          next.index = numbers[next.index];
          if (next.index == WASM_NO_INDEX && next.op == WASM_LOCAL_TEE)
            continue;
          if (next.index == WASM_NO_INDEX)
            next.op = WASM_DROP;
          else if (next.op == WASM_LOCAL_GET && next.index == just_set)
            {
              out.size = last_start;
              next.op = WASM_LOCAL_TEE;
            }
        }
      else if (next.op == WASM_SELECT_TYPED && !wo_is_reference (next.type))
        next.op = WASM_SELECT;
      if (sets_fresh_local (&zeros, &next) && ends_in_zero)
        {
          ends_in_zero = next.op == WASM_LOCAL_TEE;
          if (!ends_in_zero)
            out.size = last_start;
          continue;
        }
      if (negations == 2 && takes_truth (next.op))
        {
          out.size -= negations;
          negations = 0;
        }
      negations = next.op == WASM_I32_EQZ ? negations + 1 : 0;
      ends_in_zero = (next.op == WASM_I32_CONST || next.op == WASM_I64_CONST)
                     && next.bits[0] == 0;
      just_set = next.op == WASM_LOCAL_SET ? next.index : WASM_NO_INDEX;
      if (optimizer->keeps_marks
          && (next.op == WASM_LOOP || wo_hint_before (next.op, tidier.marks)))
        wo_put_marks (&out, tidier.marks);
      last_start = out.size;
      wo_put_decoded (&out, &next);
    }
  module->functions.items[function].body = wo_keep_bytes (module, &out);
  free (zeros.is_written);
  free (numbers);
  free (locals.items);
}

void
wo_tidy_bodies (struct wasm_optimizer *optimizer)
{
  WO_FOR_BODIES (i, optimizer->module)
    {
      wo_tidy_body (optimizer, i);
      wo_make_ifs (optimizer->module, i);
    }
}
