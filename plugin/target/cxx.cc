/* What the C++ ABI asks of the target: mangling and thunks.  The rest of
   Itanium's ABI suits WebAssembly as x86 has it.  Constructors and destructors
   return nothing, so they have the type that __cxa_atexit and __cxa_throw call
   them with.  */

#include "plugin/plugin.h"

extern "C"
{
#include "passes/abi.h"
}

namespace wasmopt
{

static const char *(*mangle_x86_type) (const_tree);

/* x86 goes by the format, and so would give long double and __float128 one
   name.  */

static const char *
mangle_type (const_tree type)
{
  return TYPE_MAIN_VARIANT (type) == long_double_type_node
             ? nullptr
             : mangle_x86_type (type);
}

/* GCC writes every other thunk in GIMPLE, which cannot pass on a "...".  */

static bool
is_our_thunk (const_tree thunk, HOST_WIDE_INT, HOST_WIDE_INT, const_tree)
{
  return stdarg_p (TREE_TYPE (thunk));
}

static void
output_thunk (FILE *, tree thunk, HOST_WIDE_INT offset,
              HOST_WIDE_INT vtable_offset, tree target)
{
  try
    {
      compile_function (wo_thunk (
          compiled_unit ().module, compiled_unit ().symbol_for (thunk),
          compiled_unit ().symbol_for (target), offset, vtable_offset));
    }
  catch (const refusal &)
    {
      /* The diagnostic is out.  */
    }
}

void
install_cxx_abi ()
{
  mangle_x86_type = targetm.mangle_type;
  targetm.mangle_type = mangle_type;
  targetm.asm_out.can_output_mi_thunk = is_our_thunk;
  targetm.asm_out.output_mi_thunk = output_thunk;
}

} // namespace wasmopt
