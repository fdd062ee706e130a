/* Atomic operations of every size, and thread-locals, for one thread.  */
/* { dg-options "-Wno-sync-nand -latomic" } */

#include "check.h"
#include <stdatomic.h>

#define ORDER __ATOMIC_SEQ_CST

#define UPDATE(name, result)                                                  \
  cell[1] = a;                                                                \
  CHECK (__atomic_fetch_##name (p, b, ORDER) == a && *p == (T) (result));     \
  cell[1] = a;                                                                \
  CHECK (__sync_##name##_and_fetch (p, b) == (T) (result));

#define ATOMICS(name, type, attribute)                                        \
  APART attribute static void name (type a, type b)                           \
  {                                                                           \
    typedef type T;                                                           \
    T cell[3] = { 1, 2, 3 }, *p = escape (&cell[1]), expected = b;            \
    UPDATE (add, (uint128) a + b) UPDATE (sub, (uint128) a - b)               \
    UPDATE (and, a & b) UPDATE (or, a | b) UPDATE (xor, a ^ b)                \
    UPDATE (nand, ~(a & b))                                                   \
    __atomic_store_n (p, b, ORDER);                                           \
    CHECK (__atomic_exchange_n (p, a, ORDER) == b);                           \
    CHECK (!__atomic_compare_exchange_n (p, &expected, 0, 0, ORDER, ORDER));  \
    CHECK (expected == a && __atomic_load_n (p, ORDER) == a);                 \
    CHECK (__atomic_compare_exchange_n (p, &expected, b, 0, ORDER, ORDER));   \
    CHECK (__sync_val_compare_and_swap (p, b, a) == b);                       \
    CHECK (!__sync_bool_compare_and_swap (p, b, 0) && *p == a);               \
    __sync_lock_release (p);                                                  \
    /* x86 has instructions of its own for these.  */                         \
    CHECK (!(__atomic_fetch_or (p, 4, ORDER) & 4));                           \
    CHECK (__atomic_sub_fetch (p, 4, ORDER) == 0);                            \
    CHECK (cell[0] == 1 && cell[2] == 3);                                     \
  }
ATOMICS (bytes, signed char, )
ATOMICS (shorts, unsigned short, )
ATOMICS (words, int, )
ATOMICS (longs, long long, )
ATOMICS (wides, int128, )
/* This attribute makes GCC work out its flags afresh.  */
ATOMICS (reoptimised, int, __attribute__ ((optimize ("O2", "inline-atomics"))))

#define OBJECT(size)                                                          \
  {                                                                           \
    struct object { char bytes[size]; } a, b, old;                            \
    static _Atomic struct object cell;                                        \
    memset (&a, 1, size), memset (&b, 2, size);                               \
    cell = a;                                                                 \
    old = atomic_exchange (&cell, b);                                         \
    CHECK (!memcmp (&old, &a, size));                                         \
    CHECK (!atomic_compare_exchange_strong (&cell, &old, a));                 \
    CHECK (!memcmp (&old, &b, size));                                         \
    CHECK (atomic_compare_exchange_strong (&cell, &old, a));                  \
    old = cell;                                                               \
    CHECK (!memcmp (&old, &a, size));                                         \
  }

_Thread_local int own = 5;
static __thread char own_zeros[40];

int
main (void)
{
  bytes (-100, -77), shorts (65000, 999), words (-5, 1 << 30);
  longs (-1ll << 40, 12345), wides ((int128) -3 << 70, -1), reoptimised (6, 3);
  OBJECT (3) OBJECT (8) OBJECT (16) OBJECT (40)

  static _Atomic double real = 1.5;
  static _Atomic long double wide = 2;
  static _Atomic _Bool truth;
  real *= 3, wide /= 8, truth ^= 1;
  CHECK (real == 4.5 && wide == 0.25 && truth);

  atomic_flag flag = ATOMIC_FLAG_INIT;
  CHECK (!atomic_flag_test_and_set (&flag) && atomic_flag_test_and_set (&flag));
  atomic_flag_clear (&flag);
  atomic_thread_fence (memory_order_seq_cst);
  CHECK (!atomic_flag_test_and_set (&flag));
  (atomic_flag_clear) (&flag);
  CHECK (!(atomic_flag_test_and_set) (&flag) && atomic_flag_test_and_set (&flag));
  CHECK (atomic_is_lock_free (&real) && ATOMIC_LLONG_LOCK_FREE == 2);
  CHECK (__atomic_always_lock_free (sizeof (int), 0));

  ++*(int *) escape (&own);
  CHECK (own == 6 && ((char *) escape (own_zeros))[39] == 0);
}
