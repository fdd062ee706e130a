/* What differs between the versions of GCC.  No other file tests the version:
   each is written as if GCC had everything that is named here.  */

#ifndef WO_GCC_VERSIONS_H
#define WO_GCC_VERSIONS_H

#include "bversion.h"

/* A builtin or internal function that this GCC lacks gets a code that no call
   has.  */
#define WO_ABSENT(name)                                                       \
  constexpr unsigned CFN_##name = CFN_LAST + 1 + __COUNTER__
#if BUILDING_GCC_MAJOR != 12
#pragma GCC diagnostic ignored "-Wswitch"
#endif

#if BUILDING_GCC_MAJOR < 12
WO_ABSENT (BUILT_IN_DYNAMIC_OBJECT_SIZE);
WO_ABSENT (DEFERRED_INIT);
WO_ABSENT (MULH);
WO_ABSENT (SPACESHIP);
WO_ABSENT (VEC_ADDSUB);
constexpr unsigned AUTO_INIT_PATTERN = 1;

inline bool
startswith (const char *text, const char *prefix)
{
  return !strncmp (text, prefix, strlen (prefix));
}
#endif

#if BUILDING_GCC_MAJOR < 13
WO_ABSENT (ASSUME);
WO_ABSENT (BUILT_IN_ISSIGNALING);
WO_ABSENT (BUILT_IN_UNREACHABLE_TRAP);
WO_ABSENT (ICEIL);
WO_ABSENT (IFLOOR);
WO_ABSENT (IRINT);
WO_ABSENT (IROUND);
WO_ABSENT (LCEIL);
WO_ABSENT (LFLOOR);
WO_ABSENT (LLCEIL);
WO_ABSENT (LLFLOOR);
WO_ABSENT (LLRINT);
WO_ABSENT (LLROUND);
WO_ABSENT (LRINT);
WO_ABSENT (LROUND);
#endif

#if BUILDING_GCC_MAJOR < 14
WO_ABSENT (BITINTTOFLOAT);
WO_ABSENT (BUILT_IN_STACK_ADDRESS);
WO_ABSENT (DIVMODBITINT);
WO_ABSENT (FLOATTOBITINT);
WO_ABSENT (MULBITINT);
WO_ABSENT (UADDC);
WO_ABSENT (USUBC);
#else
inline gimple *
last_stmt (basic_block block)
{
  return last_nondebug_stmt (block);
}
#endif

#if BUILDING_GCC_MAJOR < 15
WO_ABSENT (ACCESS_WITH_SIZE);
WO_ABSENT (BIT_ANDN);
WO_ABSENT (BUILT_IN_CRC8_DATA8);
WO_ABSENT (BUILT_IN_CRC16_DATA8);
WO_ABSENT (BUILT_IN_CRC16_DATA16);
WO_ABSENT (BUILT_IN_CRC32_DATA8);
WO_ABSENT (BUILT_IN_CRC32_DATA16);
WO_ABSENT (BUILT_IN_CRC32_DATA32);
WO_ABSENT (BUILT_IN_CRC64_DATA8);
WO_ABSENT (BUILT_IN_CRC64_DATA16);
WO_ABSENT (BUILT_IN_CRC64_DATA32);
WO_ABSENT (BUILT_IN_CRC64_DATA64);
WO_ABSENT (BUILT_IN_REV_CRC8_DATA8);
WO_ABSENT (BUILT_IN_REV_CRC16_DATA8);
WO_ABSENT (BUILT_IN_REV_CRC16_DATA16);
WO_ABSENT (BUILT_IN_REV_CRC32_DATA8);
WO_ABSENT (BUILT_IN_REV_CRC32_DATA16);
WO_ABSENT (BUILT_IN_REV_CRC32_DATA32);
WO_ABSENT (BUILT_IN_REV_CRC64_DATA8);
WO_ABSENT (BUILT_IN_REV_CRC64_DATA16);
WO_ABSENT (BUILT_IN_REV_CRC64_DATA32);
WO_ABSENT (BUILT_IN_REV_CRC64_DATA64);
WO_ABSENT (CRC);
WO_ABSENT (CRC_REV);
WO_ABSENT (SAT_ADD);
WO_ABSENT (SAT_SUB);
WO_ABSENT (SAT_TRUNC);
#else
WO_ABSENT (VCOND);
WO_ABSENT (VCONDEQ);
WO_ABSENT (VCONDU);
#endif

#if BUILDING_GCC_MAJOR < 16
WO_ABSENT (BUILT_IN_OBSERVABLE_CHKPT);
WO_ABSENT (REDUC_SBOOL_AND);
WO_ABSENT (REDUC_SBOOL_IOR);
WO_ABSENT (REDUC_SBOOL_XOR);
#endif

