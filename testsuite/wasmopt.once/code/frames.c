/* Variables of separate scopes share a place, and a function that calls
   nothing leaves the stack pointer where it is.  */
/* { dg-do compile } */

void use (char *);

void
scopes (void)
{
  { char first[1024]; use (first); }
  { char second[1024]; use (second); }
}

int
leaf (int at)
{
  volatile char bytes[16];
  bytes[at] = 1;
  return bytes[0];
}

/* { dg-final { scan-wasm {i32\.const -?1024\M} } } */
/* { dg-final { scan-wasm-not {2048} } } */
/* { dg-final { scan-wasm-times {global\.get} 2 } } */
/* { dg-final { scan-wasm-times {global\.set} 2 } } */
