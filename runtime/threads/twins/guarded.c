/* The functions of libc that only need the runtime's lock around them.  */

#include <locale.h>
#include <stdlib.h>

#include "runtime/threads/twins/twins.h"

#define GUARDED(type, name, parameters, arguments)                            \
  TWIN (type, name, parameters)                                               \
  {                                                                           \
    HOLD_RUNTIME_LOCK;                                                        \
    return name arguments;                                                    \
  }

/* clang-format off */
GUARDED (char *, getenv, (const char *name), (name))
GUARDED (int, setenv, (const char *name, const char *value, int replaces),
         (name, value, replaces))
GUARDED (int, unsetenv, (const char *name), (name))
GUARDED (int, putenv, (char *setting), (setting))
GUARDED (int, clearenv, (void), ())
GUARDED (void, __wasilibc_ensure_environ, (void), ())

GUARDED (int, at_quick_exit, (void (*function) (void)), (function))

GUARDED (int, rand, (void), ())
GUARDED (void, srand, (unsigned seed), (seed))
GUARDED (long, random, (void), ())
GUARDED (void, srandom, (unsigned seed), (seed))
GUARDED (char *, initstate, (unsigned seed, char *state, size_t size),
         (seed, state, size))
GUARDED (char *, setstate, (char *state), (state))
GUARDED (uint32_t, arc4random, (void), ())
GUARDED (void, arc4random_buf, (void *buffer, size_t size), (buffer, size))
GUARDED (uint32_t, arc4random_uniform, (uint32_t limit), (limit))

GUARDED (int, __wasilibc_find_abspath,
         (const char *path, const char **folder, const char **rest),
         (path, folder, rest))
GUARDED (int, __wasilibc_register_preopened_fd, (int file, const char *name),
         (file, name))
GUARDED (void, __wasilibc_populate_preopens, (void), ())
/* clang-format on */

#pragma weak __wasmopt_spread_locale

TWIN (char *, setlocale, (int category, const char *name))
{
  HOLD_RUNTIME_LOCK;
  char *result = setlocale (category, name);
  for (struct thread *thread = __wasmopt_threads; name && thread;
       thread = thread->next)
    if (thread->anchor)
      __wasmopt_spread_locale (thread->anchor - (uintptr_t) &__wasmopt_self);
  return result;
}
