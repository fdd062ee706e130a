/* What the three C++ sources share, and so have comdats of.  */

#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>

struct shape
{
  virtual ~shape () = default;
  virtual int area () const = 0;
};

struct too_large : std::range_error
{
  using range_error::range_error;
};

struct trace
{
  const char *name;
  ~trace () { std::printf ("leaving %s\n", name); }
};

inline int
next_number ()
{
  static int count;
  return ++count;
}

std::unique_ptr<shape> make_square (int side);
void pass_on (void (*function) ());
