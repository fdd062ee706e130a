/* posix_spawn, whose actions and attributes are kept as the host takes them.
 */

#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "runtime/posix/host.h"

_Static_assert(POSIX_SPAWN_RESETIDS == WO_SPAWN_RESET_IDS
                   && POSIX_SPAWN_SETPGROUP == WO_SPAWN_SET_GROUP
                   && POSIX_SPAWN_SETSIGDEF == WO_SPAWN_SET_DEFAULTS
                   && POSIX_SPAWN_SETSIGMASK == WO_SPAWN_SET_MASK
                   && POSIX_SPAWN_SETSID == WO_SPAWN_SET_SESSION,
               "as the host takes them");

#define SCHEDULING_FLAGS (POSIX_SPAWN_SETSCHEDPARAM | POSIX_SPAWN_SETSCHEDULER)
#define ALL_FLAGS                                                             \
  (POSIX_SPAWN_RESETIDS | POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF       \
   | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSID | SCHEDULING_FLAGS)

struct __spawn_actions
{
  uint32_t count;
  struct wo_spawn_action items[];
};

struct __spawn_attributes
{
  struct wo_spawn spawn;
};

OFFERED int
posix_spawn_file_actions_init (posix_spawn_file_actions_t *actions)
{
  actions->__list = NULL;
  return 0;
}

OFFERED int
posix_spawn_file_actions_destroy (posix_spawn_file_actions_t *actions)
{
  for (uint32_t i = 0; actions->__list && i < actions->__list->count; i++)
    free ((char *) actions->__list->items[i].path);
  free (actions->__list);
  return 0;
}

static bool
is_descriptor (int number)
{
  return number >= 0 && number < __wasmopt_descriptor_limit ();
}

static int
add_action (posix_spawn_file_actions_t *actions, struct wo_spawn_action action,
            const char *path)
{
  if (!is_descriptor (action.descriptor) || !is_descriptor (action.source))
    return EBADF;
  uint32_t count = actions->__list ? actions->__list->count : 0;
  char *copy = path ? strdup (path) : NULL;
  struct __spawn_actions *list
      = path && !copy ? NULL
                      : realloc (actions->__list,
                                 sizeof *list + (count + 1) * sizeof action);
  if (!list)
    {
      free (copy);
      return ENOMEM;
    }
  action.path = (uintptr_t) copy;
  list->items[count] = action;
  list->count = count + 1;
  actions->__list = list;
  return 0;
}

OFFERED int
posix_spawnattr_init (posix_spawnattr_t *attributes)
{
  attributes->__values = calloc (1, sizeof *attributes->__values);
  return attributes->__values ? 0 : ENOMEM;
}

OFFERED int
posix_spawnattr_destroy (posix_spawnattr_t *attributes)
{
  free (attributes->__values);
  return 0;
}

static int
start (pid_t *process, const char *path, const char *search,
       const posix_spawn_file_actions_t *actions,
       const posix_spawnattr_t *attributes, char *const *arguments,
       char *const *environment)
{
  struct wo_spawn spawn
      = attributes ? attributes->__values->spawn : (struct wo_spawn){ 0 };
  if (spawn.flags & SCHEDULING_FLAGS)
    return ENOSYS;
  spawn.execution
      = (struct wo_execution){ (uintptr_t) path, (uintptr_t) search,
                               (uintptr_t) arguments,
                               (uintptr_t) environment };
  if (actions && actions->__list)
    {
      spawn.actions = (uintptr_t) actions->__list->items;
      spawn.action_count = actions->__list->count;
    }
  pid_t child = ask (spawn, &spawn);
  if (child < 0)
    return errno;
  if (process)
    *process = child;
  return 0;
}

/* clang-format off */
#define ACTIONS posix_spawn_file_actions_t *actions
#define ADD(text, ...)                                                        \
  add_action (actions, (struct wo_spawn_action){ .kind = __VA_ARGS__ }, text)

ANSWERS (int, posix_spawn_file_actions_addclose, (ACTIONS, int file),
         ADD (NULL, WO_SPAWN_CLOSE, .descriptor = file))
ANSWERS (int, posix_spawn_file_actions_adddup2, (ACTIONS, int from, int to),
         ADD (NULL, WO_SPAWN_DUPLICATE, .descriptor = to, .source = from))
ANSWERS (int, posix_spawn_file_actions_addopen,
         (ACTIONS, int file, const char *path, int flags, mode_t mode),
         ADD (path, WO_SPAWN_OPEN, .descriptor = file, .flags = flags, .mode = mode))
ANSWERS (int, posix_spawn_file_actions_addchdir_np, (ACTIONS, const char *path),
         ADD (path, WO_SPAWN_ENTER_PATH))
ANSWERS (int, posix_spawn_file_actions_addfchdir_np, (ACTIONS, int folder),
         ADD (NULL, WO_SPAWN_ENTER_DESCRIPTOR, .descriptor = folder))

#define ATTRIBUTES posix_spawnattr_t *attributes
#define VALUE(member) attributes->__values->spawn.member

ANSWERS (int, posix_spawnattr_setflags, (ATTRIBUTES, short flags),
         flags & ~ALL_FLAGS ? EINVAL : (VALUE (flags) = flags, 0))
ANSWERS (int, posix_spawnattr_getflags, (const ATTRIBUTES, short *flags),
         (*flags = VALUE (flags), 0))
ANSWERS (int, posix_spawnattr_setpgroup, (ATTRIBUTES, pid_t group),
         (VALUE (group) = group, 0))
ANSWERS (int, posix_spawnattr_getpgroup, (const ATTRIBUTES, pid_t *group),
         (*group = VALUE (group), 0))
ANSWERS (int, posix_spawnattr_setsigdefault, (ATTRIBUTES, const sigset_t *set),
         (VALUE (defaults) = *set, 0))
ANSWERS (int, posix_spawnattr_getsigdefault, (const ATTRIBUTES, sigset_t *set),
         (*set = VALUE (defaults), 0))
ANSWERS (int, posix_spawnattr_setsigmask, (ATTRIBUTES, const sigset_t *set),
         (VALUE (mask) = *set, 0))
ANSWERS (int, posix_spawnattr_getsigmask, (const ATTRIBUTES, sigset_t *set),
         (*set = VALUE (mask), 0))

#define SPAWN pid_t *process, const char *path, const ACTIONS,                \
  const ATTRIBUTES, char *const *arguments, char *const *environment

ANSWERS (int, posix_spawn, (SPAWN),
         start (process, path, NULL, actions, attributes, arguments, environment))
ANSWERS (int, posix_spawnp, (SPAWN),
         start (process, path, __wasmopt_search_path (), actions, attributes,
                arguments, environment))
/* clang-format on */
