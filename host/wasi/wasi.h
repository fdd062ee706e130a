/* What the files that implement WASI preview 1 and the door share.

   Whatever the guest passes is hostile.  Its addresses become pointers only
   through GUEST and GUEST_ARRAY, its descriptors only through wo_wasi_find,
   and its paths only through lookup.c.  A call checks where its results go
   before it does anything, so that EFAULT means that nothing happened.

   Any number of threads may call at once.  One of them may also change the
   guest's memory, so a call reads each length and address there only once.  */

#ifndef WASMOPT_HOST_WASI_WASI_H
#define WASMOPT_HOST_WASI_WASI_H

#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "host/native/runtime.h"
#include "host/wasi/calls.h"
#include "runtime/posix/door.h"

/* Those of WASI's error numbers that do not come from the host's errno.  */
enum
{
  WASI_SUCCESS = 0,
  WASI_EAGAIN = 6,
  WASI_EBADF = 8,
  WASI_EBUSY = 10,
  WASI_EEXIST = 20,
  WASI_EFAULT = 21,
  WASI_EINVAL = 28,
  WASI_EIO = 29,
  WASI_ELOOP = 32,
  WASI_EMFILE = 33,
  WASI_ENAMETOOLONG = 37,
  WASI_ENOENT = 44,
  WASI_ENOMEM = 48,
  WASI_ENOSYS = 52,
  WASI_ENOTDIR = 54,
  WASI_ENOTSUP = 58,
  WASI_EOVERFLOW = 61,
  WASI_EPERM = 63,
  WASI_EROFS = 69,
  WASI_ESPIPE = 70,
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

/* A place in the guest's tree of files, and what is there.  */
struct wo_mount
{
  enum
  {
    MOUNT_DIRECTORY,
    MOUNT_TEMPORARY, /* A private directory, made in REAL on first use.  */
    MOUNT_FILE,
    MOUNT_STREAM, /* The guest's descriptor HOST.  */
    MOUNT_LINK    /* Another name for the guest's path REAL.  */
  } kind;

  /* The guest's path and the host's.  Each is absolute and has no link, and
     the root is the empty string.  */
  char *name, *real;

  atomic_int host;
  bool is_read_only;

  /* Whether another mount lies beneath it, which the kernel would not see.  */
  bool is_shadowed;

  /* Of a temporary one: the host's path for the private directory.  */
  char *made;

  struct wo_mount *next;
};

/* An open file, which any of the guest's numbers may stand for.  */
struct wo_descriptor
{
  /* The numbers, and the calls that are using it.  */
  atomic_uint users;

  /* It is -1 for a directory that is only in the guest's tree.  */
  int host;

  uint8_t type;

  /* As the guest gave them.  Another process may have changed the kernel's. */
  _Atomic uint16_t flags;
  _Atomic uint64_t rights, inherited_rights;

  /* Where it was reached from; null for a stream or a pipe.  */
  struct wo_mount *mount;

  /* The guest's path for it, if that cannot change.  */
  char *place;

  /* How far paths from it may lead.  */
  enum
  {
    REACH_BENEATH,
    REACH_MOUNTS,
    REACH_ANYWHERE
  } reach;

  /* Whether the host goes on using HOST after the guest has closed it.  */
  bool is_borrowed;

  /* Whether it is a standard stream, which blocks unless FLAGS says otherwise,
     even if our parent left it non-blocking.  */
  bool is_stream;

  atomic_bool has_been_locked;

  /* The name under which fd_prestat_dir_name offers it, or null.  */
  char *granted_name;

  /* A directory's entries as fd_readdir last found them, under the lock.  */
  char *listing;
  size_t listing_size;
};

/* Duplicates cost the host no descriptor, so its own limit would not do.  */
#define MOST_ENTRIES (1 << 20)

struct wo_entry
{
  struct wo_descriptor *descriptor;
  bool closes_on_exec;
};

/* The last pages of a mapping, which its file does not reach yet.  They are
   kept ASIDE, and the guest has zeros in their PLACE.  */
struct wo_tail
{
  char *place, *aside;
  size_t size;
};

#define MOST_TAILS 16

struct wasmopt_wasi
{
  /* These do not change once the guest runs.  COMMAND is null unless the
     process is the guest's own.  */
  char **arguments, **environment;
  struct wo_mount *mounts;
  struct wo_command *command;
  bool has_all_files;

