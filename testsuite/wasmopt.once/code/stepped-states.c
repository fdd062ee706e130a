/* A pointer that each state steps on stays in one local, with no copy on the
   edges between the states.  */
/* { dg-do compile } */
unsigned
scan (const unsigned char *p, unsigned sum)
{
  unsigned c;
word:
  c = *p++;
  sum = sum * 33 + c;
  if (c == 0)
    return sum;
  if (c > 40)
    goto other;
number:
  c = *p++;
  sum = sum * 35 + c;
  if (c > 90)
    goto word;
other:
  c = *p++;
  sum = sum * 37 + c;
  if (c > 50)
    goto number;
  goto word;
}
/* { dg-final { scan-wasm-not {local\.get \d+\s+local\.set} } } */
