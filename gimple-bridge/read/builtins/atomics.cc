/* Atomic operations.  What WebAssembly has no instruction for is a loop on a
   compare-and-exchange, and objects of 16 bytes go to the runtime.  */

#include "gimple-bridge/read/builtins/builtins.h"
#include "gimple-bridge/read/scalars.h"

namespace wasmopt
{

/* The ordering that CALL's arguments from FIRST on ask for.  The __sync
   builtins have none.  */

static unsigned
order_of (const gcall *call, unsigned first)
{
  static const unsigned orders[]
      = { 0, WO_ACQUIRE, WO_ACQUIRE, WO_RELEASE, WO_ACQUIRE | WO_RELEASE };
  unsigned count = gimple_call_num_args (call);
  unsigned order = first < count ? 0 : WO_SEQUENTIAL;
  for (unsigned i = first; i < count; i++)
    {
      tree model = gimple_call_arg (call, i);
      order |= tree_fits_uhwi_p (model)
                       && tree_to_uhwi (model) < ARRAY_SIZE (orders)
                   ? orders[tree_to_uhwi (model)]
                   : unsigned (WO_SEQUENTIAL);
    }
  return order;
}

namespace
{

/* The object of SIZE bytes that the first argument of CALL points to.  */
class atomic
{
public:
  atomic (converter &body, gcall *call, unsigned size, unsigned first_model)
      : type (build_nonstandard_integer_type (8L * size, true)), body (body),
        call (call), size (size), order (order_of (call, first_model)),
        address (body.argument (call, 0))
  {
  }

  /* Argument INDEX of the call, as a value for the object.  */
  wo_value *operand (unsigned index) const
  {
    return normalise (
        body, body.resize (body.argument (call, index), value_type ()), type);
  }

  wo_value *read () const
  {
    if (!is_wide ())
      return access (WO_ATOMIC_LOAD, value_type (), nullptr, nullptr);
    wo_value *result = wo_build_temporary (&body.at, size, size);
    body.library ("__atomic_load", WO_VOID,
                  { number (size), address, result, strongest () });
    return fetch (result);
  }

  void write (wo_value *value) const
  {
    if (is_wide ())
      body.library ("__atomic_store", WO_VOID,
                    { number (size), address, stash (value), strongest () });
    else
      access (WO_ATOMIC_STORE, WO_VOID, value, nullptr);
  }

  /* These three return what the object held.  */

  wo_value *exchange (wo_value *value) const
  {
    if (!is_wide ())
      return access (WO_ATOMIC_EXCHANGE, value_type (), value, nullptr);
    wo_value *cell = stash (value);
    body.library ("__atomic_exchange", WO_VOID,
                  { number (size), address, cell, cell, strongest () });
    return fetch (cell);
  }

  wo_value *swap (wo_value *expected, wo_value *desired) const
  {
    if (!is_wide ())
      return access (WO_ATOMIC_COMPARE_EXCHANGE, value_type (), expected,
                     desired);
    wo_value *cell = stash (expected);
    body.library ("__atomic_compare_exchange", WO_I32,
                  { number (size), address, cell, stash (desired),
                    strongest (), strongest () });
    return fetch (cell);
  }

  wo_value *update (tree_code code, wo_value *value) const
  {
    if (is_wide () || code == BIT_NOT_EXPR)
      return update_in_loop (code, value);
    return access (code == PLUS_EXPR      ? WO_ATOMIC_ADD
                   : code == MINUS_EXPR   ? WO_ATOMIC_SUB
                   : code == BIT_AND_EXPR ? WO_ATOMIC_AND
                   : code == BIT_IOR_EXPR ? WO_ATOMIC_OR
                                          : WO_ATOMIC_XOR,
                   value_type (), value, nullptr);
  }

  /* BIT_NOT_EXPR stands for nand.  */
  wo_value *combine (tree_code code, wo_value *old, wo_value *value) const
  {
    if (code != BIT_NOT_EXPR)
      return integer_operation (body, code, type, old, value);
    return integer_operation (body, BIT_NOT_EXPR, type,
                              combine (BIT_AND_EXPR, old, value), nullptr);
  }

