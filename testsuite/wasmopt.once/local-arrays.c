/* A local table is not filled at each call, and an array's place in the frame
   is the offset of an access.  */
/* { dg-do compile } */
void fill (int *, int *);

int
days (int month)
{
  int lengths[] = { 31, 28, 31, 30, 31, 30 };
  return lengths[month];
}

int
both (int i)
{
  int a[16], b[16];
  fill (a, b);
  return a[i] + b[i];
}
/* { dg-final { scan-wasm-not {\.store} } } */
/* { dg-final { scan-wasm {i32\.load offset=64} } } */
