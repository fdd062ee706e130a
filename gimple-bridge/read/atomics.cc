/* Atomic operations.  There is one thread, so each is a volatile load and
   store.  */

#include "gimple-bridge/read/converter.h"

namespace wasmopt
{

void
converter::barrier ()
{
  wo_build (&at, WO_BARRIER, WO_VOID, nullptr, nullptr, nullptr);
}

wo_value *
converter::atomic_load (wo_value *address, tree type)
{
  place spot = place_at (address, byte_size (type));
  spot.is_volatile = true;
  return load (spot, type)[0];
}

void
converter::atomic_store (wo_value *address, tree type, wo_value *value)
{
  place spot = place_at (address, byte_size (type));
  spot.is_volatile = true;
  store (spot, type, single (resize (value, scalar_type (type))));
}

/* Return whether the swap took place, and set OLD to what was there.  */

wo_value *
converter::compare_and_swap (wo_value *address, tree type, wo_value *expected,
                             wo_value *desired, wo_value *&old)
{
  old = atomic_load (address, type);
  wo_value *equal = op (WO_EQ, old, expected);
  atomic_store (address, type, choose (equal, desired, old));
  return equal;
}

namespace
{

enum action
{
  LOAD,
  STORE,
  RELEASE,
  EXCHANGE,
  GIVE_OLD,
  GIVE_NEW,
  SWAP_GIVE_OLD,
  SWAP_GIVE_SUCCESS,
  SWAP_UPDATE_EXPECTED
};

/* FIRST is a builtin for one byte, which those for 2 to 16 follow.  The code
   BIT_NOT_EXPR stands for nand.  */
struct family
{
  built_in_function first;
  action what;
  tree_code code;
};

#define UPDATES(name, code)                                                   \
  { BUILT_IN_SYNC_FETCH_AND_##name##_1, GIVE_OLD, code },                     \
      { BUILT_IN_SYNC_##name##_AND_FETCH_1, GIVE_NEW, code },                 \
      { BUILT_IN_ATOMIC_FETCH_##name##_1, GIVE_OLD, code },                   \
  {                                                                           \
    BUILT_IN_ATOMIC_##name##_FETCH_1, GIVE_NEW, code                          \
  }

const family families[] = {
  UPDATES (ADD, PLUS_EXPR),
  UPDATES (SUB, MINUS_EXPR),
  UPDATES (AND, BIT_AND_EXPR),
  UPDATES (OR, BIT_IOR_EXPR),
  UPDATES (XOR, BIT_XOR_EXPR),
  UPDATES (NAND, BIT_NOT_EXPR),
  { BUILT_IN_ATOMIC_LOAD_1, LOAD, ERROR_MARK },
  { BUILT_IN_ATOMIC_STORE_1, STORE, ERROR_MARK },
  { BUILT_IN_SYNC_LOCK_RELEASE_1, RELEASE, ERROR_MARK },
  { BUILT_IN_ATOMIC_EXCHANGE_1, EXCHANGE, ERROR_MARK },
  { BUILT_IN_SYNC_LOCK_TEST_AND_SET_1, EXCHANGE, ERROR_MARK },
  { BUILT_IN_SYNC_VAL_COMPARE_AND_SWAP_1, SWAP_GIVE_OLD, ERROR_MARK },
  { BUILT_IN_SYNC_BOOL_COMPARE_AND_SWAP_1, SWAP_GIVE_SUCCESS, ERROR_MARK },
  { BUILT_IN_ATOMIC_COMPARE_EXCHANGE_1, SWAP_UPDATE_EXPECTED, ERROR_MARK },
};

const family *
find_family (combined_fn function, tree &type)
{
  for (const family &candidate : families)
    {
      unsigned place = function - as_combined_fn (candidate.first);
      if (place < 5)
        {
          type = build_nonstandard_integer_type (8 << place, true);
          return &candidate;
        }
    }
  return nullptr;
}

} // namespace

bool
converter::atomic_builtin (gcall *call, combined_fn function)
{
  tree type = unsigned_char_type_node;
  wo_value *old = nullptr;
  switch (function)
    {
    case CFN_BUILT_IN_SYNC_SYNCHRONIZE:
    case CFN_BUILT_IN_ATOMIC_THREAD_FENCE:
    case CFN_BUILT_IN_ATOMIC_SIGNAL_FENCE:
      barrier ();
      return true;
    case CFN_BUILT_IN_ATOMIC_ALWAYS_LOCK_FREE:
      set_result (call, integer (WO_I32, 0));
      return true;
    case CFN_BUILT_IN_ATOMIC_IS_LOCK_FREE:
      set_result (call, integer (WO_I32, 1));
      return true;
    case CFN_BUILT_IN_ATOMIC_TEST_AND_SET:
      old = atomic_load (argument (call, 0), type);
      atomic_store (argument (call, 0), type, integer (WO_I32, 1));
      set_result (call, op_with (WO_NE, old, 0));
      return true;
    case CFN_BUILT_IN_ATOMIC_CLEAR:
      atomic_store (argument (call, 0), type, integer (WO_I32, 0));
      return true;
    default:
      break;
    }

  const family *found = find_family (function, type);
  if (!found)
    return false;
  wo_value *address = argument (call, 0), *result = nullptr;
  auto operand = [&] (unsigned index) {
    return normalise (resize (argument (call, index), scalar_type (type)),
                      type);
  };
  switch (found->what)
    {
    case LOAD:
      result = atomic_load (address, type);
      break;
    case EXCHANGE:
      result = atomic_load (address, type);
      /* Fall through.  */
    case STORE:
      atomic_store (address, type, operand (1));
      break;
    case RELEASE:
      atomic_store (address, type, integer (WO_I32, 0));
      break;
    case GIVE_OLD:
    case GIVE_NEW:
      {
        bool nand = found->code == BIT_NOT_EXPR;
        old = atomic_load (address, type);
        wo_value *updated = integer_operation (
            nand ? BIT_AND_EXPR : found->code, type, old, operand (1));
        if (nand)
          updated = integer_operation (BIT_NOT_EXPR, type, updated, nullptr);
        atomic_store (address, type, updated);
        result = found->what == GIVE_OLD ? old : updated;
        break;
      }
    case SWAP_GIVE_OLD:
    case SWAP_GIVE_SUCCESS:
    case SWAP_UPDATE_EXPECTED:
      {
        bool indirect = found->what == SWAP_UPDATE_EXPECTED;
        wo_value *expected
            = indirect ? atomic_load (argument (call, 1), type) : operand (1);
        result = compare_and_swap (address, type, expected, operand (2), old);
        if (indirect)
          atomic_store (argument (call, 1), type, old);
        if (found->what == SWAP_GIVE_OLD)
          result = old;
        break;
      }
    }
  if (result)
    set_result (call, result);
  return true;
}

} // namespace wasmopt
