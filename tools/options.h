/* Reading a command's arguments by a table of its options.  getopt_long
   cannot, as many are spelled GCC's way: -static, -march=CPU, -Wl,OPTION.  */

#ifndef WASMOPT_TOOLS_OPTIONS_H
#define WASMOPT_TOOLS_OPTIONS_H

/* A row of the table, which ends with one of zeros.  The first that matches
   counts.  In a SPELLING that ends in a star, the star stands for the value.
   After a single letter, as in "-o*", that may be the next word instead.  */
struct known_option
{
  const char *spelling;
  int key;
};

enum
{
  OPTIONS_END,
  OPTION_OPERAND, /* A word that does not start with a dash.  */
  FIRST_OPTION_KEY
};

struct option_reader
{
  const char *command, *usage;
  const struct known_option *table;
  char **next;
  /* What was read last, as one word, and the value in it.  */
  const char *word, *value;
};

/* ARGV starts with the subcommand's name.  Unless TABLE has a row for --help,
   that prints USAGE and exits.  */
struct option_reader open_options (char **argv, const char *usage,
                                   const struct known_option *table);

/* Step over one option or operand, and return its key.  An unknown option is
   fatal.  */
int read_option (struct option_reader *reader);

/* The row of TABLE for WORD, or null.  */
const struct known_option *find_option (const struct known_option *table,
                                        const char *word);

#endif
