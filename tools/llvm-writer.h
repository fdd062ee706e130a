/* Running those of LLVM's utilities that write files.  */

#ifndef WASMOPT_TOOLS_LLVM_WRITER_H
#define WASMOPT_TOOLS_LLVM_WRITER_H

#include "support/arguments.h"

/* As run_command, but if a full disk or a signal stops COMMAND, the files that
   it names are left as they were.  If ONLY_ARCHIVES, it replaces no others. */
bool run_llvm_writer (struct arguments *command, bool only_archives);

#endif
