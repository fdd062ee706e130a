/* Fit each direct call to the type of the function that this unit defines.

   Native code forgives a call through an old-style declaration or a cast that
   passes too many or too few arguments, or expects another result.  In
   WebAssembly it would not even validate.  */

#include "passes/abi.h"
#include "passes/passes.h"

/* What a register that was given VALUE, which may be null, holds as TYPE.  */

static struct wo_value *
read_as (struct wo_builder *builder, struct wo_value *value, enum wo_type type)
{
  if (value && value->type == type)
    return value;
  if (value && wo_is_integer (value->type) && wo_is_integer (type))
    return wo_build_resize (builder, value, type, false);
  return wo_const (builder->function, type, 0);
}

static void
match_call (struct wo_value *call, const struct wo_signature *signature)
{
  struct wo_builder builder = wo_builder_before (call);
  struct wo_value **arguments
      = XNEWVEC (struct wo_value *, signature->param_count);
  for (unsigned i = 0; i < signature->param_count; i++)
    arguments[i] = read_as (
        &builder, i + 1 < call->operand_count ? wo_operand (call, i) : NULL,
        signature->params[i].type);

  /* The result's users wait on a stand-in while its type changes.  */
  enum wo_type expected = call->type;
  struct wo_value *stand_in
      = wo_new_value (builder.function, WO_COPY, expected, 0);
  wo_replace_uses (call, stand_in);
  wo_rewrite_call (call, signature, arguments);
  free (arguments);
  builder = wo_builder_after_call (call);
  if (stand_in->uses)
    wo_replace_uses (stand_in, read_as (&builder, call, expected));
}

bool
wo_match_calls (struct wo_function *function, const struct wo_options *options)
{
  (void) options;
  bool changed = false;
  WO_FOR_BLOCKS (block, function)
    WO_FOR_INSTRUCTIONS (call, block)
      if (wo_has (call, WO_CALLS) && wo_callee (call)->opcode == WO_ADDRESS)
        {
          const struct wo_symbol *callee = wo_callee (call)->address.symbol;
          if (!callee->defined || !callee->signature)
            continue;
          const struct wo_signature *signature
              = wo_lowered_signature (function->module, callee->signature);
          if (signature != call->signature)
            {
              match_call (call, signature);
              changed = true;
            }
        }
  return changed;
}
