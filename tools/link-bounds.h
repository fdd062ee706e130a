/* The symbols that mark where parts of memory start and end.  */

#ifndef WASMOPT_TOOLS_LINK_BOUNDS_H
#define WASMOPT_TOOLS_LINK_BOUNDS_H

#include "support/arguments.h"
#include "tools/link-commons.h"
#include "tools/link-module.h"

/* What the inputs use, beyond the bounds that every link gets.  */
struct used_bounds
{
  /* Each X that has a __start_X or a __stop_X.  */
  struct arguments sections;

  /* The globals that position-independent code adds to its addresses.  */
  struct base_global
  {
    const char *name;
    int value;
    bool is_used, is_mutable;
  } bases[2];

  /* The common symbols that need one definition to suit all.  */
  struct commons commons;
};

/* Search the objects and archives whose paths are INPUTS.  */
struct used_bounds find_used_bounds (const struct arguments *inputs);

/* Make the object that defines the bounds, and return its path.  It must be
   the linker's first input.  */
const char *make_bounds_object (const struct used_bounds *used);

/* Stop with an error unless the linker has put the heap after all data.  */
void check_heap_is_last (const struct module *module);

#endif
