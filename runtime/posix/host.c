/* The module's side of the door.  */

#include "runtime/posix/host.h"

#include "runtime/posix/wasi-calls.h"

static int32_t
knock (enum wo_operation operation, struct wo_request *request)
{
  return engine_fd_advise (WO_DOOR, (uintptr_t) request, operation, 0);
}

int
__wasmopt_host (void)
{
  static bool has_asked;
  static int kind;
  struct wo_request request = { 0 };
  if (!has_asked && knock (WO_ASK_greet, &request) == 0)
    kind = request.result;
  has_asked = true;
  return kind;
}

int
__wasmopt_ask (enum wo_operation operation, uint32_t first, uint32_t second,
               uint32_t third, uint32_t fourth, uint32_t fifth)
{
  if (!has_host ())
    return fail (ENOSYS);
  struct wo_request request = { { first, second, third, fourth, fifth }, 0 };
  bool restarts = operation != WO_ASK_poll && operation != WO_ASK_await_signal
                  && operation != WO_ASK_sleep_on;
  int32_t error;
  do
    error = knock (operation, &request);
  while (must_call_again (&error, restarts));
  return error ? fail (error) : (int) request.result;
}

int
__wasmopt_reason_for (int file, int reason)
{
  __wasi_fdstat_t status;
  return file < 0 || __wasi_fd_fdstat_get (file, &status) ? EBADF : reason;
}
