/* { dg-do compile } */
/* { dg-options "-O3 -mno-simd128" } */

#include "simd.c"

struct block { char bytes[64]; };
void copy (struct block *to, struct block *from) { *to = *from; }

/* { dg-final { scan-wasm-times {f32\.mul} 4 } } */
/* { dg-final { scan-wasm-not {v128|[if]\d+x\d} } } */
