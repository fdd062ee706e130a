/* A binary search is one loop, with no branch on the keys.  */
/* { dg-do compile } */
int find (const int *keys, int high, int key)
{
  int low = 0;
  while (low < high)
    {
      int middle = (low + high) / 2;
      if (keys[middle] < key)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}
/* { dg-final { scan-wasm-times {select} 2 } } */
/* { dg-final { scan-wasm-times {loop} 1 } } */
