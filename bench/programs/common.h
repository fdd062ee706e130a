/* What the drivers share: random input, a checksum, and the scale argument. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A profile is trained with another. */
#ifndef SEED
#define SEED 1
#endif

static uint32_t seed = SEED, sum = 2166136261u;
static inline uint32_t rnd(void) { return (seed = seed * 1664525u + 1013904223u) >> 8; }
static inline void mix_word(uint32_t word) { sum = (sum ^ word) * 16777619u; }
static inline void mix(const void *bytes, size_t n)
{
  for (const unsigned char *p = (const unsigned char *)bytes; n--;)
    mix_word(*p++);
}
static inline int scale_of(int argc, char **argv) { return argc > 1 ? atoi(argv[1]) : 1; }
static inline int report(void) { printf("%08x\n", (unsigned)sum); return 0; }
