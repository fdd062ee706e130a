/* An empty asm has its input computed, and hides what it passes on.  */
/* { dg-do compile } */
void keep (unsigned a, unsigned b) { __asm__ volatile ("" : : "r"(a * b)); }
/* { dg-final { scan-wasm-times {i32\.mul} 1 } } */

unsigned hide (unsigned a)
{
  unsigned eight = 8;
  __asm__ ("" : "+r"(eight));
  return a / eight;
}
/* { dg-final { scan-wasm-times {i32\.div_u} 1 } } */
