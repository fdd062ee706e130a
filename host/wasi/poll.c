/* Waiting for descriptors and clocks: WASI's poll_oneoff, and POSIX's poll. */

#include "host/wasi/wasi.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <sys/syscall.h>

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
   on the monotonic clock, or when FILE is ready, as WATCHED tells.  */
struct wait
{
  struct event event;
  uint64_t deadline;
  struct wo_descriptor *file;
  struct pollfd *watched;
};

static uint32_t
find_deadline (const struct subscription *wanted, uint64_t start,
               uint64_t *deadline)
{
  uint64_t now, delay = wanted->time;
  TRY (wo_wasi_now (wanted->clock_or_descriptor, &now));

  /* A thread that waits uses no processor time.  */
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

static uint32_t
watch (struct wasmopt_wasi *wasi, const struct subscription *wanted,
       struct pollfd *watched, struct wait *wait)
{
  TRY (wo_wasi_find (wasi, wanted->clock_or_descriptor, RIGHT_POLL,
                     &wait->file));
  *watched = (struct pollfd){ wait->file->host,
                              wanted->type == ON_READ ? POLLIN : POLLOUT, 0 };
  wait->watched = watched;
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
  short found = wait->watched->revents;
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
  nfds_t file_count = 0;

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
                : watch (wasi, &wanted[i], &files[file_count], &waits[i]);
      file_count += waits[i].watched != NULL;
      earliest = MIN (earliest, waits[i].deadline);
    }

  uint32_t found = 0;
  while (found == 0)
    {
      struct timespec delay = wo_to_timespec (earliest - MIN (earliest, now));
      TRY (wo_wasi_outcome (BLOCK (ppoll, files, file_count, &delay)));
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
  struct pollfd *files = calloc (count, sizeof *files);
  uint32_t error = waits && files ? wait_for_events (
                       wasi, wanted, count, waits, files, events, event_count)
                                  : WASI_ENOMEM;
  for (uint32_t i = 0; waits && i < count; i++)
    wo_release_descriptor (&waits[i].file);
  free (waits);
  free (files);
  return error;
}

static const struct
{
  uint16_t guest;
  short host;
} poll_bits[] = { { WO_POLL_READ, POLLIN },    { WO_POLL_WRITE, POLLOUT },
                  { WO_POLL_URGENT, POLLPRI }, { WO_POLL_ERROR, POLLERR },
                  { WO_POLL_HANGUP, POLLHUP }, { WO_POLL_INVALID, POLLNVAL } };

/* No process has it, so the kernel answers POLLNVAL.  */
#define NOT_OPEN INT_MAX

struct guest_watch
{
  guest_u32 descriptor;
  guest_u16 wanted, found;
};

/* HELD and FILES have room for one each of the COUNT WATCHES.  */
static wo_answer
poll_files (struct wasmopt_wasi *wasi, struct guest_watch *watches,
            uint32_t count, struct wo_descriptor **held, struct pollfd *files,
            struct timespec *patience, const uint64_t *mask)
{
  for (uint32_t i = 0; i < count; i++)
    {
      int32_t number = watches[i].descriptor;
      files[i].fd = number < 0 ? -1
                    : wo_wasi_find (wasi, number, RIGHT_POLL, &held[i])
                        ? NOT_OPEN
                        : held[i]->host;
      for (size_t bit = 0; bit < COUNT_OF (poll_bits); bit++)
        if (watches[i].wanted & poll_bits[bit].guest)
          files[i].events |= poll_bits[bit].host;
    }
  long ready = BLOCK (ppoll, files, count, patience, mask, sizeof *mask);
  for (uint32_t i = 0; ready >= 0 && i < count; i++)
    {
      watches[i].found = 0;
      for (size_t bit = 0; bit < COUNT_OF (poll_bits); bit++)
        if (files[i].revents & poll_bits[bit].host)
          watches[i].found |= poll_bits[bit].guest;
    }
  return wo_answer_with (ready);
}

wo_answer
wo_door_poll (struct wasmopt_wasi *wasi, uint32_t address, uint32_t count,
              uint32_t patience_address, uint32_t mask_address)
{
  struct guest_watch *watches
      = GUEST_ARRAY (struct guest_watch, address, count);
  struct wo_time patience = { 0 };
  uint64_t mask = 0;
  if (count > MOST_ENTRIES)
    return WASI_EINVAL;
  if (!watches)
    return WASI_EFAULT;
  if (patience_address)
    TRY (wo_copy_in (&patience, patience_address, sizeof patience));
  bool has_mask = mask_address && wasi->command;
  if (has_mask)
    {
      TRY (wo_copy_in (&mask, mask_address, sizeof mask));
      mask &= ~WO_HOSTS_SIGNALS;
      wo_prepare_signals (wasi);
    }

  struct timespec delay = { patience.seconds, patience.nanoseconds };
  struct wo_descriptor **held = calloc (count + 1, sizeof *held);
  struct pollfd *files = calloc (count + 1, sizeof *files);
  wo_answer answer = held && files
                         ? poll_files (wasi, watches, count, held, files,
                                       patience_address ? &delay : NULL,
                                       has_mask ? &mask : NULL)
                         : WASI_ENOMEM;
  for (uint32_t i = 0; held && i < count; i++)
    wo_release_descriptor (&held[i]);
  free (held);
  free (files);
  return answer;
}
