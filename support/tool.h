/* What all the commands share: errors, files, and where we are installed.  */

#ifndef WASMOPT_TOOLS_SUPPORT_H
#define WASMOPT_TOOLS_SUPPORT_H

#include "support/bytes.h"

/* Print an error under the command's name, and exit with status 1.  */
_Noreturn void fatal (const char *format, ...)
    __attribute__ ((format (printf, 1, 2)));
/* Likewise, but go on.  */
void complain (const char *format, ...)
    __attribute__ ((format (printf, 1, 2)));

/* The path of NAME beside this executable, or in ../lib/wasmopt from it.  */
char *sibling_path (const char *name);
char *home_path (const char *name);

/* The contents of PATH, followed by a zero byte that the size leaves out.  */
struct wo_bytes read_file (const char *path);

/* The same, mapped for as long as the command runs, with no zero after.  */
struct wo_reader map_file (const char *path);

/* Fail if writing OUTPUT would destroy the file OTHER.  */
void refuse_same_file (const char *output, const char *other);

/* As wo_replace_file, but a failure is fatal.  */
void write_file (const char *path, const struct wo_bytes *contents, int mode);

/* Have the next write_file write CONTENTS to PATH first, and take them over.
   A signal or a failure then leaves both files or neither.  */
void write_with_next_file (const char *path, struct wo_bytes contents);

/* The path of a new file that holds SIZE bytes of DATA.  Child processes can
   open it, and it vanishes when they and this one have ended.  */
char *make_memory_file (const void *data, size_t size);

/* Go on in a child, so that no process or temporary file of this command's
   outlasts it.  */
void leave_nothing_behind (void);

/* After that, the path for a new temporary file, which ends in NAME.  */
char *temporary_path (const char *name);

#endif
