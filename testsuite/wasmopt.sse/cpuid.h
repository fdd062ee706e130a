/* For GCC's tests of SSE, which do nothing unless the processor has it.  */

#define bit_MMX 1
#define bit_SSE 1
#define bit_SSE2 1
#define bit_SSE3 1
#define bit_SSSE3 1
#define bit_SSE4_1 1
#define bit_SSE4_2 1
#define bit_POPCNT 1

#define __get_cpuid(leaf, a, b, c, d) (*(a) = *(b) = *(c) = *(d) = 1)
