/* build: */
/* held out.  Cut JSON into tokens with jsmn, and count its keys in a uthash table. */
#include "common.h"
#define JSMN_PARENT_LINKS
#include "/usr/include/jsmn.h"
#include "/usr/include/uthash.h"

enum { N = 1 << 17 };
static char text[N + 512];
static jsmntok_t tokens[N / 2];

struct key { int count; UT_hash_handle hh; };

static int by_count(const struct key *a, const struct key *b) { return b->count - a->count; }

static void count_keys(size_t size)
{
  struct key *keys = NULL, *key, *next;
  jsmn_parser parser;
  jsmn_init(&parser);
  for (int i = 0, n = jsmn_parse(&parser, text, size, tokens, N / 2); i < n; i++)
    if (tokens[i].type == JSMN_STRING && tokens[i].size) {
      const char *name = text + tokens[i].start;
      unsigned length = tokens[i].end - tokens[i].start;
      HASH_FIND(hh, keys, name, length, key);
      if (!key) {
        key = calloc(1, sizeof *key);
        HASH_ADD_KEYPTR(hh, keys, name, length, key);
      }
      key->count++;
    }
  HASH_SORT(keys, by_count);
  HASH_ITER(hh, keys, key, next) {
    mix_word(key->count + key->hh.keylen);
    HASH_DEL(keys, key);
    free(key);
  }
}

int main(int argc, char **argv)
{
  static const char *const values[] = { "true", "-12.5", "\"some text\\n\"", "[1, 22, 333]", "{\"x\": null}" };
  char *at = stpcpy(text, "[");
  while (at < text + N) {
    *at++ = '{';
    for (int n = 1 + rnd() % 6; n--; at = stpcpy(at, n ? ", " : "},\n")) {
      *at++ = '"';
      for (int i = 0, word = rnd() % 2000; i < 3 + word % 13; i++)
        *at++ = 'a' + (word * (i + 7) >> i) % 26;
      at = stpcpy(stpcpy(at, "\": "), values[rnd() % 5]);
    }
  }
  at = stpcpy(at, "0]");
  for (int r = 0; r < 500 * scale_of(argc, argv); r++)
    count_keys(at - text);
  return report();
}
