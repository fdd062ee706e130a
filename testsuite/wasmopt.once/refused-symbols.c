/* What only an assembler would otherwise find.  */
/* { dg-do compile } */

int one asm ("variable") = 1; /* { dg-error "defined twice" } */
int two asm ("variable") = 2;

int first (void) asm ("function"), second (void) asm ("function");
int first (void) { return 1; } /* { dg-error "defined twice" } */
int second (void) { return 2; }

__attribute__ ((aligned (1 << 17))) void far (void) {} /* { dg-error "aligned" } */
