/* What the files that implement WASI preview 1 share.

   Whatever the guest passes is hostile.  Its addresses become pointers only
   through GUEST and GUEST_ARRAY, its descriptors only through wo_wasi_find,
   and its paths only through wasi-paths.c.  A call checks where its results
   go before it does anything, so that EFAULT means that nothing happened.  */

#ifndef WASMOPT_RUNTIME_NATIVE_WASI_H
#define WASMOPT_RUNTIME_NATIVE_WASI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>
#include <time.h>

#include "host/native/runtime.h"

/* Those of WASI's error numbers that do not come from the host's errno.  */
enum
{
  WASI_SUCCESS = 0,
  WASI_EBADF = 8,
  WASI_EFAULT = 21,
  WASI_EINVAL = 28,
  WASI_EIO = 29,
  WASI_ENAMETOOLONG = 37,
  WASI_ENOMEM = 48,
  WASI_ENOSYS = 52,
  WASI_ENOTDIR = 54,
  WASI_ENOTSUP = 58,
  WASI_EOVERFLOW = 61,
  WASI_EPERM = 63,
  WASI_EROFS = 69,
  WASI_ENOTCAPABLE = 76
};

enum
{
  TYPE_UNKNOWN,
  TYPE_BLOCK_DEVICE,
  TYPE_CHARACTER_DEVICE,
  TYPE_DIRECTORY,
  TYPE_REGULAR_FILE,
  TYPE_DATAGRAM_SOCKET,
  TYPE_STREAM_SOCKET,
  TYPE_SYMBOLIC_LINK
};

enum
{
  FLAG_APPEND = 1 << 0,
  FLAG_DSYNC = 1 << 1,
  FLAG_NONBLOCK = 1 << 2,
  FLAG_RSYNC = 1 << 3,
  FLAG_SYNC = 1 << 4,
  ALL_FLAGS = (1 << 5) - 1
};

enum
{
  RIGHT_DATASYNC = 1 << 0,
  RIGHT_READ = 1 << 1,
  RIGHT_SEEK = 1 << 2,
  RIGHT_SET_FLAGS = 1 << 3,
  RIGHT_SYNC = 1 << 4,
  RIGHT_TELL = 1 << 5,
  RIGHT_WRITE = 1 << 6,
  RIGHT_ADVISE = 1 << 7,
  RIGHT_ALLOCATE = 1 << 8,
  RIGHT_CREATE_DIRECTORY = 1 << 9,
  RIGHT_CREATE_FILE = 1 << 10,
  RIGHT_LINK_SOURCE = 1 << 11,
  RIGHT_LINK_TARGET = 1 << 12,
  RIGHT_OPEN = 1 << 13,
  RIGHT_READDIR = 1 << 14,
  RIGHT_READLINK = 1 << 15,
  RIGHT_RENAME_SOURCE = 1 << 16,
  RIGHT_RENAME_TARGET = 1 << 17,
  RIGHT_PATH_STATUS = 1 << 18,
  RIGHT_PATH_SET_SIZE = 1 << 19,
  RIGHT_PATH_SET_TIMES = 1 << 20,
  RIGHT_STATUS = 1 << 21,
  RIGHT_SET_SIZE = 1 << 22,
  RIGHT_SET_TIMES = 1 << 23,
  RIGHT_SYMLINK = 1 << 24,
  RIGHT_REMOVE_DIRECTORY = 1 << 25,
  RIGHT_UNLINK = 1 << 26,
  RIGHT_POLL = 1 << 27,
  RIGHT_SHUTDOWN = 1 << 28,
  RIGHT_ACCEPT = 1 << 29,
  ALL_RIGHTS = (1 << 30) - 1,

  /* Those that change a file or a directory.  A second name for a file is a
     way to change it later.  */
  CHANGING_RIGHTS = RIGHT_WRITE | RIGHT_ALLOCATE | RIGHT_CREATE_DIRECTORY
                    | RIGHT_CREATE_FILE | RIGHT_LINK_SOURCE | RIGHT_LINK_TARGET
                    | RIGHT_RENAME_SOURCE | RIGHT_RENAME_TARGET
                    | RIGHT_PATH_SET_SIZE | RIGHT_PATH_SET_TIMES
                    | RIGHT_SET_SIZE | RIGHT_SET_TIMES | RIGHT_SYMLINK
                    | RIGHT_REMOVE_DIRECTORY | RIGHT_UNLINK
};

