/* Builtins that copy, fill, compare and measure memory.  */

#include "gimple-bridge/read/builtins/builtins.h"

namespace wasmopt
{

/* Whether an asm label sends the calls of the BUILTIN to another function.  */

static bool
is_renamed (tree builtin)
{
  const char *name = IDENTIFIER_POINTER (DECL_NAME (builtin));
  const char *label = IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (builtin));
  if (startswith (name, "__builtin_"))
    name += strlen ("__builtin_");
  return *label == '*' && strcmp (label + 1, name) != 0;
}

static bool
is_inside_object (const wo_value *address)
{
  if (address->opcode != WO_SLOT && address->opcode != WO_ADDRESS)
    return false;
  return (uint64_t) address->address.offset
         <= (address->opcode == WO_SLOT ? address->address.slot->size
                                        : address->address.symbol->size);
}

static unsigned
argument_alignment (gcall *call, unsigned index)
{
  unsigned bits = get_pointer_alignment (gimple_call_arg (call, index));
  return MAX (1, MIN (16, bits / BITS_PER_UNIT));
}

static void
copy_or_fill (converter &body, gcall *call, const builtin &row)
{
  if (is_renamed (gimple_call_fndecl (call)))
    return ordinary_call (body, call, body.scalar (gimple_call_fn (call)));
  bool fills = row.function == CFN_BUILT_IN_MEMSET;
  wo_value *to = body.argument (call, 0), *from = body.argument (call, 1);
  wo_value *size = body.argument (call, 2);
  /* A loop of no rounds becomes a call for no bytes, at any address, and the
     instructions check even that.  */
  bool is_safe = (is_inside_object (to) && (fills || is_inside_object (from)))
                 || tree_expr_nonzero_p (gimple_call_arg (call, 2));
  wo_block *next
      = is_safe ? nullptr : body.only_if (body.op_with (WO_NE, size, 0));
  wo_value *access = wo_build (&body.at, fills ? WO_MEMFILL : WO_MEMCOPY,
                               WO_VOID, to, from, size);
  access->memory.align = MIN (argument_alignment (call, 0),
                              argument_alignment (call, fills ? 0 : 1));
  if (next)
    body.rejoin (next);
  body.set_result (call, row.function == CFN_BUILT_IN_MEMPCPY
                             ? body.op (WO_ADD, to, size)
                             : to);
}

static void
compare_for_equality (converter &body, gcall *call, const builtin &row)
{
  tree whole = builtin_decl_explicit (row.function == CFN_BUILT_IN_MEMCMP_EQ
                                          ? BUILT_IN_MEMCMP
                                          : BUILT_IN_STRNCMP);
  ordinary_call (
      body, call,
      wo_symbol_address (body.graph, body.owner.symbol_for (whole), 0));
}

static void
unknown_size (converter &body, gcall *call, const builtin &)
{
  body.set_result (
      call,
      body.integer (WO_I32, body.argument (call, 1)->bits[0] < 2 ? -1 : 0));
}

/* -ftrivial-auto-var-init.  */

static void
initialise (converter &body, gcall *call, const builtin &)
{
  tree variable = gimple_call_lhs (call);
  if (!variable)
    return;
  bool pattern = body.argument (call, 1)->bits[0] == AUTO_INIT_PATTERN;
  tree type = TREE_TYPE (variable);
  bool in_memory = TREE_CODE (variable) != SSA_NAME;
  wo_value *size = body.resize (body.argument (call, 0), WO_I32);
  wo_value *address
      = in_memory ? address_of (body, locate (body, variable))
                  : wo_build_temporary (&body.at, byte_size (type), 16);
  bool zero = !pattern || TREE_CODE (type) == BOOLEAN_TYPE;
  wo_value *fill = wo_build (&body.at, WO_MEMFILL, WO_VOID, address,
                             body.integer (WO_I32, zero ? 0 : 0xfe), size);
  fill->memory.align = 1;
  if (!in_memory)
    body.assign (variable, load (body, place_at (address, 16), type));
}

const builtin memory_builtins[] = {
  { CFN_BUILT_IN_MEMCPY, copy_or_fill },
  { CFN_BUILT_IN_MEMMOVE, copy_or_fill },
  { CFN_BUILT_IN_MEMPCPY, copy_or_fill },
  { CFN_BUILT_IN_MEMSET, copy_or_fill },
  { CFN_BUILT_IN_MEMCMP_EQ, compare_for_equality },
  { CFN_BUILT_IN_STRCMP_EQ, compare_for_equality },
  { CFN_BUILT_IN_STRNCMP_EQ, compare_for_equality },
  { CFN_BUILT_IN_OBJECT_SIZE, unknown_size },
  { CFN_BUILT_IN_DYNAMIC_OBJECT_SIZE, unknown_size },
  { CFN_BUILT_IN_PREFETCH, ignore_call },
  { CFN_BUILT_IN_CLEAR_CACHE, ignore_call },
  { CFN_DEFERRED_INIT, initialise },
  {},
};

} // namespace wasmopt
