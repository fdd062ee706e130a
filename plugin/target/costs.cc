/* What the middle end is told about WebAssembly's instructions, addresses and
   costs, in place of x86's.  */

#include "plugin/plugin.h"

namespace wasmopt
{

/* An address is a value plus an unsigned offset.  passes/fold-offsets.c can
   vouch for an offset only beside another access, so large ones seldom pay. */

template <typename... ignored>
static bool
is_address (machine_mode, rtx address, ignored...)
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

/* What a statement of the vectoriser's costs once an engine has compiled it.
   Engines build each constant and each shuffle's mask where it is used, and
   have no vector shorter than 16 bytes.  */

static int
vector_cost (vect_cost_for_stmt kind, tree type, int)
{
  bool is_vector = type && VECTOR_TYPE_P (type);
  int lanes = is_vector ? (int) TYPE_VECTOR_SUBPARTS (type).to_constant () : 1;
  int waste = is_vector && int_size_in_bytes (type) < 8 ? 3 : 1;
  switch (kind)
    {
    case scalar_stmt:
    case cond_branch_not_taken:
      return 4;
    case scalar_load:
    case scalar_store:
      return 8;
    case cond_branch_taken:
      return 12;
    case vector_stmt:
    case vec_promote_demote:
      return 5 * waste;
    case vec_to_scalar:
    case scalar_to_vec:
      return 8;
    case vec_perm:
      return 12;
    case vec_construct:
      return 8 * lanes;
    case vector_gather_load:
    case vector_scatter_store:
      return 16 * lanes;
    default:
      return 10 * waste;
    }
}

static bool (*x86_has_operation) (int, machine_mode, machine_mode,
                                  optimization_type);

/* Under -fno-trapping-math, GCC 12 turns (double) (int) x into trunc (x) if
   that suits both speed and size, although -0.5 then gives -0.  Plugins have
   no names for the operations, so all on floats get the same answer.  */

static bool
has_operation (int operation, machine_mode result, machine_mode operand,
               optimization_type goal)
{
  if (goal == OPTIMIZE_FOR_BOTH && FLOAT_MODE_P (result) && !flag_trapping_math
      && flag_signed_zeros)
    return false;
  return x86_has_operation (operation, result, operand, goal);
}

#define UNLESS_GIVEN(option, value)                                           \
  global_options.x_##option                                                   \
      = global_options_set.x_##option ? global_options.x_##option : (value)

/* An engine neither inlines nor vectorises, and its calls and loops each check
   the stack.  So -O2 goes part of the way to -O3.  */

static void
favour_speed ()
{
  UNLESS_GIVEN (flag_peel_loops, true);
  UNLESS_GIVEN (flag_cunroll_grow_size, flag_peel_loops);
  UNLESS_GIVEN (flag_vect_cost_model, VECT_COST_MODEL_CHEAP);
}

/* A call costs more than it does natively: an engine keeps nothing in
   registers across one.  It also makes each comparison that is not branched on
   a value, so two branches beat one on their conjunction.  */

static void
suit_engines ()
{
  UNLESS_GIVEN (param_max_inline_insns_auto, 90);
  UNLESS_GIVEN (param_early_inlining_insns, 20);
  UNLESS_GIVEN (param_logical_op_non_short_circuit, 0);
  /* What it saves, it must keep in one of few registers.  That pays once a
     profile has moved the rare code, and its spills, aside.  */
  if (!flag_branch_probabilities)
    UNLESS_GIVEN (flag_tree_pre, false);
  /* Or the last fifteen bytes of each vector loop would get a test each.  */
  UNLESS_GIVEN (param_max_peel_branches, 10);
  /* Our threader knows what a shape costs as structured control flow.  GCC's
     keeps the short paths, without which its warnings would cry wolf.  */
  UNLESS_GIVEN (param_max_jump_thread_duplication_stmts, 5);
  UNLESS_GIVEN (param_max_fsm_thread_path_insns, 6);
}

/* An engine compiles as the program runs, and takes more than twice as long
   over a function that is twice as large.  So a large one grows little.  It
   may grow more if a profile says where; but neither for code that is only
   warm, nor by copies of the tails of hot paths.  */

static void
spare_engines ()
{
  if (flag_branch_probabilities)
    {
      UNLESS_GIVEN (param_hot_bb_count_fraction, 1000);
      UNLESS_GIVEN (flag_tracer, false);
      UNLESS_GIVEN (param_large_function_insns, 1500);
      UNLESS_GIVEN (param_large_function_growth, 40);
    }
  else
    {
      UNLESS_GIVEN (param_large_function_insns, 800);
      UNLESS_GIVEN (param_large_function_growth, 10);
    }
}

/* A profile has GCC peel each loop by its usual number of rounds.  In a large
   function that would take V8 to the size at which it all but gives up on
   registers.  Another pass always follows in the same function.  */

static void
peel_only_small_functions (void *pass, void *)
{
  const int most_blocks = 500;
  static int withheld;
  if (withheld)
    param_max_peel_times = withheld;
  withheld = 0;
  if (strcmp (static_cast<opt_pass *> (pass)->name, "cunroll") == 0
      && n_basic_blocks_for_fn (cfun) > most_blocks)
    std::swap (withheld, param_max_peel_times);
}

static void (*adjust_x86_flags) ();

/* Keep atomics as the builtins that the source names, even after an optimize
   attribute or pragma.  */

static void
adjust_flags ()
{
  adjust_x86_flags ();
  flag_inline_atomics = false;
}

void
install_costs (settings &chosen)
{
  targetm.legitimate_address_p = is_address;
  targetm.legitimize_address = leave_address;
  targetm.address_cost = address_cost;
  targetm.rtx_costs = operation_cost;
  x86_has_operation = targetm.optab_supported_p;
  targetm.optab_supported_p = has_operation;
  targetm.sched.reassociation_width = no_reassociation;

  targetm.vectorize.builtin_vectorization_cost = vector_cost;
  use_plain_vector_costs ();

  /* These would hand out x86 builtins.  */
  targetm.vectorize.builtin_vectorized_function
      = default_builtin_vectorized_function;
  targetm.vectorize.builtin_gather = nullptr;
  targetm.vectorize.builtin_scatter = nullptr;
  targetm.builtin_reciprocal = default_builtin_reciprocal;

  flag_inline_atomics = false;
  adjust_x86_flags = targetm.override_options_after_change;
  targetm.override_options_after_change = adjust_flags;
  /* Pads no array for the sake of cache lines.  */
  ix86_align_data_type = ix86_align_data_type_abi;
  /* Alignment gains nothing, and a second, shorter vector loop little.  */
  UNLESS_GIVEN (param_vect_max_peeling_for_alignment, 0);
  UNLESS_GIVEN (param_vect_epilogues_nomask, 0);
  if (global_options.x_optimize == 2 && !global_options.x_optimize_size)
    favour_speed ();
  if (global_options.x_optimize >= 2 && !global_options.x_optimize_size)
    {
      suit_engines ();
      spare_engines ();
      if (!global_options_set.x_param_max_peel_times)
        register_callback (chosen.plugin_name, PLUGIN_PASS_EXECUTION,
                           peel_only_small_functions, nullptr);
    }
  if (global_options.x_optimize_size)
    UNLESS_GIVEN (flag_thread_jumps, false);
  chosen.passes.was_threaded = flag_thread_jumps;
  if (!chosen.passes.simd128)
    flag_tree_loop_vectorize = flag_tree_slp_vectorize = false;
}

} // namespace wasmopt