  /* Whether its tree has the shape of the host's.  If not, the root also
     stands for the host's working directory, and "/.." for what is above.  */
  bool has_real_paths;

  /* Whether the guest has come through the door, and so expects POSIX's paths
     and errors in place of WASI's capabilities.  */
  atomic_bool has_greeted;

  /* The modes that it leaves out of new files, beside the process's own.  */
  atomic_uint mode_mask;

  /* Whether it has asked for a lock of fcntl.  */
  atomic_bool has_locked;

  /* Whether one thread holds the others (threads.c).  */
  atomic_bool is_held;

  /* No call that may block is made under the lock, which guards the rest.  */
  pthread_mutex_t lock;
  struct wo_entry *entries;
  uint32_t entry_count, entry_limit;
  struct wo_descriptor *here;
  struct wo_tail tails[MOST_TAILS];
  atomic_uint tail_count;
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

/* The memory of the module whose call this thread is serving.  */
extern _Thread_local const struct wasmopt_memory *wo_guest_memory;

static inline void *
wo_guest_bytes (uint32_t address, uint64_t size)
{
  const struct wasmopt_memory *memory = wo_guest_memory;
  uint64_t end = memory ? wo_memory_size (memory) : 0;
  return memory && size <= end && address <= end - size
             ? memory->base + address
             : NULL;
}

/* Null unless all of it is in the guest's memory.  */
#define GUEST_ARRAY(type, address, count)                                     \
  ((type *) wo_guest_bytes (address, (uint64_t) (count) * sizeof (type)))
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

/* calls.c */

/* WASI's number for the host's ERROR.  */
uint32_t wo_wasi_error (int error);

/* The same for errno if a system call's RESULT is negative, or success.  */
uint32_t wo_wasi_outcome (long result);

/* Copy SIZE bytes from or to the guest's ADDRESS.  */
uint32_t wo_copy_in (void *to, uint32_t address, size_t size);
uint32_t wo_copy_out (uint32_t address, const void *from, size_t size);

/* state.c */

/* As wasmopt_wasi_new, but with no streams.  */
wasmopt_wasi *wo_new_wasi (char *const *arguments, char *const *environment);

/* descriptors.c */

/* A descriptor like MODEL with one user, its type filled in and only the
   rights that suit the type; or else null, after closing it.  */
struct wo_descriptor *wo_new_descriptor (struct wo_descriptor model);

/* Stop using *DESCRIPTOR, if it is not null.  The last user closes it.  */
uint32_t wo_release_descriptor (struct wo_descriptor **descriptor);

/* Declare a descriptor that is released on every return.  */
#define HELD(variable)                                                        \
  __attribute__ ((                                                            \
      cleanup (wo_release_descriptor))) struct wo_descriptor *variable        \
      = NULL

/* Find the open descriptor NUMBER, which must have RIGHTS, for a HELD
   variable.  */
uint32_t wo_wasi_find (struct wasmopt_wasi *wasi, uint32_t number,
                       uint64_t rights, struct wo_descriptor **found);

/* These two take over the caller's use of the descriptor in ENTRY.  The first
   gives it the lowest free number from LEAST on, and fails if it is null.  The
   second makes NUMBER stand for it, or for nothing.  */
uint32_t wo_wasi_add (struct wasmopt_wasi *wasi, struct wo_entry entry,
                      uint32_t least, guest_u32 *number);
uint32_t wo_wasi_put (struct wasmopt_wasi *wasi, struct wo_entry entry,
                      uint32_t number);

/* Give the guest the process's descriptor HOST as NUMBER.  */
uint32_t wo_wasi_pass (struct wasmopt_wasi *wasi, uint32_t number, int host,
                       bool is_borrowed);

/* Make DIRECTORY, which this takes over, the working directory.  */
void wo_wasi_move (struct wasmopt_wasi *wasi, struct wo_descriptor *directory);

/* In a child of fork, under the lock: forget the uses that other threads were
   making of the descriptors in the table.  */
void wo_recount_users (struct wasmopt_wasi *wasi);

/* As close, for one of the process's descriptors.  */
int wo_close_host (int host);

uint8_t wo_wasi_type (mode_t mode);
int wo_wasi_host_flags (uint32_t flags);

/* The path by which this process can name its descriptor HOST.  */
struct wo_descriptor_path
{
  char text[sizeof "/proc/thread-self/fd/2147483647"];
};
struct wo_descriptor_path wo_descriptor_path (int host);

/* mounts.c */

/* Add a mount like MODEL, with copies of its paths.  A name that is relative
   starts from the guest's working directory.  Null without memory.  */
struct wo_mount *wo_add_mount (struct wasmopt_wasi *wasi,
                               struct wo_mount model);

/* Mount the host's DIRECTORY as NAME, or if that is null under its real path.
   Null, with errno set, if it cannot be opened.  */
struct wo_mount *wo_mount_directory (struct wasmopt_wasi *wasi,
                                     const char *directory, const char *name,
                                     bool is_read_only);

/* A descriptor for the top of MOUNT; or if that is null, for the PLACE that is
   only in the guest's tree.  */
struct wo_descriptor *wo_open_mount (struct wo_mount *mount,
                                     const char *place);

/* Offer DIRECTORY, which this takes over, among WASI's preopens as NAME.  */
bool wo_offer_directory (struct wasmopt_wasi *wasi,
                         struct wo_descriptor *directory, const char *name);

/* What follows the directory TOP in PATH, from its slash on; or null if PATH
   is neither TOP nor beneath it.  */
const char *wo_path_beneath (const char *path, const char *top);

/* Whether PATH, of LENGTH bytes, is the root or only climbs from it.  */
static inline bool
wo_only_climbs (const char *path, size_t length)
{
  return length == 0
         || (length >= 3 && memcmp (path + length - 3, "/..", 3) == 0);
}

/* The mount that holds PATH, or null; and whether any lies beneath PATH.  */
struct wo_mount *wo_find_mount (const struct wasmopt_wasi *wasi,
                                const char *path);
bool wo_is_above_mount (const struct wasmopt_wasi *wasi, const char *path);

/* Of the system's files, these alone may be written.  */
static inline bool
wo_is_device_mount (const struct wo_mount *mount)
{
  return (mount->kind == MOUNT_FILE || mount->kind == MOUNT_STREAM)
         && wo_path_beneath (mount->name, "/dev");
}

/* Make the directory of a temporary MOUNT, unless it has one.  */
uint32_t wo_make_temporary (struct wasmopt_wasi *wasi, struct wo_mount *mount);

/* The guest's path for DIRECTORY.  */
uint32_t wo_find_place (const struct wo_descriptor *directory,
                        char place[PATH_MAX]);

void wo_free_mounts (struct wasmopt_wasi *wasi);

/* lookup.c */

enum wo_use
{
  USE_LOOK, /* At its status, which a directory above a mount allows.  */
  USE_READ,
  USE_WRITE, /* What a device allows.  */
  USE_CHANGE
};

#define MOST_LINKS 40

struct wo_path
{
  struct wasmopt_wasi *wasi;
  struct wo_descriptor *directory;
  enum wo_use use;

