int counter;
void bump (void) { counter++; }

void *
counting_copy (volatile char *to, const char *from, __SIZE_TYPE__ size)
{
  counter += 10;
  while (size--)
    to[size] = from[size];
  return (void *) to;
}
