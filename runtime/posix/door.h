/* The door: how a module asks our host for what WASI lacks.  The POSIX layer
   and host/wasi/ both include this.

   A request is the call fd_advise (WO_DOOR, address of a struct wo_request,
   operation, 0).  Any other engine has no such descriptor, and says EBADF.
   Our host returns one of WASI's error numbers, or stores the result.

   Modules keep all that is here, so nothing in it may change.  Each structure
   has one layout on wasm32 and on x86-64.  */

#ifndef WASMOPT_RUNTIME_POSIX_DOOR_H
#define WASMOPT_RUNTIME_POSIX_DOOR_H

#include <stdint.h>

#define WO_DOOR 0x7ffffff0

/* In any call of WASI after the greeting: the working directory.  Paths from
   there may be absolute.  */
#define WO_HERE 0x7ffffff1

/* Once a module catches a signal, any call's error number may have this bit,
   which says that the signal waits to be taken.  */
#define WO_SIGNAL_WAITS 0x10000

/* With that bit: the call did nothing, and is to be made again.  */
#define WO_CALL_AGAIN 0x7fff

/* In place of a new setting.  */
#define WO_KEEP 0xffffffff

#define WO_LEAST_NICE 20

/* Node.js must be started in a way of its own if the module is to fork, so
   `wasmopt run` looks for this in the module's data.  */
#define WO_FORK_MARK "wasmopt: may fork"

enum wo_operation
{
#define DOOR(name, ...) WO_ASK_##name,
#include "runtime/posix/door.def"
#undef DOOR
  WO_OPERATION_COUNT
};

#define WO_MOST_ARGUMENTS 5

struct wo_request
{
  uint32_t arguments[WO_MOST_ARGUMENTS], result;
};

enum
{
  WO_IS_HOST = 1 << 0,
  WO_IS_COMMAND = 1 << 1,
  WO_IS_TRUSTED = 1 << 2,

  /* In this engine, one thread's memory.grow takes a while to reach the
     others, whose bulk and atomic instructions trap on the new pages.  */
  WO_SEES_GROWTH_LATE = 1 << 3
};

/* The flags of open, beside WASI's flags of a descriptor in the low bits.  */
enum
{
  WO_OPEN_CREATE = 0x1000,
  WO_OPEN_DIRECTORY = 0x2000,
  WO_OPEN_EXCLUSIVE = 0x4000,
  WO_OPEN_TRUNCATE = 0x8000,
  WO_OPEN_NO_FOLLOW = 0x01000000,
  WO_OPEN_READ = 0x04000000,
  WO_OPEN_WRITE = 0x10000000,
  WO_OPEN_CLOSE_ON_EXEC = 0x20000000
};

/* In place of the nanoseconds of a file's time.  */
enum
{
  WO_TIME_NOW = -1,
  WO_TIME_OMIT = -2
};

struct wo_time
{
  int64_t seconds, nanoseconds;
};

struct wo_file_status
{
  uint64_t device, inode, link_count, special_device, size, blocks;
  uint32_t mode, user, group, block_size;
  struct wo_time accessed, modified, changed;
};

struct wo_file_system
{
  uint64_t blocks, free_blocks, available_blocks;
  uint64_t files, free_files, available_files;
  uint32_t block_size, fragment_size, id, flags, longest_name, unused;
};

enum wo_lock_action
{
  WO_LOCK_TEST,
  WO_LOCK_TRY,
  WO_LOCK_WAIT
};

struct wo_lock
{
  int64_t start, length;
  int32_t type, whence, process, unused;
};

/* The events of a struct pollfd.  */
enum
{
  WO_POLL_READ = 0x1,
  WO_POLL_WRITE = 0x2,
  WO_POLL_URGENT = 0x4,
  WO_POLL_ERROR = 0x1000,
  WO_POLL_HANGUP = 0x2000,
  WO_POLL_INVALID = 0x4000
};

/* A struct termios.  The flags are for input, output, control and lines.  */
struct wo_terminal
{
  uint32_t flags[4];
  uint8_t characters[32];
  uint32_t input_speed, output_speed;
};

enum wo_terminal_action
{
  WO_TERMINAL_DRAIN,
  WO_TERMINAL_FLOW,
  WO_TERMINAL_FLUSH,
  WO_TERMINAL_BREAK,
  WO_TERMINAL_GET_SESSION,
  WO_TERMINAL_GET_GROUP,
  WO_TERMINAL_SET_GROUP,
  WO_TERMINAL_CONTROL,
  WO_TERMINAL_UNLOCK,
  WO_TERMINAL_GET_NUMBER
};

enum wo_identity
{
  WO_ID_PROCESS,
  WO_ID_PARENT,
  WO_ID_PROCESS_GROUP,
  WO_ID_SESSION,
  WO_ID_USER,
  WO_ID_EFFECTIVE_USER,
  WO_ID_GROUP,
  WO_ID_EFFECTIVE_GROUP
};

enum wo_identity_change
{
  WO_SET_PROCESS_GROUP,
  WO_SET_SESSION,
  WO_SET_USER,
  WO_SET_EFFECTIVE_USER,
  WO_SET_BOTH_USERS,
  WO_SET_GROUP,
  WO_SET_EFFECTIVE_GROUP,
  WO_SET_BOTH_GROUPS
};

/* The counts are those of struct rusage, from ru_maxrss on.  */
struct wo_usage
{
  struct wo_time user, system;
  int64_t counts[14];
};

enum wo_disposition
{
  WO_SIGNAL_DEFAULT,
  WO_SIGNAL_IGNORE,
  WO_SIGNAL_CATCH
};

/* A mask is a uint64_t with a bit for each signal, from 1 on.  The host keeps
   SIGSEGV for traps, and its libc keeps 32 and 33.  */
#define WO_SIGNAL_BIT(number) ((uint64_t) 1 << ((number) -1))
#define WO_HOSTS_SIGNALS                                                      \
  (WO_SIGNAL_BIT (11) | WO_SIGNAL_BIT (32) | WO_SIGNAL_BIT (33))

struct wo_signal
{
  int32_t number, code, process, user, status, value;

  /* What was blocked when it came.  */
  uint64_t mask;
};

/* The members are addresses.  Unless SEARCH is null, it lists the directories
   in which to look for a PATH that has no slash.  */
struct wo_execution
{
  uint32_t path, search, arguments, environment;
};

enum wo_spawn_action_kind
{
  WO_SPAWN_CLOSE,
  WO_SPAWN_DUPLICATE,
  WO_SPAWN_OPEN,
  WO_SPAWN_ENTER_PATH,
  WO_SPAWN_ENTER_DESCRIPTOR
};

struct wo_spawn_action
{
  uint32_t kind, descriptor, source, path, flags, mode;
};

enum
{
  WO_SPAWN_RESET_IDS = 0x01,
  WO_SPAWN_SET_GROUP = 0x02,
  WO_SPAWN_SET_DEFAULTS = 0x04,
  WO_SPAWN_SET_MASK = 0x08,
  WO_SPAWN_SET_SESSION = 0x80
};

struct wo_spawn
{
  struct wo_execution execution;
  uint32_t actions, action_count, flags, group;
  uint64_t defaults, mask;
};

#endif
