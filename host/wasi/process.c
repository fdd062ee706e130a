/* WASI's calls on the process: arguments, environment, clocks, random bytes
   and exit.  */

#include "host/wasi/wasi.h"

#include <errno.h>
#include <sched.h>
#include <string.h>
#include <sys/random.h>

static const clockid_t clocks[]
    = { CLOCK_REALTIME, CLOCK_MONOTONIC, CLOCK_PROCESS_CPUTIME_ID,
        CLOCK_THREAD_CPUTIME_ID };

/* The number of STRINGS; and in SIZE, their bytes with the terminators.  */
static size_t
measure_strings (char **strings, size_t *size)
{
  size_t count = 0;
  for (*size = 0; strings[count]; count++)
    *size += strlen (strings[count]) + 1;
  return count;
}

static uint32_t
give_sizes (char **strings, uint32_t count_result, uint32_t size_result)
{
  guest_u32 *count = GUEST (guest_u32, count_result);
  guest_u32 *size = GUEST (guest_u32, size_result);
  if (!count || !size)
    return WASI_EFAULT;
  size_t total;
  *count = measure_strings (strings, &total);
  *size = total;
  return total > UINT32_MAX ? WASI_EOVERFLOW : WASI_SUCCESS;
}

static uint32_t
give_strings (char **strings, uint32_t list, uint32_t address)
{
  size_t size, count = measure_strings (strings, &size);
  guest_u32 *pointers = GUEST_ARRAY (guest_u32, list, count);
  char *text = GUEST_ARRAY (char, address, size);
  if (!pointers || !text)
    return WASI_EFAULT;
  char *next = text;
  for (size_t i = 0; i < count; i++)
    {
      pointers[i] = address + (next - text);
      next = stpcpy (next, strings[i]) + 1;
    }
  return WASI_SUCCESS;
}

uint32_t
wo_wasi_args_sizes_get (struct wasmopt_wasi *wasi, uint32_t count,
                        uint32_t size)
{
  return give_sizes (wasi->arguments, count, size);
}

uint32_t
wo_wasi_args_get (struct wasmopt_wasi *wasi, uint32_t list, uint32_t text)
{
  return give_strings (wasi->arguments, list, text);
}

uint32_t
wo_wasi_environ_sizes_get (struct wasmopt_wasi *wasi, uint32_t count,
                           uint32_t size)
{
  return give_sizes (wasi->environment, count, size);
}

uint32_t
wo_wasi_environ_get (struct wasmopt_wasi *wasi, uint32_t list, uint32_t text)
{
  return give_strings (wasi->environment, list, text);
}

/* The processor time that this thread had taken before the guest's began on
   it, as a worker of a pool may have.  */
static _Thread_local uint64_t earlier_time;

void
wo_restart_thread_clock (void)
{
  struct timespec time;
  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &time);
  earlier_time = wo_from_timespec (time);
}

static uint32_t
ask_clock (int (*ask) (clockid_t, struct timespec *), uint32_t clock,
           guest_u64 *answer)
{
  struct timespec time;
  if (clock >= COUNT_OF (clocks))
    return WASI_EINVAL;
  if (!answer)
    return WASI_EFAULT;
  TRY (wo_wasi_outcome (ask (clocks[clock], &time)));
  *answer = wo_from_timespec (time);
  if (ask == clock_gettime && clocks[clock] == CLOCK_THREAD_CPUTIME_ID)
    *answer -= earlier_time;
  return WASI_SUCCESS;
}

uint32_t
wo_wasi_now (uint32_t clock, uint64_t *time)
{
  return ask_clock (clock_gettime, clock, time);
}

uint32_t
wo_wasi_clock_res_get (struct wasmopt_wasi *wasi, uint32_t clock,
                       uint32_t result)
{
  (void) wasi;
  return ask_clock (clock_getres, clock, GUEST (guest_u64, result));
}

uint32_t
wo_wasi_clock_time_get (struct wasmopt_wasi *wasi, uint32_t clock,
                        uint64_t precision, uint32_t result)
{
  (void) wasi;
  (void) precision;
  return ask_clock (clock_gettime, clock, GUEST (guest_u64, result));
}

uint32_t
wo_wasi_random_get (struct wasmopt_wasi *wasi, uint32_t address, uint32_t size)
{
  (void) wasi;
  char *buffer = GUEST_ARRAY (char, address, size);
  if (!buffer)
    return WASI_EFAULT;
  for (uint32_t done = 0; done < size;)
    {
      ssize_t more = getrandom (buffer + done, size - done, 0);
      if (more >= 0)
        done += more;
      else if (errno != EINTR)
        return wo_wasi_error (errno);
    }
  return WASI_SUCCESS;
}

uint32_t
wo_wasi_sched_yield (struct wasmopt_wasi *wasi)
{
  (void) wasi;
  return wo_wasi_outcome (sched_yield ());
}

uint32_t
wo_wasi_proc_exit (struct wasmopt_wasi *wasi, uint32_t status)
{
  (void) wasi;
  wo_exit (status);
}

/* WASI has since dropped this.  Signals go through the door.  */
uint32_t
wo_wasi_proc_raise (struct wasmopt_wasi *wasi, uint32_t number)
{
  (void) wasi;
  (void) number;
  return WASI_ENOSYS;
}
