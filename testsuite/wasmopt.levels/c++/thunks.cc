/* Calls through a second or a virtual base adjust `this`, whatever the method
   takes and gives.  Those with "..." have thunks that the plugin writes.  */
#include <cassert>
#include <cstdarg>

struct Big { int words[5]; };
struct One { double value; };
struct Empty {};
struct Owner
{
  Owner *self = this;
  int value;
  Owner (int value) : value (value) {}
  Owner (const Owner &other) : value (other.value) {}
  ~Owner () { assert (self == this); }
};

struct First { int first = 1; virtual ~First () {} };
struct Face
{
  int face = 2;
  virtual ~Face () {}
  virtual int plain (char, long long, Big, One, Empty) = 0;
  virtual Owner owner (Owner) = 0;
  virtual Big big (Big) = 0;
  virtual long double wide (long double) = 0;
  virtual Face *covariant (bool) = 0;
  virtual int sum (int, ...) = 0;
  virtual void store (int *, ...) = 0;
  virtual Big big_sum (Big, ...) = 0;
  virtual One one_sum (int, ...) = 0;
  virtual Empty empty_sum (int *, ...) = 0;
  virtual Owner owner_sum (int, ...) = 0;
  virtual long double wide_sum (long double, ...) = 0;
};

#define REST(last) ({ va_list list; va_start (list, last); \
  int a = va_arg (list, int); double b = va_arg (list, double); \
  va_end (list); a + (int) b + own; })

#define METHODS(Class) \
  int own = 1000; \
  int plain (char a, long long b, Big c, One d, Empty) override \
  { return own + a + b + c.words[4] + d.value; } \
  Owner owner (Owner a) override { return a.value + own; } \
  Big big (Big a) override { a.words[0] += own; return a; } \
  long double wide (long double a) override { return a + own; } \
  Class *covariant (bool null) override { return null ? nullptr : this; } \
  int sum (int a, ...) override { return a + REST (a); } \
  void store (int *a, ...) override { *a = REST (a); } \
  Big big_sum (Big a, ...) override { a.words[4] += REST (a); return a; } \
  One one_sum (int a, ...) override { return { 0.5 + REST (a) }; } \
  Empty empty_sum (int *a, ...) override { *a = REST (a); return {}; } \
  Owner owner_sum (int a, ...) override { return a + REST (a); } \
  long double wide_sum (long double a, ...) override { return a + REST (a); }

struct Second : First, Face { METHODS (Second) };
struct Shared : First, virtual Face { METHODS (Shared) };

__attribute__ ((noipa)) static void
check (Face *face)
{
  Big big = { { 1, 2, 3, 4, 5 } };
  int stored = 0;
  assert (face->plain (-1, 20, big, { 300 }, {}) == 1324);
  assert (face->owner (7).value == 1007);
  assert (face->big (big).words[0] == 1001 && big.words[0] == 1);
  assert (face->wide (0.25L) == 1000.25L);
  assert (face->covariant (false) == face && !face->covariant (true));
  assert (face->sum (1, 20, 300.0) == 1321);
  face->store (&stored, 20, 300.0);
  assert (stored == 1320);
  assert (face->big_sum (big, 20, 300.0).words[4] == 1325);
  assert (face->one_sum (0, 20, 300.0).value == 1320.5);
  face->empty_sum (&stored, 1, 2.0);
  assert (stored == 1003);
  assert (face->owner_sum (1, 20, 300.0).value == 1321);
  assert (face->wide_sum (0.5L, 20, 300.0) == 1320.5L);
  delete face;
}

int
main ()
{
  check (new Second);
  check (new Shared);
}
