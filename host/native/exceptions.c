/* Throwing a module's exceptions, by a forced unwind as abi.h describes.  */

#include "host/native/runtime.h"

#include <string.h>
#include <unwind.h>

/* "WASMOPT", in the way that unwinders name a language.  */
#define EXCEPTION_CLASS 0x5741534d4f505400

/* Without padding, since it is interned byte by byte.  */
struct wasmopt_exception
{
  const struct wasmopt_tag *tag;
  uint64_t count;
  union wasmopt_value payload[];
};

static _Thread_local struct
{
  struct _Unwind_Exception header;
  const struct wasmopt_tag *tag;
  uint32_t count;
} thrown;

/* The unwinder calls this for each frame, before the frame's handler.  */
static _Unwind_Reason_Code
stop_at_host (int version, _Unwind_Action actions,
              _Unwind_Exception_Class exception_class,
              struct _Unwind_Exception *header,
              struct _Unwind_Context *context, void *unused)
{
  (void) version, (void) exception_class, (void) header, (void) unused;
  if ((actions & _UA_END_OF_STACK)
      || wo_is_beyond_entry (_Unwind_GetCFA (context)))
    wasmopt_trap (WASMOPT_UNCAUGHT_EXCEPTION);
  return _URC_NO_REASON;
}

void
wasmopt_throw (const struct wasmopt_tag *tag, uint32_t count)
{
  thrown.tag = tag;
  thrown.count = count;
  thrown.header.exception_class = EXCEPTION_CLASS;
  _Unwind_ForcedUnwind (&thrown.header, stop_at_host, NULL);
  wasmopt_trap (WASMOPT_UNCAUGHT_EXCEPTION);
}

const struct wasmopt_tag *
wasmopt_caught_tag (void)
{
  return thrown.tag;
}

void
wasmopt_throw_on (void)
{
  wasmopt_throw (thrown.tag, thrown.count);
}

struct wasmopt_exception *
wasmopt_caught_exception (void)
{
  size_t size = thrown.count * sizeof (union wasmopt_value);
  struct wasmopt_exception *exception
      = __builtin_alloca (sizeof *exception + size);
  exception->tag = thrown.tag;
  exception->count = thrown.count;
  memcpy (exception->payload, wasmopt_thread.values, size);
  const void *lasting = wo_intern (exception, sizeof *exception + size);
  if (!lasting)
    wasmopt_trap (WASMOPT_NO_MEMORY);
  return (struct wasmopt_exception *) lasting;
}

void
wasmopt_throw_ref (struct wasmopt_exception *exception)
{
  memcpy (wasmopt_thread.values, exception->payload,
          exception->count * sizeof *exception->payload);
  wasmopt_throw (exception->tag, exception->count);
}