struct wo_descriptor
{
  bool is_open;
  int host;
  uint8_t type;
  uint16_t flags;
  uint64_t rights, inherited_rights;

  /* The WASMOPT_GRANT_* flags of the directory that it was reached from.  */
  int grant;

  /* Whether the host goes on using HOST after the guest has closed it.  */
  bool is_borrowed;

  /* The guest's name for a granted directory, or null.  */
  char *granted_name;

  /* A directory's entries as fd_readdir last found them.  */
  char *listing;
  size_t listing_size;
};

struct wasmopt_wasi
{
  const struct wasmopt_memory *memory;
  char **arguments, **environment;
  struct wo_descriptor *descriptors;
  uint32_t descriptor_count;
};

/* The types that lie in the guest's memory, at any alignment.  */
#define IN_GUEST __attribute__ ((may_alias, aligned (1)))
typedef uint16_t IN_GUEST guest_u16;
typedef uint32_t IN_GUEST guest_u32;
typedef uint64_t IN_GUEST guest_u64;

struct guest_status
{
  guest_u64 device, inode, type, link_count, size, accessed, modified, changed;
};

/* Null unless all of it is in the guest's memory.  */
#define GUEST_ARRAY(type, address, count)                                     \
  ((type *) wasmopt_memory_at (wasi->memory, address,                         \
                               (size_t) (count) * sizeof (type)))
#define GUEST(type, address) GUEST_ARRAY (type, address, 1)

/* Return from the caller with the error of CALL, if it has one.  */
#define TRY(call)                                                             \
  do                                                                          \
    {                                                                         \
      uint32_t tried = (call);                                                \
      if (tried != WASI_SUCCESS)                                              \
        return tried;                                                         \
    }                                                                         \
  while (0)

#define NANOSECONDS 1000000000

static inline struct timespec
wo_to_timespec (uint64_t time)
{
  return (struct timespec){ time / NANOSECONDS, time % NANOSECONDS };
}

/* WASI has no time before 1970.  */
static inline uint64_t
wo_from_timespec (struct timespec time)
{
  return time.tv_sec < 0 ? 0
                         : (uint64_t) time.tv_sec * NANOSECONDS + time.tv_nsec;
}

/* wasi-descriptors.c */

/* WASI's number for the host's ERROR.  */
uint32_t wo_wasi_error (int error);

/* The same for errno if a system call's RESULT is negative, or success.  */
uint32_t wo_wasi_outcome (long result);

/* Find the open descriptor NUMBER, which must have RIGHTS.  The pointer
   lasts until the next wo_wasi_add.  */
uint32_t wo_wasi_find (struct wasmopt_wasi *wasi, uint32_t number,
                       uint64_t rights, struct wo_descriptor **found);

/* Give the guest DESCRIPTOR under the lowest free number, with its type
   filled in and only the rights that suit the type; or else close it.  */
uint32_t wo_wasi_add (struct wasmopt_wasi *wasi,
                      struct wo_descriptor descriptor, guest_u32 *number);

uint8_t wo_wasi_type (mode_t mode);
int wo_wasi_host_flags (uint32_t flags);

/* wasi-files.c */

uint32_t wo_wasi_status (int host, struct guest_status *status);
uint32_t wo_wasi_set_times (int host, uint64_t accessed, uint64_t modified,
                            uint32_t flags);

/* wasi-process.c */

uint32_t wo_wasi_now (uint32_t clock, uint64_t *time);

/* WASI, for a call from a module that has MEMORY.  */
static inline struct wasmopt_wasi *
wo_wasi_with (struct wasmopt_wasi *wasi, const struct wasmopt_memory *memory)
{
  wasi->memory = memory;
  return wasi;
}

/* The calls themselves.  */
#define i uint32_t
#define l uint64_t
#define none _Noreturn void
#define WASI(name, result, ...)                                               \
  result wo_wasi_##name (struct wasmopt_wasi *, ##__VA_ARGS__);
#include "host/wasi/wasi.def"
#undef WASI
#undef none
#undef l
#undef i

#endif
