/* A module's functions as graphs for this machine, which keep the contract of
   host/native/abi.h.  */

#ifndef WASMOPT_WASM_MACHINE_H
#define WASMOPT_WASM_MACHINE_H

#include "passes/pipeline.h"
#include "wasm/module/module.h"

enum wo_bounds
{
  WO_BOUNDS_GUARD,
  WO_BOUNDS_FIXED,
  WO_BOUNDS_CHECK
};

/* The one symbol that is thread-local, unless the instance is.  */
#define WO_THREAD_SYMBOL "wasmopt_thread"

struct wo_machine
{
  const struct wasm_module *module;
  const char *prefix;
  enum wo_bounds bounds;
  /* Its own functions are local and defined.  The helpers are not, nor is any
     data.  Each function has its signature.  */
  struct wo_module *symbols;
  /* By index; null where imported.  */
  struct wo_symbol **functions;
  /* Whether values are to keep their offsets in the file as locations.  */
  bool keeps_locations;
  /* Whether each thread is to have its own instance.  */
  bool is_thread_local;
};

/* MODULE and PREFIX must outlive it.  */
struct wo_machine *wo_new_machine (const struct wasm_module *module,
                                   const char *prefix, enum wo_bounds bounds);
void wo_free_machine (struct wo_machine *machine);

/* The graph of FUNCTION after the passes of LEVEL, for a compiler that follows
   C's rules: what it must not drop or move is volatile.  *REPORT becomes null,
   or the verifier's report of a broken graph, to free.  */
struct wo_function *wo_machine_function (struct wo_machine *machine,
                                         uint32_t function, unsigned level,
                                         const struct wo_options *options,
                                         char **report);

#endif
