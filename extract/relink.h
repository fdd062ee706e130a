/* Making one file of the WebAssembly that a native file carries.  */

#ifndef WASMOPT_EXTRACT_RELINK_H
#define WASMOPT_EXTRACT_RELINK_H

#include "extract/find-pieces.h"

/* Return the path of a temporary module, archive or object for FILE.  A
   program is linked with the options and libraries in WORDS.  Exit on failure,
   and unless IS_FORCED, if the result may differ from FILE.  */
const char *relink (const struct native_file *file,
                    const struct arguments *words, bool is_forced);

#endif
