/* The subcommands of wasmopt.  Each lives in command-NAME.c, is given the
   arguments from its own name on, and returns the exit status.  */

#ifndef WASMOPT_TOOLS_COMMANDS_H
#define WASMOPT_TOOLS_COMMANDS_H

int command_extract (int argc, char **argv);
int command_native (int argc, char **argv);
int command_opt (int argc, char **argv);
int command_run (int argc, char **argv);
int command_verify (int argc, char **argv);

#endif
