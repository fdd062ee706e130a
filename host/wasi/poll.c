/* WASI's poll_oneoff: waiting for descriptors and clocks.  */

#include "host/wasi/wasi.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>

enum
{
  ON_CLOCK,
  ON_READ,
  ON_WRITE
};

#define MONOTONIC 1
#define ABSOLUTE_TIME 1
#define HANGUP 1
#define NEVER UINT64_MAX

struct subscription
{
  guest_u64 tag;
  uint8_t type, padding[7];
  guest_u32 clock_or_descriptor, more_padding;
  guest_u64 time, precision;
  guest_u16 flags, last_padding[3];
};

struct event
{
  guest_u64 tag;
  guest_u16 error, type, padding[2];
  guest_u64 size, flags;
};

_Static_assert(sizeof (struct subscription) == 48
                   && sizeof (struct event) == 32,
               "as WASI lays them out");

/* A subscription, as the event that it may become.  That is due at DEADLINE
   on the monotonic clock, or when WATCHED is ready.  */
struct wait
{
  struct event event;
  uint64_t deadline;
  struct pollfd *watched;
};

static uint32_t
find_deadline (const struct subscription *wanted, uint64_t start,
               uint64_t *deadline)
{
  uint64_t now, delay = wanted->time;
  TRY (wo_wasi_now (wanted->clock_or_descriptor, &now));

  /* No processor time passes while the one thread waits.  */
  if (wanted->clock_or_descriptor > MONOTONIC)
    return WASI_ENOTSUP;
  if (wanted->flags & ABSOLUTE_TIME)
    {
      delay -= MIN (delay, now);
      TRY (wo_wasi_now (MONOTONIC, &start));
    }
  *deadline = start + MIN (delay, NEVER - start);
  return WASI_SUCCESS;
}

/* FILES has an entry for each of the guest's descriptors.  */
static uint32_t
watch (struct wasmopt_wasi *wasi, const struct subscription *wanted,
       struct pollfd *files, struct wait *wait)
{
  struct wo_descriptor *file;
  TRY (wo_wasi_find (wasi, wanted->clock_or_descriptor, RIGHT_POLL, &file));
  wait->watched = &files[wanted->clock_or_descriptor];
  wait->watched->fd = file->host;
  wait->watched->events |= wanted->type == ON_READ ? POLLIN : POLLOUT;
  wait->deadline = NEVER;
  return WASI_SUCCESS;
}

/* Whether WAIT is over at NOW.  If so, complete its event.  */
static bool
is_over (struct wait *wait, uint64_t now)
{
  if (!wait->watched)
    return wait->deadline <= now;
  bool reads = wait->event.type == ON_READ;
  short found = wait->watched->revents & ~(reads ? POLLOUT : POLLIN);
  int size;
  if (found & POLLNVAL)
    wait->event.error = WASI_EBADF;
  else if (found & POLLERR)
    wait->event.error = reads ? WASI_EIO : wo_wasi_error (EPIPE);
  else if (found && reads && ioctl (wait->watched->fd, FIONREAD, &size) == 0)
    wait->event.size = MAX (size, 0);
  wait->event.flags = found & POLLHUP ? HANGUP : 0;
  return found != 0;
}

static uint32_t
wait_for_events (struct wasmopt_wasi *wasi, const struct subscription *wanted,
                 uint32_t count, struct wait *waits, struct pollfd *files,
                 struct event *events, guest_u32 *event_count)
{
  uint64_t now, earliest = NEVER;
  TRY (wo_wasi_now (MONOTONIC, &now));
  for (uint32_t i = 0; i < wasi->descriptor_count; i++)
    files[i].fd = -1;

  /* One that is in error keeps its deadline of zero.  */
  for (uint32_t i = 0; i < count; i++)
    {
      if (wanted[i].type > ON_WRITE)
        return WASI_EINVAL;
      waits[i].event.tag = wanted[i].tag;
      waits[i].event.type = wanted[i].type;
      waits[i].event.error
          = wanted[i].type == ON_CLOCK
                ? find_deadline (&wanted[i], now, &waits[i].deadline)
                : watch (wasi, &wanted[i], files, &waits[i]);
      earliest = MIN (earliest, waits[i].deadline);
    }

  uint32_t found = 0;
  while (found == 0)
    {
      struct timespec delay = wo_to_timespec (earliest - MIN (earliest, now));
      if (ppoll (files, wasi->descriptor_count, &delay, NULL) < 0
          && errno != EINTR)
        return wo_wasi_error (errno);
      TRY (wo_wasi_now (MONOTONIC, &now));
      for (uint32_t i = 0; i < count; i++)
        if (is_over (&waits[i], now))
          events[found++] = waits[i].event;
    }
  *event_count = found;
  return WASI_SUCCESS;
}

uint32_t
wo_wasi_poll_oneoff (struct wasmopt_wasi *wasi, uint32_t input,
                     uint32_t output, uint32_t count, uint32_t result)
{
  struct subscription *wanted
      = GUEST_ARRAY (struct subscription, input, count);
  struct event *events = GUEST_ARRAY (struct event, output, count);
  guest_u32 *event_count = GUEST (guest_u32, result);
  if (count == 0)
    return WASI_EINVAL;
  if (!wanted || !events || !event_count)
    return WASI_EFAULT;

  struct wait *waits = calloc (count, sizeof *waits);
  struct pollfd *files = calloc (wasi->descriptor_count, sizeof *files);
  uint32_t error = waits && files ? wait_for_events (
                       wasi, wanted, count, waits, files, events, event_count)
                                  : WASI_ENOMEM;
  free (waits);
  free (files);
  return error;
}