  wo_value *fetch (wo_value *cell) const
  {
    return load (body, place_at (cell, 1), type)[0];
  }

  const tree type;

private:
  bool is_wide () const
  {
    return size > 8;
  }

  wo_type value_type () const
  {
    return body.scalar_type (type);
  }

  wo_value *number (int value) const
  {
    return body.integer (WO_I32, value);
  }

  wo_value *strongest () const
  {
    return number (__ATOMIC_SEQ_CST);
  }

  wo_value *stash (wo_value *value) const
  {
    return spill (body, body.single (value), type);
  }

  wo_value *access (wo_opcode opcode, wo_type result, wo_value *a,
                    wo_value *b) const
  {
    return wo_build_atomic (&body.at, opcode, result, size, order, address, a,
                            b);
  }

  wo_value *update_in_loop (tree_code code, wo_value *value) const
  {
    wo_block *again = wo_new_block (body.graph, body.at.block);
    wo_block *done = wo_new_block (body.graph, again);
    body.rejoin (again);
    wo_value *old = read ();
    wo_value *found = swap (old, combine (code, old, value));
    wo_build_branch (&body.at, body.op (WO_EQ, found, old), done, again, 0.9f);
    body.start_block (done);
    return old;
  }

  converter &body;
  gcall *const call;
  const unsigned size, order;
  wo_value *const address;
};

} // namespace

static void
signal_fence (converter &body, gcall *, const builtin &)
{
  body.barrier ();
}

static void
thread_fence (converter &body, gcall *call, const builtin &)
{
  if (unsigned order = order_of (call, 0))
    wo_build (&body.at, WO_FENCE, WO_VOID, nullptr, nullptr, nullptr)->flags
        = order;
}

/* GCC has folded the cases in which this holds.  */

static void
always_lock_free (converter &body, gcall *call, const builtin &)
{
  body.set_result (call, body.integer (WO_I32, 0));
}

static void
fetch (converter &body, gcall *call, const builtin &row)
{
  body.set_result (call, atomic (body, call, row.size, 1).read ());
}

static void
put (converter &body, gcall *call, const builtin &row)
{
  atomic object (body, call, row.size, 2);
  object.write (object.operand (1));
}

static void
clear (converter &body, gcall *call, const builtin &row)
{
  atomic object (body, call, row.size, 1);
  object.write (body.integer (body.scalar_type (object.type), 0));
}

static void
test_and_set (converter &body, gcall *call, const builtin &row)
{
  wo_value *old
      = atomic (body, call, row.size, 1).exchange (body.integer (WO_I32, 1));
  body.set_result (call, body.op_with (WO_NE, old, 0));
}

static void
exchange (converter &body, gcall *call, const builtin &row)
{
  atomic object (body, call, row.size, 2);
  body.set_result (call, object.exchange (object.operand (1)));
}

static void
fetch_and_update (converter &body, gcall *call, const builtin &row)
{
  atomic object (body, call, row.size, 2);
  body.set_result (call, object.update (row.code, object.operand (1)));
}

static void
update_and_fetch (converter &body, gcall *call, const builtin &row)
{
  atomic object (body, call, row.size, 2);
  wo_value *value = object.operand (1);
  wo_value *old = object.update (row.code, value);
  body.set_result (call, object.combine (row.code, old, value));
}

static void
swap_giving_old (converter &body, gcall *call, const builtin &row)
{
  atomic object (body, call, row.size, 3);
  wo_value *expected = object.operand (1);
  body.set_result (call, object.swap (expected, object.operand (2)));
}

static void
swap_giving_success (converter &body, gcall *call, const builtin &row)
{
  atomic object (body, call, row.size, 3);
  wo_value *expected = object.operand (1);
  wo_value *old = object.swap (expected, object.operand (2));
  body.set_result (call, body.op (WO_EQ, old, expected));
}

/* After a success, the expected value's place may be another thread's.  */

static void
swap_updating_expected (converter &body, gcall *call, const builtin &row)
{
  atomic object (body, call, row.size, 4);
  wo_value *cell = body.argument (call, 1), *expected = object.fetch (cell);
  wo_value *old = object.swap (expected, object.operand (2));
  wo_block *next = body.only_if (body.op (WO_NE, old, expected));
  store (body, place_at (cell, 1), object.type, body.single (old));
  body.rejoin (next);
  body.set_result (call, body.op (WO_EQ, old, expected));
}

/* OpenMP's `atomic compare'.  Its fourth argument has the size in its low
   byte, and its result is a pair of the old value and the success.  */

static void
swap_giving_both (converter &body, gcall *call, const builtin &)
{
  atomic object (body, call, tree_to_uhwi (gimple_call_arg (call, 3)) & 0xff,
                 4);
  wo_value *expected = object.operand (1);
  wo_value *old = object.swap (expected, object.operand (2));
  tree destination = gimple_call_lhs (call);
  if (!destination)
    return;
  parts both = body.new_parts (2);
  both[0] = normalise (body, old, TREE_TYPE (TREE_TYPE (destination)));
  both[1] = body.resize (body.op (WO_EQ, old, expected), old->type);
  body.assign (destination, both);
}

/* clang-format off */
#define SIZES(name, action, code) \
  { CFN_BUILT_IN_##name##_1, action, code, 1 }, \
  { CFN_BUILT_IN_##name##_2, action, code, 2 }, \
  { CFN_BUILT_IN_##name##_4, action, code, 4 }, \
  { CFN_BUILT_IN_##name##_8, action, code, 8 }, \
  { CFN_BUILT_IN_##name##_16, action, code, 16 }
#define UPDATES(name, code) \
  SIZES (SYNC_FETCH_AND_##name, fetch_and_update, code), \
  SIZES (SYNC_##name##_AND_FETCH, update_and_fetch, code), \
  SIZES (ATOMIC_FETCH_##name, fetch_and_update, code), \
  SIZES (ATOMIC_##name##_FETCH, update_and_fetch, code)
/* clang-format on */

const builtin atomic_builtins[] = {
  { CFN_BUILT_IN_SYNC_SYNCHRONIZE, thread_fence },
  { CFN_BUILT_IN_ATOMIC_THREAD_FENCE, thread_fence },
  { CFN_BUILT_IN_ATOMIC_SIGNAL_FENCE, signal_fence },
  { CFN_BUILT_IN_ATOMIC_ALWAYS_LOCK_FREE, always_lock_free },
  { CFN_ATOMIC_COMPARE_EXCHANGE, swap_giving_both },
  { CFN_BUILT_IN_ATOMIC_TEST_AND_SET, test_and_set, ERROR_MARK, 1 },
  { CFN_BUILT_IN_ATOMIC_CLEAR, clear, ERROR_MARK, 1 },
  SIZES (ATOMIC_LOAD, fetch, ERROR_MARK),
  SIZES (ATOMIC_STORE, put, ERROR_MARK),
  SIZES (SYNC_LOCK_RELEASE, clear, ERROR_MARK),
  SIZES (ATOMIC_EXCHANGE, exchange, ERROR_MARK),
  SIZES (SYNC_LOCK_TEST_AND_SET, exchange, ERROR_MARK),
  SIZES (SYNC_VAL_COMPARE_AND_SWAP, swap_giving_old, ERROR_MARK),
  SIZES (SYNC_BOOL_COMPARE_AND_SWAP, swap_giving_success, ERROR_MARK),
  SIZES (ATOMIC_COMPARE_EXCHANGE, swap_updating_expected, ERROR_MARK),
  UPDATES (ADD, PLUS_EXPR),
  UPDATES (SUB, MINUS_EXPR),
  UPDATES (AND, BIT_AND_EXPR),
  UPDATES (OR, BIT_IOR_EXPR),
  UPDATES (XOR, BIT_XOR_EXPR),
  UPDATES (NAND, BIT_NOT_EXPR),
  {},
};

} // namespace wasmopt
