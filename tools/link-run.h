/* Running wasm-ld.  */

#ifndef WASMOPT_TOOLS_LINK_RUN_H
#define WASMOPT_TOOLS_LINK_RUN_H

#include "tools/link-module.h"
#include "tools/link-options.h"

/* Link what OPTIONS ask for, or exit after wasm-ld's errors.  What it takes to
   keep the callees of mismatched calls is added to OPTIONS.  */
struct module link_module (struct link_options *options);

#endif
