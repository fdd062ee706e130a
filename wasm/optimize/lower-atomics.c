/* Replacing atomic instructions by plain ones, in a module with one thread. */

#include "wasm/optimize/rewrite.h"

/* The locals that a function may gain, of each integer type.  */
enum role
{
  ADDRESS,
  OPERAND,
  EXPECTED,
  OLD,
  ROLE_COUNT
};

struct lowering
{
  struct wasm_rewrite *rewrite;
  uint32_t locals[ROLE_COUNT][WO_TYPE_COUNT]; /* Each index plus 1, or 0.  */
  /* The instruction at hand, and the type of its values.  */
  const struct wasm_decoded *access;
  enum wo_type type;
};

static bool
is_atomic (enum wasm_op op)
{
  return op == WASM_ATOMIC_FENCE || wo_atomic_opcode (op) != WO_OPCODE_COUNT;
}

static void
put (const struct lowering *state, enum wasm_op op)
{
  wo_put_op (&state->rewrite->out, op, 0);
}

static void
put_local (struct lowering *state, enum wasm_op op, enum role role)
{
  enum wo_type type = role == ADDRESS ? WO_I32 : state->type;
  uint32_t *local = &state->locals[role][type];
  if (!*local)
    {
      WO_PUSH (state->rewrite->locals, wo_type_code (type));
      *local = state->rewrite->locals.count;
    }
  wo_put_op (&state->rewrite->out, op, *local - 1);
}

static void
put_plain (const struct lowering *state, enum wasm_access kind)
{
  struct wasm_decoded plain = *state->access;
  plain.op
      = wo_access_instruction (kind, state->type, wasm_ops[plain.op].size);
  wo_put_decoded (&state->rewrite->out, &plain);
}

static void
put_numeric (const struct lowering *state, enum wo_opcode opcode)
{
  put (state,
       wo_numeric_instruction (opcode, state->type,
                               opcode == WO_EQ ? WO_BOOL : state->type));
}

static void
lower_modify (struct lowering *state)
{
  put_local (state, WASM_LOCAL_SET, OPERAND);
  put_local (state, WASM_LOCAL_TEE, ADDRESS);
  put_local (state, WASM_LOCAL_GET, ADDRESS);
  put_plain (state, ACCESS_LOAD);
  put_local (state, WASM_LOCAL_TEE, OLD);
  put_local (state, WASM_LOCAL_GET, OPERAND);
  put_numeric (state, wo_meaning_of (state->access->op)->partner);
  put_plain (state, ACCESS_STORE);
  put_local (state, WASM_LOCAL_GET, OLD);
}

static void
lower_exchange (struct lowering *state)
{
  put_local (state, WASM_LOCAL_SET, OPERAND);
  put_local (state, WASM_LOCAL_TEE, ADDRESS);
  put_plain (state, ACCESS_LOAD);
  put_local (state, WASM_LOCAL_GET, ADDRESS);
  put_local (state, WASM_LOCAL_GET, OPERAND);
  put_plain (state, ACCESS_STORE);
}

/* A failure stores the old value again.  */

static void
lower_compare_exchange (struct lowering *state)
{
  unsigned size = wasm_ops[state->access->op].size;
  put_local (state, WASM_LOCAL_SET, OPERAND);
  put_local (state, WASM_LOCAL_SET, EXPECTED);
  put_local (state, WASM_LOCAL_TEE, ADDRESS);
  put_local (state, WASM_LOCAL_GET, OPERAND);
  put_local (state, WASM_LOCAL_GET, ADDRESS);
  put_plain (state, ACCESS_LOAD);
  put_local (state, WASM_LOCAL_TEE, OLD);
  put_local (state, WASM_LOCAL_GET, OLD);
  put_local (state, WASM_LOCAL_GET, EXPECTED);
  if (size < wo_type_size (state->type))
    {
      struct wasm_decoded mask
          = { state->type == WO_I64 ? WASM_I64_CONST : WASM_I32_CONST,
              .bits = { ((uint64_t) 1 << 8 * size) - 1 } };
      wo_put_decoded (&state->rewrite->out, &mask);
      put_numeric (state, WO_AND);
    }
  put_numeric (state, WO_EQ);
  put (state, WASM_SELECT);
  put_plain (state, ACCESS_STORE);
  put_local (state, WASM_LOCAL_GET, OLD);
}

static void
lower (struct lowering *state)
{
  switch (wasm_ops[state->access->op].access)
    {
    case ACCESS_ATOMIC_LOAD:
      put_plain (state, ACCESS_LOAD);
      break;
    case ACCESS_ATOMIC_STORE:
      put_plain (state, ACCESS_STORE);
      break;
    case ACCESS_MODIFY:
      lower_modify (state);
      break;
    case ACCESS_EXCHANGE:
      lower_exchange (state);
      break;
    case ACCESS_COMPARE_EXCHANGE:
      lower_compare_exchange (state);
      break;
    /* These do what they do on a memory that is not shared.  */
    case ACCESS_WAIT:
      put (state, WASM_UNREACHABLE);
      break;
    case ACCESS_NOTIFY:
      put (state, WASM_DROP);
      put (state, WASM_DROP);
      wo_put_i32 (&state->rewrite->out, 0);
      break;
    default:
      break;
    }
}

static void
lower_body (struct wasm_rewrite *rewrite, void *context)
{
  (void) context;
  struct lowering state = { .rewrite = rewrite };
  for (unsigned i = 0; i < rewrite->code.count; i++)
    {
      rewrite->starts[i] = rewrite->out.size;
      state.access = &rewrite->code.items[i];
      state.type = wo_meaning_of (state.access->op)->accessed;
      if (is_atomic (state.access->op))
        lower (&state);
      else
        wo_put_decoded (&rewrite->out, state.access);
    }
}

static bool
has_atomics (const struct wasm_module *module, uint32_t function)
{
  struct wasm_span bytes = module->functions.items[function].body;
  if (!memchr (bytes.data, wasm_ops[WASM_ATOMIC_FENCE].code >> 8, bytes.size))
    return false;
  struct wasm_decoder body = wo_open_body (module, function, NULL);
  for (struct wasm_decoded next; wo_decode (&body, &next);)
    if (is_atomic (next.op))
      return true;
  return false;
}

char *
wo_lower_atomics (struct wasm_module *module)
{
  bool *chosen = XCNEWVEC (bool, module->functions.count);
  WO_FOR_BODIES (i, module)
    chosen[i] = has_atomics (module, i);
  uint32_t function;
  char *problem
      = wo_rewrite_bodies (module, chosen, lower_body, NULL, &function);
  free (chosen);
  return problem;
}
