/* The locks of fcntl that the process holds.  */

#ifndef WASMOPT_HOST_WASI_LOCKS_H
#define WASMOPT_HOST_WASI_LOCKS_H

#include <fcntl.h>

#include "host/wasi/wasi.h"

struct wo_held_lock
{
  int number; /* The guest's descriptor through which it was taken.  */
  dev_t device;
  ino_t inode;
  struct flock range;
  struct wo_held_lock *next;
};

/* Add to *LIST those that were taken through FILE, which is the guest's
   NUMBER.  */
void wo_list_locks (const struct wo_descriptor *file, int number,
                    struct wo_held_lock **list);
void wo_free_locks (struct wo_held_lock *list);

/* Whether one in LIST is on the file of the process's descriptor HOST.  */
bool wo_is_locked (const struct wo_held_lock *list, int host);

#endif
