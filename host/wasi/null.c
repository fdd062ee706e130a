/* Catching writes through null pointers.

   Address 0 is ordinary memory in WebAssembly, but the linker notes how much
   from there on is unused.  Its whole pages are made read-only, and the rest
   must still be zeros when the guest ends.

   V8 makes all the memory writable again whenever it grows.  So there the
   pages start as a mapping of an empty file, where any access raises SIGBUS.
   They become read-only pages if the guest reads them, as some programs do
   without harm, or takes charge of its signals.  */

#include <stdio.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include "host/wasi/command.h"

#define PAGE_BYTES 4096
#define MOST_BYTES (64 << 10)

/* In x86's code for a fault.  */
#define FAULT_IS_WRITE 2

static struct
{
  wasmopt_wasi *wasi;
  const struct wasmopt_memory *memory;
  uint32_t size, guarded_size;
  atomic_bool is_file;
  struct sigaction outer_segv, outer_bus;
} null;

/* Has happened, where, and whether the thread stopped right there.  */
static _Thread_local struct
{
  bool is_noted, is_exact;
  uint32_t address;
} fault;

/* Replace the pages by those of FILE, or if that is -1, by zeros.  */
static void
map_pages (int protection, int file)
{
  if (mmap (null.memory->base, null.guarded_size, protection,
            MAP_PRIVATE | MAP_FIXED | (file < 0 ? MAP_ANONYMOUS : 0), file, 0)
      == MAP_FAILED)
    wo_cannot_run (&null.wasi->command->settings, "guard address 0", "");
}

void
wo_soften_null_guard (void)
{
  if (!atomic_exchange (&null.is_file, false))
    return;
  map_pages (PROT_READ, -1);
  sigaction (SIGBUS, &null.outer_bus, NULL);
}

void
wo_renew_null_guard (void)
{
  if (null.guarded_size && !null.is_file && !fault.is_noted)
    mprotect (null.memory->base, null.guarded_size, PROT_READ);
}

static void
handle_fault (int number, siginfo_t *details, void *data)
{
  ucontext_t *context = data;
  uintptr_t address
      = (uintptr_t) details->si_addr - (uintptr_t) null.memory->base;
  bool is_null = details->si_code > 0 && address < null.guarded_size;
  if (number == SIGBUS)
    wo_soften_null_guard ();
  if (is_null && (context->uc_mcontext.gregs[REG_ERR] & FAULT_IS_WRITE))
    {
      map_pages (PROT_READ | PROT_WRITE, -1);
      fault.address = address;
      fault.is_noted = fault.is_exact = true;
      if (null.wasi->command->settings.trap_at_fault (details, context))
        return;
      fault.is_exact = false;
      wo_stop_soon (null.wasi, WO_STOP_NULL, context);
    }
  else if (number == SIGSEGV && (null.outer_segv.sa_flags & SA_SIGINFO))
    null.outer_segv.sa_sigaction (number, details, context);
  else if (!is_null)
    {
      if (number == SIGSEGV)
        sigaction (number, &null.outer_segv, NULL);
      raise (number);
    }
}

static void
map_empty_file (const struct sigaction *action)
{
  int file = memfd_create ("null", MFD_CLOEXEC);
  if (file < 0)
    return;
  sigaction (SIGBUS, action, &null.outer_bus);
  null.is_file = true;
  map_pages (PROT_READ | PROT_WRITE, file);
  close (file);
}

void
wo_guard_null (wasmopt_wasi *wasi, const struct wasmopt_memory *memory,
               uint32_t size, bool growth_unguards)
{
  if (!memory || size > MOST_BYTES || size > memory->size)
    return;
  null.wasi = wasi;
  null.memory = memory;
  null.size = size;
  if (!memory->is_guarded || size < PAGE_BYTES)
    return;

  null.guarded_size = size - size % PAGE_BYTES;
  struct sigaction action
      = { .sa_sigaction = handle_fault,
          .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER };
  sigaction (SIGSEGV, &action, &null.outer_segv);
  if (growth_unguards && !(wo_guest_signal_mask () & WO_SIGNAL_BIT (SIGBUS)))
    map_empty_file (&action);
  wo_renew_null_guard ();
}

static void
look_for_write (void)
{
  uint32_t address = null.is_file ? null.guarded_size : 0;
  while (address < null.size && !null.memory->base[address])
    address++;
  fault.is_noted = address < null.size;
  fault.address = address;
}

enum wo_null_write
wo_report_null_write (wasmopt_wasi *wasi)
{
  bool is_own = fault.is_noted;
  if (!is_own)
    look_for_write ();
  if (!fault.is_noted)
    return WO_NULL_UNWRITTEN;
  char thread[sizeof "thread 4294967295: "] = "";
  if (is_own && wo_own_thread ()->id)
    sprintf (thread, "thread %u: ", wo_own_thread ()->id);
  wo_report (&wasi->command->settings,
             "%swrote through a null pointer, to address %u%s", thread,
             fault.address, fault.is_exact ? "" : ", at an earlier point");
  return fault.is_exact ? WO_NULL_JUST_WRITTEN : WO_NULL_WRITTEN_EARLIER;
}
