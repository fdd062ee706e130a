/* The way in for each call of WASI and each operation of the door, and the way
   out for errors.  */

#include <errno.h>
#include <string.h>

#include "host/wasi/command.h"

_Thread_local const struct wasmopt_memory *wo_guest_memory;

/* The host's errors, in the order of WASI's numbers for them.  */
/* clang-format off */
static const unsigned char errors[] = {
  0, E2BIG, EACCES, EADDRINUSE, EADDRNOTAVAIL, EAFNOSUPPORT, EAGAIN, EALREADY,
  EBADF, EBADMSG, EBUSY, ECANCELED, ECHILD, ECONNABORTED, ECONNREFUSED,
  ECONNRESET, EDEADLK, EDESTADDRREQ, EDOM, EDQUOT, EEXIST, EFAULT, EFBIG,
  EHOSTUNREACH, EIDRM, EILSEQ, EINPROGRESS, EINTR, EINVAL, EIO, EISCONN,
  EISDIR, ELOOP, EMFILE, EMLINK, EMSGSIZE, EMULTIHOP, ENAMETOOLONG, ENETDOWN,
  ENETRESET, ENETUNREACH, ENFILE, ENOBUFS, ENODEV, ENOENT, ENOEXEC, ENOLCK,
  ENOLINK, ENOMEM, ENOMSG, ENOPROTOOPT, ENOSPC, ENOSYS, ENOTCONN, ENOTDIR,
  ENOTEMPTY, ENOTRECOVERABLE, ENOTSOCK, ENOTSUP, ENOTTY, ENXIO, EOVERFLOW,
  EOWNERDEAD, EPERM, EPIPE, EPROTO, EPROTONOSUPPORT, EPROTOTYPE, ERANGE, EROFS,
  ESPIPE, ESRCH, ESTALE, ETIMEDOUT, ETXTBSY, EXDEV
};
/* clang-format on */
_Static_assert(sizeof errors == WASI_ENOTCAPABLE, "one entry for each number");

uint32_t
wo_wasi_error (int error)
{
  if (error == ERESTART)
    return WO_CALL_AGAIN;
  const unsigned char *entry = memchr (errors, error, sizeof errors);
  return entry ? entry - errors : WASI_EIO;
}

uint32_t
wo_wasi_outcome (long result)
{
  return result < 0 ? wo_wasi_error (errno) : WASI_SUCCESS;
}

uint32_t
wo_copy_in (void *to, uint32_t address, size_t size)
{
  const void *from = wo_guest_bytes (address, size);
  if (!from)
    return WASI_EFAULT;
  memcpy (to, from, size);
  return WASI_SUCCESS;
}

uint32_t
wo_copy_out (uint32_t address, const void *from, size_t size)
{
  void *to = wo_guest_bytes (address, size);
  if (!to)
    return WASI_EFAULT;
  memcpy (to, from, size);
  return WASI_SUCCESS;
}

/* SPREAD (list, letters) is ", list[0], list[1]" and so on, once for each.  */
#define SPREAD(list, ...)                                                     \
  TENTH (0, ##__VA_ARGS__, SPREAD_9, SPREAD_8, SPREAD_7, SPREAD_6, SPREAD_5,  \
         SPREAD_4, SPREAD_3, SPREAD_2, SPREAD_1, SPREAD_0)                    \
  (list)
#define TENTH(zeroth, a, b, c, d, e, f, g, h, j, tenth, ...) tenth
#define SPREAD_0(list)
#define SPREAD_1(list) , list[0]
#define SPREAD_2(list) SPREAD_1 (list), list[1]
#define SPREAD_3(list) SPREAD_2 (list), list[2]
#define SPREAD_4(list) SPREAD_3 (list), list[3]
#define SPREAD_5(list) SPREAD_4 (list), list[4]
#define SPREAD_6(list) SPREAD_5 (list), list[5]
#define SPREAD_7(list) SPREAD_6 (list), list[6]
#define SPREAD_8(list) SPREAD_7 (list), list[7]
#define SPREAD_9(list) SPREAD_8 (list), list[8]

enum asker
{
  ANYONE,
  COMMAND,
  TRUSTED
};

static uint32_t
admit (struct wasmopt_wasi *wasi, enum asker needed)
{
  if (needed >= COMMAND && !wasi->command)
    return WASI_ENOSYS;
  return needed == TRUSTED ? wo_need_trust (wasi) : WASI_SUCCESS;
}

static wo_answer
operate (struct wasmopt_wasi *wasi, uint64_t operation,
         const uint32_t *arguments)
{
  switch (operation)
    {
#define DOOR(name, who, ...)                                                  \
  case WO_ASK_##name:                                                         \
    TRY (admit (wasi, who));                                                  \
    return wo_door_##name (wasi SPREAD (arguments, ##__VA_ARGS__));
#include "runtime/posix/door.def"
#undef DOOR
    default:
      return WASI_ENOSYS;
    }
}

static uint32_t
open_door (struct wasmopt_wasi *wasi, uint32_t address, uint64_t operation)
{
  struct wo_request request;
  TRY (wo_copy_in (&request, address, sizeof request));
  wo_answer answer = operate (wasi, operation, request.arguments);
  TRY ((uint32_t) answer);
  request.result = answer >> 32;
  return wo_copy_out (address, &request, sizeof request);
}

static uint32_t
dispatch (struct wasmopt_wasi *wasi, enum wo_wasi_call call,
          const uint64_t *arguments)
{
  switch (call)
    {
#define WASI(name, result, ...)                                               \
  case WO_WASI_##name:                                                        \
    return wo_wasi_##name (wasi SPREAD (arguments, ##__VA_ARGS__));
#include "host/wasi/wasi.def"
#undef WASI
    default:
      return WASI_ENOSYS;
    }
}

static uint32_t
serve (wasmopt_wasi *wasi, enum wo_wasi_call call, const uint64_t *arguments)
{
  bool is_door
      = call == WO_WASI_fd_advise && (uint32_t) arguments[0] == WO_DOOR;
  if (is_door && arguments[2] == WO_ASK_take_signal)
    return open_door (wasi, arguments[1], WO_ASK_take_signal);

  /* Natively its handler would have run before the call.  A guest that wakes
     another thread is in no state to run one first.  */
  if (wo_waiting_signal && call != WO_WASI_proc_exit
      && !(is_door && arguments[2] == WO_ASK_wake))
    return WO_CALL_AGAIN | WO_SIGNAL_WAITS;
  uint32_t error = is_door ? open_door (wasi, arguments[1], arguments[2])
                           : dispatch (wasi, call, arguments);
  return wo_waiting_signal ? error | WO_SIGNAL_WAITS : error;
}

uint32_t
wo_call_wasi (wasmopt_wasi *wasi, const wasmopt_memory *memory,
              enum wo_wasi_call call, const uint64_t *arguments)
{
  wo_guest_memory = memory;
  if (wasi->is_held)
    wo_wait_if_held ();
  uint32_t error = serve (wasi, call, arguments);
  if (wasi->tail_count)
    wo_follow_files (wasi);
  if (wasi->is_held)
    wo_wait_if_held ();
  return error;
}
