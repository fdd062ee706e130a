#include <cstdio>
#include <typeinfo>

struct Noisy
{
  const char *name;
  Noisy (const char *name) : name (name) { printf ("+%s\n", name); }
  ~Noisy () { printf ("-%s\n", name); }
};

template <typename T> struct Holder { static Noisy noisy; };
template <typename T> Noisy Holder<T>::noisy ("member");

inline int
count ()
{
  static Noisy once ("local");
  static int calls;
  return ++calls;
}

struct Shape { virtual int sides () const = 0; virtual ~Shape () {} };
struct Square : Shape { int sides () const override { return 4; } };

int count_there ();
void throw_there ();
