/* { dg-options "-fwrapv -mno-simd128" } */

#include "vectors.c"
