/* Vector types become SIMD128, in as many pieces as they need.  */
/* { dg-do compile } */

typedef float four __attribute__ ((vector_size (16)));
typedef short sixteen __attribute__ ((vector_size (32)));
typedef int mask __attribute__ ((vector_size (16)));

four product (four a, four b) { return a * b; }
four reversed (four a) { return __builtin_shuffle (a, (mask){ 3, 2, 1, 0 }); }
void add (sixteen *a, sixteen *b) { *a += *b; }

void
scale (int *restrict to, const int *from)
{
  for (int i = 0; i < 1024; i++)
    to[i] = from[i] >> 3;
}

/* { dg-final { scan-wasm-times {f32x4\.mul} 1 } } */
/* { dg-final { scan-wasm-times {i8x16\.shuffle} 1 } } */
/* { dg-final { scan-wasm-times {i16x8\.add} 2 } } */
/* { dg-final { scan-wasm {i32x4\.shr_s} } } */
/* { dg-final { scan-wasm-not {_lane} } } */
