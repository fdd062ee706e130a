/* { dg-options "-fno-strict-aliasing -mno-simd128" } */

#include "vector-conversions.c"
