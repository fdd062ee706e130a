/* Reading a command's arguments by a table of its options.  */

#include "tools/options.h"

#include <stdio.h>

#include "support/arguments.h"
#include "support/containers.h"
#include "support/tool.h"

struct option_reader
open_options (char **argv, const char *usage, const struct known_option *table)
{
  return (struct option_reader){
    .command = argv[0], .usage = usage, .table = table, .next = argv + 1
  };
}

const struct known_option *
find_option (const struct known_option *table, const char *word)
{
  for (; table->spelling; table++)
    if (matches (word, table->spelling))
      return table;
  return NULL;
}

int
read_option (struct option_reader *reader)
{
  if (!*reader->next)
    return OPTIONS_END;
  const char *word = reader->word = reader->value = *reader->next++;
  if (*word != '-')
    return OPTION_OPERAND;

  const struct known_option *option = find_option (reader->table, word);
  if (!option && matches (word, "--help"))
    exit (fputs (reader->usage, stdout) < 0);
  if (!option)
    fatal ("there is no option '%s'; try 'wasmopt %s --help'", word,
           reader->command);

  size_t length = strcspn (option->spelling, "*");
  if (option->spelling[length] && strlen (word) == 2 && word[1] != '-')
    {
      if (!*reader->next)
        fatal ("'%s' needs a value", word);
      reader->value = *reader->next++;
      reader->word = concat (word, reader->value, NULL);
    }
  else
    reader->value = word + length;
  return option->key;
}
