/* Finding a builtin in the tables.  Here too are those that only inform the
   optimisers.  */

#include "gimple-bridge/read/builtins/builtins.h"

namespace wasmopt
{

void
ignore_call (converter &, gcall *, const builtin &)
{
}

static void
stop (converter &body, gcall *, const builtin &row)
{
  wo_build (&body.at,
            row.function == CFN_BUILT_IN_UNREACHABLE ? WO_UNREACHABLE
                                                     : WO_TRAP,
            WO_VOID, nullptr, nullptr, nullptr);
  body.start_block (wo_new_block (body.graph, body.at.block));
}

static void
pass_first (converter &body, gcall *call, const builtin &)
{
  body.set_result (call, body.argument (call, 0));
}

static parts
first_operand (converter &body, gcall *call, const builtin &, tree)
{
  return body.evaluate (gimple_call_arg (call, 0));
}

static void
deny (converter &body, gcall *call, const builtin &)
{
  body.set_result (call, body.integer (WO_I32, 0));
}

static const builtin hint_builtins[] = {
  { CFN_BUILT_IN_TRAP, stop },
  { CFN_BUILT_IN_UNREACHABLE, stop },
  { CFN_BUILT_IN_UNREACHABLE_TRAP, stop },
  { CFN_BUILT_IN_EXPECT, pass_first },
  { CFN_BUILT_IN_EXPECT_WITH_PROBABILITY, pass_first },
  { CFN_BUILT_IN_ASSUME_ALIGNED, pass_first },
  { CFN_BUILT_IN_EXTRACT_RETURN_ADDR, pass_first },
  { CFN_BUILT_IN_FROB_RETURN_ADDR, pass_first },
  { CFN_BUILT_IN_SPECULATION_SAFE_VALUE_PTR, pass_first },
  { CFN_BUILT_IN_SPECULATION_SAFE_VALUE_1, pass_first },
  { CFN_BUILT_IN_SPECULATION_SAFE_VALUE_2, pass_first },
  { CFN_BUILT_IN_SPECULATION_SAFE_VALUE_4, pass_first },
  { CFN_BUILT_IN_SPECULATION_SAFE_VALUE_8, pass_first },
  { CFN_BUILT_IN_SPECULATION_SAFE_VALUE_16, pass_first },
  { CFN_ACCESS_WITH_SIZE, pass_first },
  { CFN_LAUNDER, first_operand },
  { CFN_BUILTIN_EXPECT, first_operand },
  { CFN_BUILT_IN_CONSTANT_P, deny },
  { CFN_NOP, ignore_call },
  { CFN_ASSUME, ignore_call },
  { CFN_BUILT_IN_OBSERVABLE_CHKPT, ignore_call },
  {},
};

static const builtin *
find_builtin (combined_fn function)
{
  static const builtin *rows[CFN_LAST];
  if (!rows[CFN_NOP])
    for (const builtin *row :
         { hint_builtins, atomic_builtins, frame_builtins, integer_builtins,
           math_builtins, memory_builtins, unwinding_builtins,
           vector_builtins })
      for (; row->function != CFN_LAST; row++)
        if (row->function < CFN_LAST)
          {
            gcc_assert (!rows[row->function]);
            rows[row->function] = row;
          }
  return rows[function];
}

static bool
convert_function (converter &body, gcall *call, combined_fn function)
{
  tree destination = gimple_call_lhs (call);
  const builtin *row = find_builtin (function);
  if (!row)
    return destination
               ? math_builtin (body, call, function)
               : !gimple_has_side_effects (call) && !gimple_vdef (call);
  if (row->action)
    row->action (body, call, *row);
  else if (destination)
    body.assign (destination,
                 row->value (body, call, *row, TREE_TYPE (destination)));
  return true;
}

bool
convert_builtin (converter &body, gcall *call)
{
  tree decl = gimple_call_fndecl (call);
  if (decl && fndecl_built_in_p (decl, BUILT_IN_MD))
    refuse (body.where, "an x86 builtin");
  combined_fn function = gimple_call_combined_fn (call);
  /* GCC's own calls to a builtin with no library function need not match its
     prototype.  */
  const char *name = decl && fndecl_built_in_p (decl, BUILT_IN_NORMAL)
                         ? IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (decl))
                         : "";
  bool only_builtin = startswith (name, "__builtin_");
  /* Nor do the atomic updates of a profile's counters, or Fortran's.  */
  if (only_builtin
      || ((flag_profile_update != PROFILE_UPDATE_SINGLE || in_lto_p
           || lang_GNU_Fortran ())
          && (startswith (name, "__atomic_") || startswith (name, "__sync_"))))
    function = as_combined_fn (DECL_FUNCTION_CODE (decl));

  if (function != CFN_LAST && convert_function (body, call, function))
    return true;
  if (gimple_call_internal_p (call))
    refuse (body.where, internal_fn_name (gimple_call_internal_fn (call)));
  if (only_builtin)
    refuse (body.where, name);
  return false;
}

} // namespace wasmopt
