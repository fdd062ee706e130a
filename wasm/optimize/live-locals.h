/* Which locals a decoded body still needs at its calls or its loops.  */

#ifndef WASMOPT_WASM_LIVE_LOCALS_H
#define WASMOPT_WASM_LIVE_LOCALS_H

#include "wasm/module/decode.h"

/* For each of the COUNT instructions of the valid CODE, which has LOCAL_COUNT
   locals: if it is a call, a flag for each local that may be read after it
   returns or throws; else null.  If AT_LOOPS, the flags are instead for the
   start of each loop.  All is allocated on STORAGE.  */
bool **wo_find_live_locals (const struct wasm_decoded *code, unsigned count,
                            unsigned local_count, bool at_loops,
                            struct obstack *storage);

#endif
