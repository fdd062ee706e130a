/* Running those of LLVM's utilities that write files.  */

#ifndef WASMOPT_TOOLS_LLVM_WRITER_H
#define WASMOPT_TOOLS_LLVM_WRITER_H

#include "support/arguments.h"

/* As run_command, for a utility that writes the files that COMMAND names, in
   that order.  If the disk is full, it leaves no part of one.  */
bool run_llvm_writer (struct arguments *command);

#endif
