/* build: -DHAVE_CONFIG_H -I$PROGRAMS -I$GCCSRC/include $GCCSRC/libiberty/md5.c $GCCSRC/libiberty/sha1.c $GCCSRC/libiberty/crc32.c */
/* MD5, SHA-1 and CRC-32 from libiberty, over messages of many lengths. */
#include "common.h"
#include "md5.h"
#include "sha1.h"

unsigned xcrc32(const unsigned char *, int, unsigned);

enum { N = 1 << 16 };
static char text[N];

int main(int argc, char **argv)
{
  uint32_t digest[5];
  for (int i = 0; i < N; i++)
    text[i] = rnd();
  for (int r = 0; r < 16000 * scale_of(argc, argv); r++) {
    size_t length = rnd() % (N >> (1 + r % 8)), start = rnd() % (N / 8) * 4;
    mix(md5_buffer(text + start, length, digest), 16);
    mix(sha1_buffer(text + start, length, digest), 20);
    mix_word(xcrc32((unsigned char *)text + start, length / 4, sum));
  }
  return report();
}
