/* Recognising what gcc links into a program from the host's own libraries.  */

#ifndef WASMOPT_EXTRACT_HOST_LIBRARIES_H
#define WASMOPT_EXTRACT_HOST_LIBRARIES_H

#include "extract/elf-file.h"

/* Whether those for FILE's machine have a global symbol, a source or a member
   that is called NAME.  */
bool is_host_name (const struct elf_file *file, const char *name);

/* Whether FILE's SYMBOL is a copy of one of theirs.  If its name is null, it
   can only be a helper such as atexit or __divti3, which is known by its code.
 */
bool is_from_host_library (const struct elf_file *file,
                           const struct elf_symbol *symbol);

#endif
