/* Builtins and internal functions that are not calls to the library.  */

#include "gimple-bridge/read/converter.h"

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

bool
converter::memory_builtin (gcall *call, combined_fn function)
{
  auto alignment = [&] (unsigned index) {
    return MAX (1,
                MIN (16, get_pointer_alignment (gimple_call_arg (call, index))
                             / BITS_PER_UNIT));
  };
  auto call_instead = [&] (built_in_function other) {
    wo_symbol *symbol = owner.symbol_for (builtin_decl_explicit (other));
    ordinary_call (call, wo_symbol_address (graph, symbol, 0));
    return true;
  };
  switch (function)
    {
    case CFN_BUILT_IN_MEMCPY:
    case CFN_BUILT_IN_MEMMOVE:
    case CFN_BUILT_IN_MEMPCPY:
    case CFN_BUILT_IN_MEMSET:
      {
        if (is_renamed (gimple_call_fndecl (call)))
          return false;
        bool fills = function == CFN_BUILT_IN_MEMSET;
        wo_value *to = argument (call, 0), *from = argument (call, 1);
        wo_value *size = argument (call, 2);
        /* A loop of no rounds becomes a call for no bytes, at any address, and
           the instructions check even that.  */
        bool is_safe
            = (is_inside_object (to) && (fills || is_inside_object (from)))
              || tree_expr_nonzero_p (gimple_call_arg (call, 2));
        wo_block *next
            = is_safe ? nullptr : only_if (op_with (WO_NE, size, 0));
        wo_build (&at, fills ? WO_MEMFILL : WO_MEMCOPY, WO_VOID, to, from,
                  size)
            ->memory.align
            = fills ? alignment (0) : MIN (alignment (0), alignment (1));
        if (next)
          rejoin (next);
        set_result (call, function == CFN_BUILT_IN_MEMPCPY
                              ? op (WO_ADD, to, size)
                              : to);
        return true;
      }

    /* Comparisons of which only equality matters.  */
    case CFN_BUILT_IN_MEMCMP_EQ:
    case CFN_BUILT_IN_STRNCMP_EQ:
      return call_instead (function == CFN_BUILT_IN_MEMCMP_EQ
                               ? BUILT_IN_MEMCMP
                               : BUILT_IN_STRNCMP);
    case CFN_BUILT_IN_STRCMP_EQ:
      return call_instead (BUILT_IN_STRNCMP);

    case CFN_BUILT_IN_OBJECT_SIZE:
    case CFN_BUILT_IN_DYNAMIC_OBJECT_SIZE:
      set_result (call,
                  integer (WO_I32, argument (call, 1)->bits[0] < 2 ? -1 : 0));
      return true;

    case CFN_BUILT_IN_PREFETCH:
    case CFN_BUILT_IN_CLEAR_CACHE:
      return true;

    case CFN_DEFERRED_INIT:
      {
        /* -ftrivial-auto-var-init.  */
        tree variable = gimple_call_lhs (call);
        bool pattern = argument (call, 1)->bits[0] == AUTO_INIT_PATTERN;
        tree type = variable ? TREE_TYPE (variable) : NULL_TREE;
        bool in_memory = variable && TREE_CODE (variable) != SSA_NAME;
        if (!variable)
          return true;
        wo_value *size = resize (argument (call, 0), WO_I32);
        wo_value *address
            = in_memory ? address_of (locate (variable))
                        : wo_build_temporary (&at, byte_size (type), 16);
        bool zero = !pattern || TREE_CODE (type) == BOOLEAN_TYPE;
        wo_build (&at, WO_MEMFILL, WO_VOID, address,
                  integer (WO_I32, zero ? 0 : 0xfe), size)
            ->memory.align
            = 1;
        if (!in_memory)
          assign (variable, load (place_at (address, 16), type));
        return true;
      }

    default:
      return false;
    }
}

