/* Matching command-line arguments, and building and running commands.  */

#ifndef WASMOPT_TOOLS_ARGUMENTS_H
#define WASMOPT_TOOLS_ARGUMENTS_H

#include <stdbool.h>
#include <stddef.h>

/* Whether ARGUMENT is one of PATTERNS, which are separated by spaces.  One
   that ends in a star matches whatever starts with the rest of it.  */
bool matches (const char *argument, const char *patterns);

/* What follows PREFIX in ARGUMENT, or null if it does not start so.  */
const char *after_prefix (const char *argument, const char *prefix);

/* A list of strings that it does not own.  All zeros is an empty one.  */
struct arguments
{
  const char **items;
  size_t count;
  unsigned capacity;
};

void add_argument (struct arguments *list, const char *argument);
void add_arguments (struct arguments *list, const struct arguments *more);
bool has_argument (const struct arguments *list, const char *argument);
/* The last item that matches PATTERNS, or null.  */
const char *last_matching (const struct arguments *list, const char *patterns);
/* Add the files in FOLDER that match PATTERN, which may have braces.  */
void add_matching_files (struct arguments *list, const char *folder,
                         const char *pattern);

/* Make a long COMMAND short enough for the kernel, by moving its arguments
   to a response file.  */
void shorten_command (struct arguments *command);

/* Become COMMAND, whose first item is the path of a program.  */
void become_command (const struct arguments *command)
    __attribute__ ((noreturn));

/* Run COMMAND, and return whether it succeeded.  Neither its processes nor
   its files in TMPDIR outlive this one.  */
bool run_command (const struct arguments *command);
/* What COMMAND prints, to free.  It must succeed.  */
char *output_of_command (const struct arguments *command);

#endif
