/* build: */
/* Cut generated C into tokens with stb_c_lexer, and count names in stb_ds's hash map. */
#include "common.h"
#define STB_C_LEXER_IMPLEMENTATION
#define STB_DS_IMPLEMENTATION
#include "/usr/include/stb/stb_c_lexer.h"
#include "/usr/include/stb/stb_ds.h"

enum { N = 1 << 19 };
static char text[N + 64];

int main(int argc, char **argv)
{
  static const char *const pieces[] = { "if (", ") {\n    ", "}\n", ";\n  ", " = ", " += ", " <= ", "->", ", ",
    "\"a string\\n\"", "'x'", " /* a comment */ ", "// to the end\n", " && ", "return ", " << " };
  char *at = text, store[256];
  while (at < text + N) {
    at = stpcpy(at, pieces[rnd() % 16]);
    if (rnd() % 4)
      for (int i = 0, word = rnd() % 900; i < 3 + word % 9; i++)
        *at++ = 'a' + (word * (i + 7) >> i) % 26;
    else
      for (int i = rnd() % 5; i >= 0; i--)
        *at++ = '1' + rnd() % 9;
  }
  for (int r = 0; r < 70 * scale_of(argc, argv); r++) {
    struct { char *key; int value; } *names = NULL;
    stb_lexer lexer;
    sh_new_arena(names);
    stb_c_lexer_init(&lexer, text, at, store, sizeof store);
    while (stb_c_lexer_get_token(&lexer)) {
      mix_word(lexer.token == CLEX_intlit ? lexer.int_number : lexer.token);
      if (lexer.token == CLEX_id) {
        int seen = shget(names, lexer.string);
        shput(names, lexer.string, seen + 1);
        mix_word(seen);
      }
    }
    shfree(names);
  }
  return report();
}