bool
converter::frame_builtin (gcall *call, combined_fn function)
{
  /* x86's trampoline is not aligned, but has room to spare.  */
  auto descriptor = [&] () {
    return op_with (WO_AND, op_with (WO_ADD, argument (call, 0), 3), -4);
  };
  switch (function)
    {
    case CFN_BUILT_IN_ALLOCA:
    case CFN_BUILT_IN_ALLOCA_WITH_ALIGN:
    case CFN_BUILT_IN_ALLOCA_WITH_ALIGN_AND_MAX:
      {
        wo_value *memory = op (WO_ALLOCA, argument (call, 0));
        memory->index = function == CFN_BUILT_IN_ALLOCA
                            ? 16
                            : argument (call, 1)->bits[0] / BITS_PER_UNIT;
        set_result (call, memory);
        return true;
      }
    case CFN_BUILT_IN_STACK_SAVE:
      set_result (call, wo_build (&at, WO_STACK_SAVE, WO_I32, nullptr, nullptr,
                                  nullptr));
      return true;
    case CFN_BUILT_IN_STACK_RESTORE:
      op (WO_STACK_RESTORE, argument (call, 0));
      return true;

    /* Frames are not chained, and return addresses are the engine's own.  */
    case CFN_BUILT_IN_FRAME_ADDRESS:
      set_result (call, wo_is_const (argument (call, 0), 0)
                            ? top_of_frame ()
                            : integer (WO_I32, 0));
      return true;
    case CFN_BUILT_IN_DWARF_CFA:
      set_result (call, top_of_frame ());
      return true;
    case CFN_BUILT_IN_RETURN_ADDRESS:
      set_result (call, integer (WO_I32, 0));
      return true;

    case CFN_BUILT_IN_NEXT_ARG:
    case CFN_BUILT_IN_VA_START:
      if (!variable_arguments)
        refuse (where, "va_start in a function with fixed arguments");
      if (function == CFN_BUILT_IN_NEXT_ARG)
        set_result (call, variable_arguments);
      else
        wo_build_store (&at, argument (call, 0), variable_arguments, 4, 4);
      return true;
    case CFN_BUILT_IN_VA_COPY:
      {
        wo_value *list = argument (call, 1);
        wo_build_store (&at, argument (call, 0), list, 4, 4);
        return true;
      }
    case CFN_BUILT_IN_VA_END:
      return true;
    case CFN_BUILT_IN_UNWIND_INIT:
      library ("__wasmopt_unwind_init", WO_I32, {});
      return true;

    /* A pointer to a nested function is the odd address of a descriptor,
       which the link step teaches indirect calls to open.  */
    case CFN_BUILT_IN_INIT_TRAMPOLINE:
    case CFN_BUILT_IN_INIT_HEAP_TRAMPOLINE:
      library ("__wasmopt_init_trampoline", WO_VOID,
               { descriptor (), argument (call, 1), argument (call, 2) });
      return true;
    case CFN_BUILT_IN_ADJUST_TRAMPOLINE:
      set_result (call, op_with (WO_ADD, descriptor (), 1));
      return true;

    default:
      return false;
    }
}

bool
converter::internal_function (gcall *call, combined_fn function)
{
  tree destination = gimple_call_lhs (call);
  if (!destination)
    return !gimple_has_side_effects (call) && !gimple_vdef (call);
  tree type = TREE_TYPE (destination);
  auto operand
      = [&] (unsigned index) { return gimple_call_arg (call, index); };
  auto give = [&] (parts value) {
    assign (destination, value);
    return true;
  };

  switch (function)
    {
    case CFN_ADD_OVERFLOW:
    case CFN_SUB_OVERFLOW:
    case CFN_MUL_OVERFLOW:
      {
        typed a = { argument (call, 0), TREE_TYPE (operand (0)) };
        typed b = { argument (call, 1), TREE_TYPE (operand (1)) };
        parts result = checked (function == CFN_ADD_OVERFLOW   ? PLUS_EXPR
                                : function == CFN_SUB_OVERFLOW ? MINUS_EXPR
                                                               : MULT_EXPR,
                                TREE_TYPE (type), a, b);
        result[1] = resize (result[1], result[0]->type);
        return give (result);
      }
    case CFN_DIVMOD:
      {
        parts result = new_parts (2);
        wo_value *a = argument (call, 0), *b = argument (call, 1);
        result[0] = divide (TRUNC_DIV_EXPR, TREE_TYPE (type), a, b);
        result[1] = op (WO_SUB, a, op (WO_MUL, result[0], b));
        return give (result);
      }
    case CFN_SPACESHIP:
      {
        wo_value *a = argument (call, 0), *b = argument (call, 1);
        wo_value *order = integer (WO_I32, unordered_answer (call));
        int answer = -1;
        for (tree_code code : { LT_EXPR, EQ_EXPR, GT_EXPR })
          order = choose (compare (code, TREE_TYPE (operand (0)), a, b),
                          integer (WO_I32, answer++), order);
        return give (single (order));
      }

    case CFN_VCOND:
    case CFN_VCONDU:
    case CFN_VCONDEQ:
      {
        tree mask_type = truth_type_for (TREE_TYPE (operand (0)));
        parts mask = vector_operation (tree_code (int_cst_value (operand (4))),
                                       mask_type, operand (0), operand (1),
                                       NULL_TREE);
        return give (
            vector_select (type, mask, mask_type, operand (2), operand (3)));
      }
    case CFN_VCOND_MASK:
      return give (vector_select (type, evaluate (operand (0)),
                                  TREE_TYPE (operand (0)), operand (1),
                                  operand (2)));
    case CFN_VEC_SET:
      {
        tree element = TREE_TYPE (type);
        place whole = place_at (spill (evaluate (operand (0)), type), 1);
        place lane = whole;
        lane.index
            = op_with (WO_MUL,
                       op_with (WO_AND, resize (argument (call, 2), WO_I32),
                                lane_count (type) - 1),
                       byte_size (element));
        store (lane, element, evaluate (operand (1)));
        return give (load (whole, type));
      }

    case CFN_REDUC_PLUS:
      return give (reduce (PLUS_EXPR, operand (0)));
    case CFN_REDUC_MIN:
      return give (reduce (MIN_EXPR, operand (0)));
    case CFN_REDUC_MAX:
      return give (reduce (MAX_EXPR, operand (0)));
    case CFN_REDUC_AND:
      return give (reduce (BIT_AND_EXPR, operand (0)));
    case CFN_REDUC_IOR:
      return give (reduce (BIT_IOR_EXPR, operand (0)));
    case CFN_REDUC_XOR:
      return give (reduce (BIT_XOR_EXPR, operand (0)));

    case CFN_LAUNDER:
    case CFN_BUILTIN_EXPECT:
      return give (evaluate (operand (0)));
    default:
      return false;
    }
}