  /* What has been opened for it, or -1, and the mount that holds that.  */
  int opened;
  struct wo_mount *mount;

  /* After wo_open_parent: the arguments for a call such as unlinkat.  */
  int parent;
  const char *name;

  char text[PATH_MAX];
};

void wo_close_path (struct wo_path *path);

/* Declare a path that is closed on every return.  */
#define PATH(variable)                                                        \
  __attribute__ ((cleanup (wo_close_path))) struct wo_path variable;          \
  variable.directory = NULL;                                                  \
  variable.opened = -1

/* In place of a length: the text ends at a zero byte.  */
#define TO_ZERO UINT64_MAX

uint32_t wo_copy_text (uint32_t address, uint64_t length, char text[PATH_MAX]);

/* Start PATH from the guest's DIRECTORY, which must have RIGHTS.  Those also
   say what it will be used for.  */
uint32_t wo_read_path (struct wasmopt_wasi *wasi, uint32_t directory,
                       uint64_t rights, uint32_t address, uint64_t length,
                       struct wo_path *path);

/* As openat, with the host's FLAGS.  */
uint32_t wo_open_path (struct wo_path *path, int flags, mode_t mode);

/* Open the directory that holds the last name of PATH.  A name that a mount
   needs gives the error IF_MOUNTED.  */
uint32_t wo_open_parent (struct wo_path *path, uint32_t if_mounted);

/* A descriptor that takes over what PATH has opened.  */
struct wo_descriptor *wo_keep_opened (struct wo_path *path, uint32_t flags,
                                      uint64_t rights,
                                      uint64_t inherited_rights);

/* named-descriptors.c */

/* Whether the directory HOST is this process's /proc/self/fd.  */
bool wo_lists_descriptors (int host);

/* Whether TEXT could lead through that directory with no link on the way.  */
bool wo_may_name_descriptor (const char *text);

/* If PATH leads to one of the guest's descriptors there, make it name the
   host's, which *NAMED then keeps open.  FOLLOWS is for a last link.  */
uint32_t wo_translate_descriptor (struct wo_path *path, bool follows,
                                  struct wo_descriptor **named);

/* files.c */

uint32_t wo_wasi_status (int host, struct guest_status *status);
uint32_t wo_wasi_set_times (int host, uint64_t accessed, uint64_t modified,
                            uint32_t flags);

/* mappings.c */

/* Give the guest those pages of the tails that their files now reach.  */
void wo_follow_files (struct wasmopt_wasi *wasi);

/* posix-files.c */

/* The host's flags for those of the guest's open.  */
int wo_host_open_flags (uint32_t flags);

/* process.c */

uint32_t wo_wasi_now (uint32_t clock, uint64_t *time);

/* Count the calling thread's processor time from now.  */
void wo_restart_thread_clock (void);

/* identity.c */

struct rusage;
struct wo_usage wo_guest_usage (const struct rusage *usage);

/* signals.c */

/* The signal that this thread has caught for the guest, or 0.  */
extern _Thread_local volatile sig_atomic_t wo_waiting_signal;

/* Make the system call NUMBER, which may block.  If a signal comes for the
   guest, it fails with EINTR; or with ERESTART, if it had not begun.  */
long wo_block (long number, long first, long second, long third, long fourth,
               long fifth);
#define BLOCK(...) BLOCK_WITH_FIVE (__VA_ARGS__, 0, 0, 0, 0, 0)
#define BLOCK_WITH_FIVE(name, a, b, c, d, e, ...)                             \
  wo_block (SYS_##name, (long) (a), (long) (b), (long) (c), (long) (d),       \
            (long) (e))

/* Likewise for a call that takes DELAY, which may be null, and does not count
   it down.  Signals that are not the guest's, such as the profiler's, must not
   make it start over.  */
long wo_block_for (struct timespec *delay, long number, long first,
                   long second, long third, long fourth);

/* Leave the process's signals to the guest's threads from now on.  */
void wo_prepare_signals (const struct wasmopt_wasi *wasi);

/* Remove the private directories also when a signal ends the process.  */
void wo_tidy_on_signals (const struct wasmopt_wasi *wasi);

/* Make MASK this thread's, and return the one before.  */
uint64_t wo_swap_signal_mask (uint64_t mask);

/* Block all signals and get the guest's MASK; or if a signal waits, fail with
   WO_CALL_AGAIN.  */
uint32_t wo_hold_signals (uint64_t *mask);

/* The mask that the guest has given this thread.  */
uint64_t wo_guest_signal_mask (void);

/* Block all signals, and leave any that waits to the other threads.  */
void wo_give_up_signals (void);

/* Undo the catching of signals, and the ignoring of those in DEFAULTS.  */
void wo_restore_signals (uint64_t defaults);

struct wo_signal wo_guest_signal (const siginfo_t *details);

/* What an operation of the door returns: an error number, or an ANSWER.  */
typedef uint64_t wo_answer;
#define ANSWER(result) ((wo_answer) (uint32_t) (result) << 32)

/* The RESULT of a system call as one.  */
static inline wo_answer
wo_answer_with (long result)
{
  return result < 0 ? wo_wasi_outcome (result) : ANSWER (result);
}

/* The calls and the operations themselves.  */
#define i uint32_t
#define l uint64_t
#define WASI(name, result, ...)                                               \
  uint32_t wo_wasi_##name (struct wasmopt_wasi *, ##__VA_ARGS__);
#include "host/wasi/wasi.def"
#undef WASI
#define DOOR(name, who, ...)                                                  \
  wo_answer wo_door_##name (struct wasmopt_wasi *, ##__VA_ARGS__);
#include "runtime/posix/door.def"
#undef DOOR
#undef l
#undef i

#endif
