/* What WebAssembly has an instruction for takes no call and no branch.  */
/* { dg-do compile } */

#include <math.h>
#include <string.h>

/* A size that may be zero needs a test, since the address may then be wild.  */
void move (void *to, void *from, unsigned char n) { memmove (to, from, n + 1); }
void fill (void *to, unsigned char n) { memset (to, 1, n + 1); }
int whole (double x) { return x; }
unsigned long long wide_whole (float x) { return x; }
double root (double x) { return sqrt (floor (x)); }
int leading (unsigned x) { return x ? __builtin_clz (x) : 32; }
unsigned turned (unsigned x, int n) { return x << n | x >> (32 - n); }
int narrow (int x) { return (short) x; }

/* { dg-final { scan-wasm-not {call|if|select} } } */
/* { dg-final { scan-wasm {memory\.copy} } } */
/* { dg-final { scan-wasm {memory\.fill} } } */
/* { dg-final { scan-wasm {i32x4\.trunc_sat_f64x2_s_zero} } } */
/* { dg-final { scan-wasm {i64\.trunc_sat_f32_u} } } */
/* { dg-final { scan-wasm {f64\.floor\s+f64\.sqrt} } } */
/* { dg-final { scan-wasm {i32\.clz\)} } } */
/* { dg-final { scan-wasm {i32\.rotl} } } */
/* { dg-final { scan-wasm {i32\.extend16_s} } } */
