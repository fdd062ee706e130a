/* An empty class is no argument, unless it must have an address; and copying
   one writes nothing over what shares its place.  */
#include <cassert>
#include <cstdarg>

#define OPAQUE __attribute__ ((noipa))

struct Empty {};
struct Tracked
{
  static const Tracked *last;
  Tracked () { last = this; }
  Tracked (const Tracked &) { last = this; }
  ~Tracked () {}
};
const Tracked *Tracked::last;
struct OnEmpty : Empty { int value; };
struct Overlap { [[no_unique_address]] Empty empty; char value; };
struct Padded { Padded () {} int word; char byte; };
struct InPadding : Padded { char own; };

OPAQUE Empty pass (int a, Empty e, int b) { assert (a + b == 3); return e; }
OPAQUE bool is_last (Tracked copy) { return &copy == Tracked::last; }
OPAQUE Tracked make () { return Tracked (); }
OPAQUE OnEmpty twice (OnEmpty a) { a.value *= 2; return a; }
OPAQUE void assign (Empty &to) { to = pass (1, to, 2); }
OPAQUE Padded padded () { Padded p; p.word = p.byte = 1; return p; }
OPAQUE decltype (nullptr) null (decltype (nullptr) a, int) { return a; }

OPAQUE int
after_empty (int first, ...)
{
  va_list list;
  va_start (list, first);
  va_arg (list, Empty);
  first += va_arg (list, int);
  va_end (list);
  return first;
}

int
main ()
{
  Tracked made = make ();
  assert (&made == Tracked::last && is_last (made));
  OnEmpty number;
  number.value = 21;
  assign (number);
  assert (twice (number).value == 42);
  Overlap overlap = { {}, 'x' };
  assign (overlap.empty);
  assert (overlap.value == 'x');
  InPadding derived;
  derived.own = 'y';
  static_cast<Padded &> (derived) = padded ();
  assert (derived.own == 'y' && derived.byte == 1);
  assert (after_empty (1, Empty (), 2) == 3 && null (nullptr, 1) == nullptr);
  assert ([] (auto f) { return f (2); }([] (int a) { return a + 1; }) == 3);
}
