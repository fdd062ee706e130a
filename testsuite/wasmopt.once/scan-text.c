/* The text of -S shows each function's instructions.  */
/* { dg-do compile } */

unsigned
quotient (unsigned a, unsigned b, unsigned c)
{
  return a / b + a / c;
}

/* { dg-final { scan-wasm "quotient" } } */
/* { dg-final { scan-wasm-times {i32\.div_u} 2 } } */
/* { dg-final { scan-wasm-not {i32\.div_s} } } */
