/* The subcommands of wasmopt.  Each lives in command-NAME.c, is given the
   arguments from its own name on, and returns the exit status.  */

#ifndef WASMOPT_TOOLS_COMMANDS_H
#define WASMOPT_TOOLS_COMMANDS_H

int command_extract (char **argv);
int command_native (char **argv);
int command_opt (char **argv);
int command_run (char **argv);
int command_verify (char **argv);

#endif
