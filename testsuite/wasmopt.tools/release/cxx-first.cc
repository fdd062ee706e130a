#include "cxx-shapes.h"

struct square : shape
{
  int side;
  explicit square (int side) : side (side) {}
  int area () const override { return side * side; }
};

static const std::string complaint = "a side that is too long: ";

std::unique_ptr<shape>
make_square (int side)
{
  trace here{ "make_square" };
  next_number ();
  if (side > 100)
    throw too_large (complaint + std::to_string (side));
  return std::make_unique<square> (side);
}
