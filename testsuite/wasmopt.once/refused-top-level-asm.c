/* GCC keeps no location for a top-level asm, and clears it early.  */
/* { dg-do compile } */

asm ("");
int before;
asm (".globl somewhere"); /* { dg-error "top-level assembly" } */
int after;
asm (".text"); /* { dg-error "top-level assembly" } */
