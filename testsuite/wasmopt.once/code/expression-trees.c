/* Values travel on the operand stack, one that is used twice is teed, and a
   function without variables in memory has no frame.  */
/* { dg-do compile } */

int tree (int a, int b, int c) { return (a + b) * (c ^ 5); }
int twice (int a, int b) { return a * b ^ a * b >> 3; }
int pick (int condition, int a, int b) { return condition ? a : b; }

/* { dg-final { scan-wasm-not {local\.set|\(local |__stack_pointer|block|if} } } */
/* { dg-final { scan-wasm-times {local\.tee} 1 } } */
/* { dg-final { scan-wasm-times {select} 1 } } */
