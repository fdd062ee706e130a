/* Atomic operations.  There is one thread, so each is a volatile load and
   store.  */

#include "gimple-bridge/read/builtins/builtins.h"
#include "gimple-bridge/read/scalars.h"

namespace wasmopt
{

namespace
{

/* The object that the first argument of a call points to.  */
struct atomic
{
  atomic (converter &body, gcall *call, const builtin &row)
      : body (body), call (call),
        type (build_nonstandard_integer_type (8L * row.size, true)),
        address (body.argument (call, 0))
  {
  }

  wo_value *read () const
  {
    return load_volatile (body, address, type);
  }

  void write (wo_value *value) const
  {
    store_volatile (body, address, type, value);
  }

  /* Argument INDEX of the call, as a value for the object.  */
  wo_value *operand (unsigned index) const
  {
    return normalise (
        body,
        body.resize (body.argument (call, index), body.scalar_type (type)),
        type);
  }

  /* Return the object's OLD value as ROW's operation changes it, for which
     BIT_NOT_EXPR stands for nand.  */
  wo_value *update (const builtin &row, wo_value *old) const
  {
    bool nand = row.code == BIT_NOT_EXPR;
    wo_value *updated = integer_operation (
        body, nand ? BIT_AND_EXPR : row.code, type, old, operand (1));
    if (nand)
      updated = integer_operation (body, BIT_NOT_EXPR, type, updated, nullptr);
    write (updated);
    return updated;
  }

  /* Write argument 2 if the object holds EXPECTED.  Return whether it did, and
     set OLD to what was there.  */
  wo_value *swap (wo_value *expected, wo_value *&old) const
  {
    wo_value *desired = operand (2);
    old = read ();
    wo_value *equal = body.op (WO_EQ, old, expected);
    write (body.choose (equal, desired, old));
    return equal;
  }

  converter &body;
  gcall *const call;
  const tree type;
  wo_value *const address;
};

} // namespace

static void
fence (converter &body, gcall *, const builtin &)
{
  body.barrier ();
}

static void
is_lock_free (converter &body, gcall *call, const builtin &row)
{
  body.set_result (
      call,
      body.integer (WO_I32, row.function == CFN_BUILT_IN_ATOMIC_IS_LOCK_FREE));
}

static void
fetch (converter &body, gcall *call, const builtin &row)
{
  body.set_result (call, atomic (body, call, row).read ());
}

static void
put (converter &body, gcall *call, const builtin &row)
{
  atomic object (body, call, row);
  object.write (object.operand (1));
}

static void
clear (converter &body, gcall *call, const builtin &row)
{
  atomic object (body, call, row);
  object.write (body.integer (WO_I32, 0));
}

static void
test_and_set (converter &body, gcall *call, const builtin &row)
{
  atomic object (body, call, row);
  wo_value *old = object.read ();
  object.write (body.integer (WO_I32, 1));
  body.set_result (call, body.op_with (WO_NE, old, 0));
}

static void
exchange (converter &body, gcall *call, const builtin &row)
{
  atomic object (body, call, row);
  wo_value *old = object.read ();
  object.write (object.operand (1));
  body.set_result (call, old);
}

static void
fetch_and_update (converter &body, gcall *call, const builtin &row)
{
  atomic object (body, call, row);
  wo_value *old = object.read ();
  object.update (row, old);
  body.set_result (call, old);
}

static void
update_and_fetch (converter &body, gcall *call, const builtin &row)
{
  atomic object (body, call, row);
  body.set_result (call, object.update (row, object.read ()));
}

static void
swap_giving_old (converter &body, gcall *call, const builtin &row)
{
  atomic object (body, call, row);
  wo_value *old;
  object.swap (object.operand (1), old);
  body.set_result (call, old);
}

static void
swap_giving_success (converter &body, gcall *call, const builtin &row)
{
  atomic object (body, call, row);
  wo_value *old;
  body.set_result (call, object.swap (object.operand (1), old));
}

static void
swap_updating_expected (converter &body, gcall *call, const builtin &row)
{
  atomic object (body, call, row);
  wo_value *old;
  wo_value *swapped = object.swap (
      load_volatile (body, body.argument (call, 1), object.type), old);
  store_volatile (body, body.argument (call, 1), object.type, old);
  body.set_result (call, swapped);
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
  { CFN_BUILT_IN_SYNC_SYNCHRONIZE, fence },
  { CFN_BUILT_IN_ATOMIC_THREAD_FENCE, fence },
  { CFN_BUILT_IN_ATOMIC_SIGNAL_FENCE, fence },
  { CFN_BUILT_IN_ATOMIC_ALWAYS_LOCK_FREE, is_lock_free },
  { CFN_BUILT_IN_ATOMIC_IS_LOCK_FREE, is_lock_free },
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
