/* What the middle end is told about WebAssembly's instructions, addresses and
   costs, in place of x86's.  */

#include "plugin/plugin.h"

namespace wasmopt
{

/* An address is a value plus an unsigned offset, and passes/fold-offsets.c can
   vouch for a small offset only.  */

static bool
is_address (machine_mode, rtx address, bool)
{
  if (CONSTANT_P (address) || REG_P (address))
    return true;
  if (GET_CODE (address) != PLUS || !REG_P (XEXP (address, 0)))
    return false;
  rtx offset = XEXP (address, 1);
  return GET_CODE (offset) == SYMBOL_REF
         || (CONST_INT_P (offset) && IN_RANGE (INTVAL (offset), 0, 1024));
}

static rtx
leave_address (rtx address, rtx, machine_mode)
{
  return address;
}

static int
address_cost (rtx, machine_mode, addr_space_t, bool)
{
  return 0;
}

/* Instructions, or for speed their rough latency once an engine has compiled
   them.  There is no shift-and-add.  */

static bool
operation_cost (rtx x, machine_mode mode, int, int, int *total, bool speed)
{
  if (CONSTANT_P (x))
    {
      *total = 0;
      return true;
    }
  int instructions = 1;
  switch (GET_CODE (x))
    {
    case MULT:
      instructions = speed ? 3 : 1;
      break;
    case DIV:
    case UDIV:
    case MOD:
    case UMOD:
      instructions = speed ? 20 : 1;
      break;
    default:
      break;
    }
  if (SCALAR_INT_MODE_P (mode) && known_gt (GET_MODE_SIZE (mode), 8))
    instructions *= 4;
  *total = COSTS_N_INSNS (instructions);
  return false;
}

static int
no_reassociation (unsigned, machine_mode)
{
  return 1;
}

void
install_costs (const settings &chosen)
{
  targetm.legitimate_address_p = is_address;
  targetm.legitimize_address = leave_address;
  targetm.address_cost = address_cost;
  targetm.rtx_costs = operation_cost;
  targetm.sched.reassociation_width = no_reassociation;

  /* These would hand out x86 builtins.  */
  targetm.vectorize.builtin_vectorized_function
      = default_builtin_vectorized_function;
  targetm.vectorize.builtin_gather = nullptr;
  targetm.vectorize.builtin_scatter = nullptr;
  targetm.builtin_reciprocal = default_builtin_reciprocal;

  /* Keeps atomics as the builtins that the source names.  */
  flag_inline_atomics = false;
  /* Pads no array for the sake of cache lines.  */
  ix86_align_data_type = ix86_align_data_type_abi;
  if (!chosen.passes.simd128)
    flag_tree_loop_vectorize = flag_tree_slp_vectorize = false;
}

} // namespace wasmopt
