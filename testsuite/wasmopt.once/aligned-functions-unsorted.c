/* The same when every call fits, and the table is not sorted by type.  */
/* { dg-options "-flto" } */

#define FITTING
#include "../wasmopt.levels/aligned-functions.c"
