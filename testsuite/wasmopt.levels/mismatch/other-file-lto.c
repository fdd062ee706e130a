/* Under -flto, such calls do the same.  */
/* { dg-options "-w -std=gnu17 -Wno-implicit-function-declaration -fno-builtin -flto" } */
/* { dg-additional-sources "other-file.part.c" } */

#include "other-file.c"
