/* { dg-do compile } */
/* { dg-require-gcc 15 } */

struct pair { int a, b; };
int sum (int, ...);
int add (struct pair);

int
first (int x)
{
  [[gnu::musttail]] return sum (1, x); /* { dg-error "musttail call with variable arguments" } */
}

int
second (int x)
{
  [[gnu::musttail]] return add ((struct pair) { x, x }); /* { dg-error "musttail call with a structure" } */
}

float widen (__bf16 *brain) { return *brain; } /* { dg-error "bfloat16" } */
