/* Giving a program's shared libraries the order and the names that the dynamic
   loader does.  */

#ifndef WASMOPT_EXTRACT_LIBRARIES_H
#define WASMOPT_EXTRACT_LIBRARIES_H

#include "extract/evidence.h"

/* Whether the files ONE and OTHER are named alike up to their suffixes.  */
bool is_namesake (const char *one, const char *other);

/* The library among FILES that a file means by NEEDED, or null.  */
struct evidence *find_library (const struct linked_files *files,
                               const char *needed);

/* Put FILES in the order of the loader's search.  The first stays first, and
   those that none needs come last.  */
void order_libraries (struct linked_files *files);

/* The earlier one of FILES whose definition LIBRARY uses in place of its own
   NAME, or null.  */
struct evidence *find_interposer (const struct linked_files *files,
                                  const struct evidence *library,
                                  const struct name *name);

/* A version script with the definitions that LIBRARY keeps to itself.  */
struct wo_bytes list_private_names (const struct linked_files *files,
                                    const struct evidence *library);

#endif
