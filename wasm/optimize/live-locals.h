/* Which locals a decoded body still needs at certain places.  */

#ifndef WASMOPT_WASM_LIVE_LOCALS_H
#define WASMOPT_WASM_LIVE_LOCALS_H

#include "wasm/module/decode.h"

enum wasm_places
{
  WASM_AT_CALLS, /* Once they return or throw.  */
  WASM_AT_LOOPS,
  WASM_AT_BLOCKS /* Each block, loop and end.  */
};

/* For each of the COUNT instructions of the valid CODE, which has LOCAL_COUNT
   locals: if it is one of PLACES, a flag for each local that may be read after
   it; else null.  All is allocated on STORAGE.  */
bool **wo_find_live_locals (const struct wasm_decoded *code, unsigned count,
                            unsigned local_count, enum wasm_places places,
                            struct obstack *storage);

#endif
