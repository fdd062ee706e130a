/* Reading a module or a file of graph text for a command.  */

#ifndef WASMOPT_TOOLS_GRAPH_FILE_H
#define WASMOPT_TOOLS_GRAPH_FILE_H

#include "graph/text.h"
#include "wasm/module/module.h"

/* Stop with an error if the file PATH is larger than a module may be.  */
void check_file_size (const char *path);

/* Whether the file PATH, which holds CONTENTS, is meant as a module.  */
bool is_module_file (const char *path, const struct wo_bytes *contents);

/* Decode and validate CONTENTS, which must outlive the module.  Print a fault
   under PATH, and then return null.  */
struct wasm_module *read_module_file (const char *path,
                                      const struct wo_bytes *contents);

/* Parse and verify CONTENTS into UNIT, which is then the caller's to free.
   Print each fault under PATH, and return whether there was none.  */
bool read_graph_file (const char *path, const struct wo_bytes *contents,
                      struct wo_unit *unit);

/* Print and free REPORT, each line under PATH.  True if it is null.  */
bool accept_report (const char *path, char *report);

#endif
