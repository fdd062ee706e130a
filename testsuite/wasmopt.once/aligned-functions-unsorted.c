/* The same when every call fits, and the table keeps wasm-ld's order.  */
/* { dg-options "-flto" } */

#define FITTING
#include "../wasmopt.levels/aligned-functions.c"