#if BUILDING_GCC_MAJOR >= 14
constexpr clobber_kind CLOBBER_EOL = CLOBBER_STORAGE_END;
#endif

/* Whether CONSTANT ends a variable's life, rather than only its value's.
   GCC 11 does not tell the two apart, and shares stack slots after either.  */

inline bool
ends_storage (tree constant)
{
#if BUILDING_GCC_MAJOR < 12
  return TREE_CLOBBER_P (constant);
#else
  return TREE_CLOBBER_P (constant) && CLOBBER_KIND (constant) == CLOBBER_EOL;
#endif
}

/* Such a constant, for a variable of TYPE.  */

inline tree
end_of_storage (tree type)
{
#if BUILDING_GCC_MAJOR < 12
  return build_clobber (type);
#else
  return build_clobber (type, CLOBBER_EOL);
#endif
}

/* Whether GCC has found that the integer NAME lies from 0 to MOST.  */

inline bool
is_at_most (tree name, unsigned HOST_WIDE_INT most)
{
  wide_int low, high;
  if (TREE_CODE (name) != SSA_NAME || !INTEGRAL_TYPE_P (TREE_TYPE (name)))
    return false;
#if BUILDING_GCC_MAJOR < 12
  if (get_range_info (name, &low, &high) != VR_RANGE)
    return false;
#else
  int_range<2> range;
  if (!get_global_range_query ()->range_of_expr (range, name)
      || range.undefined_p ())
    return false;
  low = range.lower_bound ();
  high = range.upper_bound ();
#endif
  return !wi::neg_p (low) && !wi::neg_p (high) && wi::leu_p (high, most);
}

/* Give NAME the range that the integer OLD is known to have.  */

inline void
copy_range (tree name, tree old)
{
#if BUILDING_GCC_MAJOR < 13
  duplicate_ssa_name_range_info (name, SSA_NAME_RANGE_TYPE (old),
                                 SSA_NAME_RANGE_INFO (old));
#else
  duplicate_ssa_name_range_info (name, old);
#endif
}

/* What the comparison CALL, a CFN_SPACESHIP, gives if an operand is a NaN.  */

inline int
unordered_answer (const gcall *call)
{
  if (gimple_call_num_args (call) > 2
      && !integer_zerop (gimple_call_arg (call, 2)))
    return (int) tree_to_shwi (gimple_call_arg (call, 2));
  return BUILDING_GCC_MAJOR < 16 ? 2 : -128;
}

/* If VALUE stands for a run of bytes in an array's initialiser, return them
   and set COUNT.  */

inline const char *
raw_bytes (tree value ATTRIBUTE_UNUSED, HOST_WIDE_INT &count ATTRIBUTE_UNUSED)
{
#if BUILDING_GCC_MAJOR >= 15
  if (TREE_CODE (value) == RAW_DATA_CST)
    {
      count = RAW_DATA_LENGTH (value);
      return RAW_DATA_POINTER (value);
    }
#endif
  return nullptr;
}

/* Have the vectoriser add up builtin_vectorization_cost, and nothing else.  */

inline void
use_plain_vector_costs ()
{
#if BUILDING_GCC_MAJOR < 12
  targetm.vectorize.add_stmt_cost = default_add_stmt_cost;
#else
  targetm.vectorize.create_costs = default_vectorize_create_costs;
#endif
}

/* Keep GCC from calling the parts of libgcc that scrub the stack and that make
   trampolines.  It then refuses the attribute `strub' itself.  */

inline void
avoid_stack_helpers ()
{
#if BUILDING_GCC_MAJOR >= 14
  targetm.have_strub_support_for = [] (tree) { return false; };
  flag_trampoline_impl = TRAMPOLINE_IMPL_STACK;
#endif
}

#if BUILDING_GCC_MAJOR < 14
constexpr int flag_harden_control_flow_redundancy = 0, flag_strub = 0;
#endif

/* Make TABLE, which ends in a row with no name, the target's attributes.  */

template <size_t rows>
inline void
set_target_attributes (const attribute_spec (&table)[rows])
{
#if BUILDING_GCC_MAJOR < 14
  targetm.attribute_table = table;
#else
  static const scoped_attribute_specs scope = { "gnu", { table, rows - 1 } };
  static const scoped_attribute_specs *const scopes[] = { &scope };
  targetm.attribute_table = scopes;
#endif
}

#ifdef WANT_SANITIZERS
/* Whether any of the sanitizers that are on makes reports, and not traps.  */

inline bool
reports_by_runtime ()
{
#if BUILDING_GCC_MAJOR < 13
  return flag_sanitize_undefined_trap_on_error
             ? flag_sanitize & (SANITIZE_ADDRESS | SANITIZE_LEAK)
             : flag_sanitize;
#else
  return flag_sanitize & ~flag_sanitize_trap;
#endif
}
#endif

#endif
