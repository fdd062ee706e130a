static int calls;

__attribute__ ((constructor)) static void
start (void)
{
  calls = 41;
}

int
count (void)
{
  return ++calls;
}
