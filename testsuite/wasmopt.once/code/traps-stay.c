/* A division that may trap is not moved across a call to join its user's tree,
   nor made unconditional for the sake of a select.  */
/* { dg-do compile } */
/* { dg-options "-fno-tree-sink" } */

void effect (void);

int
across (int a, int b)
{
  int quotient = a / b;
  effect ();
  return quotient;
}

unsigned guarded (unsigned a, unsigned b) { return b ? a % b : 7; }

/* { dg-final { scan-wasm {i32\.div_s.*call \$effect} } } */
/* { dg-final { scan-wasm-not {select} } } */
