/* Starting a program with the guest's descriptors, by a spawn or an exec.  */

#ifndef WASMOPT_HOST_WASI_LAUNCH_H
#define WASMOPT_HOST_WASI_LAUNCH_H

#include "host/wasi/command.h"
#include "host/wasi/locks.h"

/* One of the guest's numbers, which the new program must find as it is.  */
struct wo_slot
{
  struct wo_entry entry;

  /* A copy of the guest's file that is out of the way; and of what the host
     had under the number.  Each is -1 if there is none.  */
  int moved, saved;
};

/* A program to start.  Only a trusted guest gets here, so its strings are used
   where they lie.  The child of vfork must not allocate, so all is ready.  */
struct wo_launch
{
  const char *path, *search;

  /* It has a spare place before the first, for a shell's name.  */
  char **arguments;
  char **environment;

  struct wo_slot *slots;
  int slot_count;
  struct rlimit stack_limit, file_limit;

  /* For an exec: the locks that must outlast it, and whether only to find out
     if the program is there.  */
  struct wo_held_lock *locks;
  bool only_looks;

  /* For a thread that does an exec for the guest's: the latter's mask.  */
  uint64_t mask;
  int error;
};

void wo_free_launch (struct wo_launch *launch);

/* Declare one that is freed on every return.  */
#define LAUNCH(variable)                                                      \
  __attribute__ ((cleanup (wo_free_launch))) struct wo_launch variable = { 0 }

/* The host's descriptor for SLOT, or -1.  */
static inline int
wo_host_of (const struct wo_slot *slot)
{
  return slot->entry.descriptor ? slot->entry.descriptor->host : -1;
}

/* Whether the guest has a descriptor with that NUMBER.  */
static inline bool
wo_is_guests (const struct wo_launch *launch, int number)
{
  return number >= 0 && number < launch->slot_count
         && wo_host_of (&launch->slots[number]) >= 0;
}

/* Null unless it ends within the guest's memory.  */
char *wo_guest_string (uint32_t address);

uint32_t wo_prepare_launch (struct wasmopt_wasi *wasi,
                            const struct wo_execution *wanted,
                            struct wo_launch *launch);

/* Give the process the guest's descriptors under the guest's numbers.  All its
   others close on exec.  */
bool wo_arrange_descriptors (struct wo_launch *launch);

/* Become the program, or set errno.  A file that is no program goes to the
   shell if IS_LENIENT.  A signal that waits for the guest gives ERESTART,
   since the program would inherit the mask that holds the others back.  */
void wo_execute (const struct wo_launch *launch, bool is_lenient);

#endif
