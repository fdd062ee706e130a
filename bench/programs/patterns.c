/* build: -DHAVE_CONFIG_H -I$PROGRAMS -I$GCCSRC/include -DREGEX_MALLOC $GCCSRC/libiberty/regex.c */
/* Search generated lines with libiberty's regex, a backtracking interpreter. */
#include "common.h"
#include <sys/types.h>
#include "xregex.h"

static const char *const patterns[] = {
  "[a-f]+[0-9]{2,} ", "(ab|cd|ef)+g", "^([a-z0-9]+ ){3}[a-c]", "([a-h]+)@([a-h]+)\\.(ab|cd)",
  "a.*b.*c.*99$", "[[:digit:]]+\\.[[:digit:]]+",
};
enum { PATTERNS = sizeof patterns / sizeof *patterns };

int main(int argc, char **argv)
{
  regex_t compiled[PATTERNS];
  for (int i = 0; i < PATTERNS; i++)
    if (regcomp(&compiled[i], patterns[i], REG_EXTENDED))
      return 1;
  for (int r = 0; r < 12000 * scale_of(argc, argv); r++) {
    char line[100];
    int length = 20 + rnd() % 70;
    for (int i = 0; i < length; i++)
      line[i] = "aabbccddeeffgh0199   .@"[rnd() % 23];
    line[length] = 0;
    for (int i = 0; i < PATTERNS; i++) {
      regmatch_t match[4];
      if (regexec(&compiled[i], line, 4, match, 0) == 0)
        mix_word(match[0].rm_so * 100 + match[0].rm_eo);
    }
  }
  return report();
}
