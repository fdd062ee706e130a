/* Reading a file of graph text for a command.  */

#ifndef WASMOPT_TOOLS_GRAPH_FILE_H
#define WASMOPT_TOOLS_GRAPH_FILE_H

#include "graph/text.h"

/* Read PATH into UNIT, which is to be freed either way, and verify it.  Print
   what is wrong, and return whether nothing was.  */
bool read_graph_file (const char *path, struct wo_unit *unit);

/* Print the verifier's REPORT on PATH, and free it.  Return whether it is
   null.  */
bool accept_report (const char *path, char *report);

#endif
