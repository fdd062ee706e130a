/* GCC folds the low bit of a function's address to zero, so the address that
   the program sees as it runs must be even too.  */

static int one (void) { return 1; }
static int two (void) { return 2; }
static int three (void) { return 3; }

static int (*volatile functions[]) (void) = { one, two, three };

int
main (void)
{
  for (int i = 0; i < 3; i++)
    {
      unsigned long tagged = (unsigned long) functions[i] | 1;
      if (((int (*) (void)) (tagged - 1)) () != i + 1)
        return 1;
    }
  return ((long) one & 1) != ((long) functions[0] & 1);
}
