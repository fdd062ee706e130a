/* Waiting for descriptors.  libc's select calls pselect.  Its own poll and
   pselect refuse to wait for nothing, and ignore the mask of signals.  */

#include <poll.h>
#include <stdlib.h>
#include <sys/select.h>
#include <wasi/api.h>

#include "runtime/posix/host.h"

_Static_assert(POLLIN == WO_POLL_READ && POLLOUT == WO_POLL_WRITE
                   && POLLPRI == WO_POLL_URGENT && POLLERR == WO_POLL_ERROR
                   && POLLHUP == WO_POLL_HANGUP && POLLNVAL == WO_POLL_INVALID,
               "as the host takes them");

static short
found_in (const __wasi_event_t *event)
{
  bool reads = event->type == __WASI_EVENTTYPE_FD_READ;
  if (event->error)
    return event->error == EBADF   ? POLLNVAL
           : event->error == EPIPE ? POLLHUP
                                   : POLLERR;
  if (event->fd_readwrite.flags & __WASI_EVENTRWFLAGS_FD_READWRITE_HANGUP)
    return POLLHUP | (reads ? POLLIN : 0);
  return reads ? POLLIN : POLLOUT;
}

static int
poll_engine (struct pollfd *files, nfds_t count,
             const struct timespec *patience)
{
  __wasi_subscription_t wanted[2 * count + 1];
  __wasi_event_t events[2 * count + 1];
  __wasi_size_t wanted_count = 0, event_count;
  for (nfds_t i = 0; i < count; i++)
    {
      files[i].revents = 0;
      for (int writes = 0; files[i].fd >= 0 && writes < 2; writes++)
        if (files[i].events & (writes ? POLLOUT : POLLIN))
          wanted[wanted_count++] = (__wasi_subscription_t){
            .userdata = i,
            .u.tag
            = writes ? __WASI_EVENTTYPE_FD_WRITE : __WASI_EVENTTYPE_FD_READ,
            .u.u.fd_read.file_descriptor = files[i].fd
          };
    }
  if (patience || wanted_count == 0)
    wanted[wanted_count++] = (__wasi_subscription_t){
      .u.tag = __WASI_EVENTTYPE_CLOCK,
      .u.u.clock = { .id = __WASI_CLOCKID_MONOTONIC,
                     .timeout = patience ? from_timespec (patience) : FOREVER }
    };
  int error = __wasi_poll_oneoff (wanted, events, wanted_count, &event_count);
  if (error)
    return fail (error);

  int ready = 0;
  for (__wasi_size_t i = 0; i < event_count; i++)
    if (events[i].type != __WASI_EVENTTYPE_CLOCK)
      {
        struct pollfd *file = &files[events[i].userdata];
        ready += !file->revents;
        file->revents |= found_in (&events[i]);
      }
  return ready;
}

static int
wait_for_files (struct pollfd *files, nfds_t count,
                const struct timespec *patience, const sigset_t *mask)
{
  if (patience && (!is_valid_time (patience) || patience->tv_sec < 0))
    return fail (EINVAL);
  if (!has_host ())
    return poll_engine (files, count, patience);
  struct wo_time time
      = patience ? to_host_time (patience) : (struct wo_time){ 0 };
  return ask (poll, files, count, patience ? &time : NULL, mask);
}

OFFERED int
ppoll (struct pollfd *files, nfds_t count, const struct timespec *patience,
       const sigset_t *mask)
{
  return wait_for_files (files, count, patience, mask);
}

OFFERED int
poll (struct pollfd files[], nfds_t count, int milliseconds)
{
  struct timespec patience = to_timespec (milliseconds * (SECOND / 1000));
  return wait_for_files (files, count, milliseconds < 0 ? NULL : &patience,
                         NULL);
}

/* For each of select's sets: what it asks for, and what counts as that.  */
static const struct
{
  short wanted, found;
} set_events[] = { { POLLIN, POLLIN | POLLHUP | POLLERR },
                   { POLLOUT, POLLOUT | POLLERR },
                   { POLLPRI, POLLPRI } };

#define SET_COUNT 3

/* Leave in SETS those of the COUNT FILES that are ready.  */
static int
keep_ready (fd_set *const *sets, const struct pollfd *files, nfds_t count)
{
  for (nfds_t i = 0; i < count; i++)
    if (files[i].revents & POLLNVAL)
      return fail (EBADF);
  int ready = 0;
  for (int kind = 0; kind < SET_COUNT; kind++)
    if (sets[kind])
      {
        FD_ZERO (sets[kind]);
        for (nfds_t i = 0; i < count; i++)
          if (files[i].events == set_events[kind].wanted
              && (files[i].revents & set_events[kind].found))
            {
              FD_SET (files[i].fd, sets[kind]);
              ready++;
            }
      }
  return ready;
}

OFFERED int
pselect (int limit, fd_set *reading, fd_set *writing, fd_set *failing,
         const struct timespec *patience, const sigset_t *mask)
{
  fd_set *const sets[SET_COUNT] = { reading, writing, failing };
  if (limit < 0)
    return fail (EINVAL);
  nfds_t most = 1, count = 0;
  for (int kind = 0; kind < SET_COUNT; kind++)
    most += sets[kind] ? sets[kind]->__nfds : 0;
  struct pollfd files[most];
  for (int kind = 0; kind < SET_COUNT; kind++)
    for (size_t i = 0; sets[kind] && i < sets[kind]->__nfds; i++)
      if (sets[kind]->__fds[i] < limit)
        files[count++] = (struct pollfd){ sets[kind]->__fds[i],
                                          set_events[kind].wanted, 0 };

  /* poll also tells of a hangup that no set asks for.  Such a file has nothing
     more to tell, so the wait goes on without it.  */
  for (;;)
    {
      int found = wait_for_files (files, count, patience, mask);
      int ready = found < 0 ? -1 : keep_ready (sets, files, count);
      if (ready != 0 || found == 0)
        return ready;
      for (nfds_t i = 0; i < count; i++)
        if (files[i].revents)
          files[i].fd = -1;
    }
}
