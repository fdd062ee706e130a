/* How an engine calls WASI.  */

#ifndef WASMOPT_HOST_WASI_CALLS_H
#define WASMOPT_HOST_WASI_CALLS_H

#include "host/native/wasmopt.h"

enum wo_wasi_call
{
#define WASI(name, ...) WO_WASI_##name,
#include "host/wasi/wasi.def"
#undef WASI
  WO_WASI_CALL_COUNT
};

#define WO_WASI_MOST_ARGUMENTS 9

/* Make CALL for a module that has MEMORY, and return what the module gets.
   proc_exit goes to wo_exit, which the engine defines.  */
uint32_t wo_call_wasi (wasmopt_wasi *wasi, const wasmopt_memory *memory,
                       enum wo_wasi_call call, const uint64_t *arguments);

#define WO_CALL_WASI(wasi, memory, name, ...)                                 \
  wo_call_wasi (wasi, memory, WO_WASI_##name,                                 \
                (const uint64_t[]){ 0, ##__VA_ARGS__ } + 1)

#endif
