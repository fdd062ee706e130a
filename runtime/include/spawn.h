/* Starting other programs.  */

#ifndef __WASMOPT_SPAWN_H
#define __WASMOPT_SPAWN_H

#include <bits/signal-set.h>
#include <features.h>
#include <sched.h>

#define __NEED_mode_t
#include <bits/alltypes.h>

#define POSIX_SPAWN_RESETIDS 0x01
#define POSIX_SPAWN_SETPGROUP 0x02
#define POSIX_SPAWN_SETSIGDEF 0x04
#define POSIX_SPAWN_SETSIGMASK 0x08
#define POSIX_SPAWN_SETSCHEDPARAM 0x10
#define POSIX_SPAWN_SETSCHEDULER 0x20
#define POSIX_SPAWN_SETSID 0x80

typedef struct
{
  struct __spawn_attributes *__values;
} posix_spawnattr_t;

typedef struct
{
  struct __spawn_actions *__list;
} posix_spawn_file_actions_t;

#ifdef __cplusplus
extern "C"
{
#endif

  int posix_spawn (pid_t *__restrict, const char *__restrict,
                   const posix_spawn_file_actions_t *,
                   const posix_spawnattr_t *__restrict, char *const *,
                   char *const *);
  int posix_spawnp (pid_t *__restrict, const char *__restrict,
                    const posix_spawn_file_actions_t *,
                    const posix_spawnattr_t *__restrict, char *const *,
                    char *const *);

  int posix_spawn_file_actions_init (posix_spawn_file_actions_t *);
  int posix_spawn_file_actions_destroy (posix_spawn_file_actions_t *);
  int posix_spawn_file_actions_addclose (posix_spawn_file_actions_t *, int);
  int posix_spawn_file_actions_adddup2 (posix_spawn_file_actions_t *, int,
                                        int);
  int posix_spawn_file_actions_addopen (posix_spawn_file_actions_t *__restrict,
                                        int, const char *__restrict, int,
                                        mode_t);
  int
  posix_spawn_file_actions_addchdir_np (posix_spawn_file_actions_t *__restrict,
                                        const char *__restrict);
  int posix_spawn_file_actions_addfchdir_np (posix_spawn_file_actions_t *,
                                             int);

  int posix_spawnattr_init (posix_spawnattr_t *);
  int posix_spawnattr_destroy (posix_spawnattr_t *);
  int posix_spawnattr_setflags (posix_spawnattr_t *, short);
  int posix_spawnattr_setpgroup (posix_spawnattr_t *, pid_t);
  int posix_spawnattr_setsigdefault (posix_spawnattr_t *__restrict,
                                     const sigset_t *__restrict);
  int posix_spawnattr_setsigmask (posix_spawnattr_t *__restrict,
                                  const sigset_t *__restrict);
  int posix_spawnattr_getflags (const posix_spawnattr_t *__restrict,
                                short *__restrict);
  int posix_spawnattr_getpgroup (const posix_spawnattr_t *__restrict,
                                 pid_t *__restrict);
  int posix_spawnattr_getsigdefault (const posix_spawnattr_t *__restrict,
                                     sigset_t *__restrict);
  int posix_spawnattr_getsigmask (const posix_spawnattr_t *__restrict,
                                  sigset_t *__restrict);

#ifdef __cplusplus
}
#endif

#endif
