/* Each way in which an empty asm can be shown a buffer keeps its wipe.  */
#include "check.h"

#define WIPER(name, ...)                                                      \
  APART static int name (int pick)                                            \
  {                                                                           \
    unsigned char key[64];                                                    \
    unsigned char *at = key;                                                  \
    for (int i = 0; i < OPAQUE (64); i++)                                     \
      key[i] = 0xa5;                                                          \
    int result = key[pick];                                                   \
    memset (key, 0, sizeof key);                                              \
    __asm__ volatile (__VA_ARGS__);                                           \
    return result + !at;                                                      \
  }

WIPER (by_register, "" : : "r"(key) : "memory")
WIPER (by_integer, "" : : "g"((uintptr_t) key) : "memory")
WIPER (by_memory, "" : : "m"(key))
WIPER (by_update, "" : "+m"(key))
WIPER (by_tie, "" : "+r"(at) : : "memory")

APART static int
residue (void)
{
  volatile unsigned char old[256];
  int count = 0;
  for (int i = 0; i < 256; i++)
    count += old[i] == 0xa5;
  return count;
}

int
main (void)
{
  int (*wipers[]) (int)
      = { by_register, by_integer, by_memory, by_update, by_tie };
  for (unsigned i = 0; i < COUNT (wipers); i++)
    {
      CHECK (wipers[i](5) == 0xa5);
      CHECK_CASE (residue () < 16, "wiper %u", i);
    }
}
