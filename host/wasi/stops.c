/* Showing where a guest is when it has not trapped: at Control-C, soon after a
   write through a null pointer, or because it asks.  */

#include <time.h>
#include <unistd.h>

#include "host/wasi/command.h"

/* However a report fares, Control-C ends the process after this long.  */
#define SECONDS_TO_REPORT 5

_Thread_local volatile sig_atomic_t wo_pending_stop;

void
wo_stop_soon (wasmopt_wasi *wasi, enum wo_stop stop, ucontext_t *context)
{
  wo_pending_stop = stop;
  wo_cut_call_short (SIGINT, context);
  wasi->command->settings.interrupt_guest ();
}

void
wo_stop_now (wasmopt_wasi *wasi)
{
  enum wo_stop stop = wo_pending_stop;
  wo_pending_stop = WO_STOP_NONE;
  wo_swap_signal_mask (~WO_SIGNAL_BIT (SIGINT));
  wo_hold_others (wasi);
  wasi->command->settings.show_place (stop);
  if (stop == WO_STOP_INTERRUPT)
    wo_die_by_signal (SIGINT);
  wo_abort_command (wasi);
}

/* A program that raises the signal is ending by its own choice.  One that was
   executed, or forked, is as quiet as any other unless its user asks.  */
static bool
deserves_report (const wasmopt_wasi *wasi, const siginfo_t *details)
{
  return wo_own_thread ()
         && (details->si_code == SI_KERNEL
             || (details->si_pid != getpid ()
                 && !wasi->command->aborts_by_signal));
}

void
wo_take_interrupt (wasmopt_wasi *wasi, siginfo_t *details, ucontext_t *context)
{
  /* The same signal often comes twice, to the process and to its group.  */
  static _Atomic uint64_t first_time;
  uint64_t now = 0, first = 0;
  wo_wasi_now (CLOCK_MONOTONIC, &now);
  if (!atomic_compare_exchange_strong (&first_time, &first, now))
    {
      if (now > first + NANOSECONDS)
        wo_die_by_signal (SIGINT);
      return;
    }

  timer_t timer;
  struct sigevent event
      = { .sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGINT };
  struct itimerspec delay = { .it_value.tv_sec = SECONDS_TO_REPORT };
  if (!deserves_report (wasi, details)
      || timer_create (CLOCK_MONOTONIC, &event, &timer) != 0
      || timer_settime (timer, 0, &delay, NULL) != 0)
    wo_die_by_signal (SIGINT);
  wo_stop_soon (wasi, WO_STOP_INTERRUPT, context);
}

wo_answer
wo_door_print_trace (struct wasmopt_wasi *wasi)
{
  wasi->command->settings.show_place (WO_STOP_NONE);
  return WASI_SUCCESS;
}
