void risk (int);

__attribute__ ((noinline)) inline int
count ()
{
  static int calls;
  return ++calls;
}

inline int
attempt (int given)
{
  try
    {
      risk (count ());
    }
  catch (int thrown)
    {
      return thrown + given;
    }
  return 0;
}

__attribute__ ((weak)) int result = attempt (count ());