/* Convert CALL, and return true, unless an ordinary call is right for it.  */

bool
converter::convert_builtin (gcall *call)
{
  tree decl = gimple_call_fndecl (call);
  if (decl && fndecl_built_in_p (decl, BUILT_IN_MD))
    refuse (where, "an x86 builtin");
  combined_fn function = gimple_call_combined_fn (call);
  /* GCC's own calls to a builtin with no library function need not match its
     prototype.  */
  const char *name = decl && fndecl_built_in_p (decl, BUILT_IN_NORMAL)
                         ? IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (decl))
                         : "";
  bool only_builtin = startswith (name, "__builtin_");
  if (only_builtin)
    function = as_combined_fn (DECL_FUNCTION_CODE (decl));

  switch (function)
    {
    case CFN_BUILT_IN_TRAP:
    case CFN_BUILT_IN_UNREACHABLE:
      wo_build (&at, function == CFN_BUILT_IN_TRAP ? WO_TRAP : WO_UNREACHABLE,
                WO_VOID, nullptr, nullptr, nullptr);
      start_block (wo_new_block (graph, at.block));
      return true;
    case CFN_BUILT_IN_EXPECT:
    case CFN_BUILT_IN_EXPECT_WITH_PROBABILITY:
    case CFN_BUILT_IN_ASSUME_ALIGNED:
    case CFN_BUILT_IN_EXTRACT_RETURN_ADDR:
    case CFN_BUILT_IN_FROB_RETURN_ADDR:
    case CFN_BUILT_IN_SPECULATION_SAFE_VALUE_PTR:
    case CFN_BUILT_IN_SPECULATION_SAFE_VALUE_1:
    case CFN_BUILT_IN_SPECULATION_SAFE_VALUE_2:
    case CFN_BUILT_IN_SPECULATION_SAFE_VALUE_4:
    case CFN_BUILT_IN_SPECULATION_SAFE_VALUE_8:
    case CFN_BUILT_IN_SPECULATION_SAFE_VALUE_16:
      set_result (call, argument (call, 0));
      return true;
    case CFN_BUILT_IN_CONSTANT_P:
      set_result (call, integer (WO_I32, 0));
      return true;
    case CFN_NOP:
      return true;
    case CFN_LAST:
      break;
    default:
      if (newer_builtin (call, function) || jump_builtin (call, function)
          || exception_builtin (call, function)
          || memory_builtin (call, function) || frame_builtin (call, function)
          || math_builtin (call, function) || atomic_builtin (call, function)
          || (internal_fn_p (function) && internal_function (call, function)))
        return true;
    }

  if (gimple_call_internal_p (call))
    refuse (where, internal_fn_name (gimple_call_internal_fn (call)));
  if (only_builtin)
    refuse (where, name);
  return false;
}

} // namespace wasmopt
