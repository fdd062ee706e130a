/* A loop's variables each keep one local, with no copies between them, and a
   loop that tests at its end needs no block.  */
/* { dg-do compile } */

unsigned
hash (unsigned count, unsigned total)
{
  do
    total = total * 37 ^ count;
  while (--count);
  return total;
}

/* { dg-final { scan-wasm-not {\(local |local\.get \d+\s+local\.set|block} } } */
/* { dg-final { scan-wasm-times {loop} 1 } } */
/* { dg-final { scan-wasm-times {\mbr(_if)? } 1 } } */
