/* { dg-do compile } */
/* { dg-require-gcc 15 } */

int next (int);

int
first (int x)
{
  [[gnu::musttail]] return next (x); /* { dg-error "musttail" } */
}

float widen (__bf16 *brain) { return *brain; } /* { dg-error "bfloat16" } */
