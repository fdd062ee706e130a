/* Thunks of C++ methods that take variable arguments.  Once the ABI is
   lowered those are one pointer, so a thunk passes on all that it gets.  */

#include "passes/abi.h"

static struct wo_value *
load_word (struct wo_builder *builder, struct wo_value *address)
{
  return wo_build_load (builder, WO_I32, address, 4, 4);
}

/* Whether the lowered signature starts with the address for the result.  */

struct wo_function *
wo_thunk (struct wo_module *module, struct wo_symbol *thunk,
          struct wo_symbol *method, int32_t offset, int32_t vtable_offset)
{
  const struct wo_signature *signature
      = wo_lowered_signature (module, method->signature);
  unsigned passing = wo_hidden_passing (method->signature);
  thunk->signature = method->signature;
  struct wo_function *function = wo_new_function (module, thunk, signature);
  struct wo_builder builder
      = wo_builder_at_end (wo_new_block (function, NULL));

  struct wo_value **arguments
      = XNEWVEC (struct wo_value *, signature->param_count);
  for (unsigned i = 0; i < signature->param_count; i++)
    arguments[i] = wo_param (function, i);

  struct wo_value **object = &arguments[passing & WO_PASSES_RESULT ? 1 : 0];
  *object = wo_build_offset (&builder, *object, offset);
  if (vtable_offset)
    {
      struct wo_value *vtable = load_word (&builder, *object);
      *object = wo_build_binary (
          &builder, WO_ADD, *object,
          load_word (&builder,
                     wo_build_offset (&builder, vtable, vtable_offset)));
    }

  struct wo_value *result = wo_build_call (
      &builder, signature, wo_symbol_address (function, method, 0), arguments);
  result->flags |= passing;
  free (arguments);
  wo_build (&builder, WO_RETURN, WO_VOID,
            signature->result == WO_VOID ? NULL : result, NULL, NULL);
  return function;
}
