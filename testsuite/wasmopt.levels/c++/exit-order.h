#include <cstdio>
#include <cstdlib>

struct Noisy
{
  const char *name;
  ~Noisy () { puts (name); }
};
