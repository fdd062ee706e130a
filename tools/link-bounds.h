/* The symbols that mark where parts of memory start and end.  */

#ifndef WASMOPT_TOOLS_LINK_BOUNDS_H
#define WASMOPT_TOOLS_LINK_BOUNDS_H

#include "tools/arguments.h"
#include "tools/link-module.h"

/* Each X for which one of the files INPUTS uses __start_X or __stop_X.  */
struct arguments find_bounded_sections (const struct arguments *inputs);

/* Make the object that defines the heap's bound and those of SECTIONS, and
   return its path.  It must be the linker's first input.  */
const char *make_bounds_object (const struct arguments *sections);

/* Stop with an error unless the linker has put the heap after all data.  */
void check_heap_is_last (const struct module *module);

#endif
