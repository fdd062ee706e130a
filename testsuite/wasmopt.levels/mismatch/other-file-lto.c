/* Under -flto, such calls do the same.  */
/* { dg-options "-w -fno-builtin -flto" } */
/* { dg-additional-sources "other-file.part.c" } */

#include "other-file.c"
