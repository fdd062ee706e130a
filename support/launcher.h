/* The launcher of a program linked with -mrunnable: text before the module
   that makes the kernel hand the file to `wasmopt run`.

   It starts with "#!" and ends at the file's first zero byte, which is the
   first byte of the module.  */

#ifndef WASMOPT_TOOLS_LAUNCHER_H
#define WASMOPT_TOOLS_LAUNCHER_H

#include "support/bytes.h"

/* Put a launcher before the module in FILE.  */
void add_launcher (struct wo_bytes *file);

/* Whether this installation's launchers need the shell, which leaves no trace
   of having run one, and PATH is an executable file that has it.  */
bool has_shell_launcher (const char *path);

/* The size of the launcher in FILE; 0 if it has none, or no module follows. */
size_t launcher_size (const struct wo_bytes *file);

/* As read_file, less the launcher if there is one.  */
struct wo_bytes read_without_launcher (const char *path);

#endif
