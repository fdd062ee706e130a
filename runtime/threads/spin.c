/* Spin locks.  Their holder may be off its processor, so they soon park.  */

#include "runtime/threads/thread.h"

#define BYTE(lock) ((unsigned char *) (lock))

/* clang-format off */
ANSWERS (int, pthread_spin_init, (pthread_spinlock_t *lock, int),
         *lock = UNLOCKED)
SUCCEEDS (pthread_spin_destroy, (pthread_spinlock_t *))
ANSWERS (int, pthread_spin_lock, (pthread_spinlock_t *lock),
         take_lock (BYTE (lock)))
ANSWERS (int, pthread_spin_trylock, (pthread_spinlock_t *lock),
         try_lock (BYTE (lock)) ? 0 : EBUSY)
ANSWERS (int, pthread_spin_unlock, (pthread_spinlock_t *lock),
         (release_lock (BYTE (lock)), 0))
/* clang-format on */
