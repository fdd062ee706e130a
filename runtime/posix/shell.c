/* Commands for the shell: system and popen.  */

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wasi/libc-environ.h>

#include "runtime/posix/host.h"

/* Start the shell on COMMAND, with the rest of SPAWN as it is.  */
static pid_t
start_shell (const char *command, struct wo_spawn *spawn)
{
  const char *arguments[] = { "sh", "-c", "--", command, NULL };
  spawn->execution
      = (struct wo_execution){ (uintptr_t) "/bin/sh", 0, (uintptr_t) arguments,
                               (uintptr_t) __wasilibc_get_environ () };
  return ask (spawn, spawn);
}

static int
status_of_shell (pid_t shell)
{
  int status;
  while (__wasmopt_wait (shell, &status, 0, NULL) < 0)
    if (errno != EINTR)
      return -1;
  return status;
}

/* Control-C is for the commands, from when any thread starts one until the
   last has ended.  */
static const int ignored[] = { SIGINT, SIGQUIT };
static struct sigaction old_actions[2];
static unsigned command_count;

/* Return the signals that the program itself does not ignore.  */
static sigset_t
begin_command (void)
{
  HOLD_RUNTIME_LOCK;
  sigset_t heeded = 0;
  for (int i = 0; i < 2; i++)
    {
      if (command_count == 0)
        sigaction (ignored[i], &(struct sigaction){ .sa_handler = SIG_IGN },
                   &old_actions[i]);
      if (old_actions[i].sa_handler != SIG_IGN)
        heeded |= WO_SIGNAL_BIT (ignored[i]);
    }
  command_count++;
  return heeded;
}

static void
end_command (void)
{
  HOLD_RUNTIME_LOCK;
  command_count--;
  for (int i = 0; command_count == 0 && i < 2; i++)
    sigaction (ignored[i], &old_actions[i], NULL);
}

/* The shell's end is for us alone to wait for.  */
static int
run_shell (const char *command)
{
  struct wo_spawn spawn = { .flags = WO_SPAWN_SET_DEFAULTS | WO_SPAWN_SET_MASK,
                            .defaults = begin_command () };
  sigset_t mask;
  sigprocmask (SIG_BLOCK, &(sigset_t){ WO_SIGNAL_BIT (SIGCHLD) }, &mask);
  spawn.mask = mask;

  pid_t shell = start_shell (command, &spawn);
  int status = shell < 0 ? -1 : status_of_shell (shell), error = errno;

  end_command ();
  sigprocmask (SIG_SETMASK, &mask, NULL);
  errno = error;
  return status;
}

/* With no command, it asks whether there is a shell.  */
OFFERED int
system (const char *command)
{
  return command ? run_shell (command)
                 : (__wasmopt_host () & WO_IS_TRUSTED) != 0;
}

static struct piped_shell
{
  FILE *stream;
  pid_t shell;
  struct piped_shell *next;
} * piped_shells;

/* The shell gets END as its descriptor NUMBER, and none of the pipes to the
   shells before it.  */
static pid_t
start_piped_shell (const char *command, int end, int number)
{
  uint32_t count = 1;
  for (struct piped_shell *other = piped_shells; other; other = other->next)
    count++;
  struct wo_spawn_action actions[count], *next = actions;
  for (struct piped_shell *other = piped_shells; other; other = other->next)
    *next++ = (struct wo_spawn_action){ .kind = WO_SPAWN_CLOSE,
                                        .descriptor = fileno (other->stream) };
  *next = (struct wo_spawn_action){ .kind = WO_SPAWN_DUPLICATE,
                                    .descriptor = number,
                                    .source = end };
  return start_shell (command,
                      &(struct wo_spawn){ .actions = (uintptr_t) actions,
                                          .action_count = count });
}

OFFERED FILE *
popen (const char *command, const char *mode)
{
  HOLD_RUNTIME_LOCK;
  if (*mode != 'r' && *mode != 'w')
    return fail_with_null (EINVAL);
  bool reads = *mode == 'r';
  int ends[2];
  if (ask (pipe, ends, O_CLOEXEC) != 0)
    return NULL;
  int ours = ends[!reads], its = ends[reads];
  struct piped_shell *piped = malloc (sizeof *piped);
  FILE *stream = piped ? fdopen (ours, reads ? "r" : "w") : NULL;
  pid_t shell = stream ? start_piped_shell (
                    command, its, reads ? STDOUT_FILENO : STDIN_FILENO)
                       : -1;
  int error = errno;
  close (its);
  if (shell < 0)
    {
      stream ? fclose (stream) : close (ours);
      free (piped);
      return fail_with_null (error);
    }
  ask (close_on_exec, ours, strchr (mode, 'e') != NULL);
  *piped = (struct piped_shell){ stream, shell, piped_shells };
  piped_shells = piped;
  return stream;
}

/* Take STREAM's shell off the list, and return it; or -1.  A shell that
   another thread starts from now on must not keep the pipe open either.  */
static pid_t
forget_shell (FILE *stream)
{
  HOLD_RUNTIME_LOCK;
  struct piped_shell **link = &piped_shells;
  while (*link && (*link)->stream != stream)
    link = &(*link)->next;
  struct piped_shell *piped = *link;
  if (!piped)
    return -1;
  pid_t shell = piped->shell;
  *link = piped->next;
  ask (close_on_exec, fileno (stream), true);
  free (piped);
  return shell;
}

OFFERED int
pclose (FILE *stream)
{
  pid_t shell = forget_shell (stream);
  if (shell < 0)
    return fail (ECHILD);
  int lost = fclose (stream) != 0 ? errno : 0;
  int status = status_of_shell (shell);
  return status == 0 && lost ? fail (lost) : status;
}
