/* What the compiler and the link step say for --help.  */

#ifndef WASMOPT_TOOLS_HELP_H
#define WASMOPT_TOOLS_HELP_H

extern const char compiler_help[], linker_help[];

/* If OPTION is --target-help, print TEXT and exit.  If it is --help, print
   TEXT and return, so that the tool that we run can add its own.  */
void offer_help (const char *option, const char *text);

#endif
