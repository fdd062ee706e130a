/* The zeros after a short initialiser are filled in, not kept as data.  */
/* { dg-do compile } */

void use (char *);

void
buffer (void)
{
  char text[4096] = "start";
  use (text);
}

/* { dg-final { scan-wasm {memory\.fill} } } */
/* { dg-final { scan-wasm-not {@size 4096} } } */
