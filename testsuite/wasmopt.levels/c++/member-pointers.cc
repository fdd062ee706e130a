/* The low bit of a pointer to a member function marks a virtual one, so that
   of every plain function must be clear.  Static tables hold them too.  */
#include <cassert>

struct Pad { long long pad = 0; virtual ~Pad () {} };
struct Base
{
  int field = 10, other = 20;
  int one () { return field + 1; }
  int two () { return field + 2; }
  int three () { return field + 3; }
  virtual int four () { return -1; }
};
struct Derived : Pad, Base { int four () override { return field + 4; } };

typedef int (Derived::*Method) ();
Method methods[] = { &Base::one, &Base::two, &Base::three, &Base::four, 0 };
int Derived::*fields[] = { &Base::field, &Base::other, nullptr };
struct Row { char tag; int Base::*field; int (Base::*method) (); };
constexpr Row rows[] = { { 'a', &Base::other, &Base::four }, { 'b', 0, 0 } };
int Base::*zeroed[3];

__attribute__ ((noipa)) static int
call (Derived &object, Method method)
{
  return (object.*method) ();
}

int
main ()
{
  Derived object;
  for (volatile int i = 0; i < 4; i = i + 1)
    assert (call (object, methods[i]) == 11 + i);
  assert (!methods[4] && methods[0] != methods[1]);
  assert (methods[3] == &Base::four);
  assert (object.*fields[0] == 10 && object.*fields[1] == 20 && !fields[2]);
  const Row *volatile row = rows;
  assert (object.*row->field == 20 && (object.*row->method) () == 14);
  assert (!row[1].field && !row[1].method && !zeroed[2]);
}
