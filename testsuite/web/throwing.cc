/* A C++ library that throws, and through which JavaScript throws.  */

#include <cstdint>
#include <exception>
#include <stdexcept>
#include <string>
#include <vector>

namespace shapes
{
struct box { int width, height; };
enum class side : unsigned char { left, right = 200 };

class stack
{
  std::vector<int> items{ 1, 2 };

public:
  int push (int item) { return items.push_back (item), items.size (); }
};
}

static int alive;
struct counted
{
  counted () { alive++; }
  ~counted () { alive--; }
};

static std::string greeting = "constructed";

int with_cxx_linkage (int n) { return n; }

extern "C"
{
int
parse (const char *text)
{
  volatile char frame[4096];
  counted local;
  frame[0] = *text;
  if (*text == 'i')
    throw 5;
  if (*text == 's')
    throw "plain text";
  if (*text != '7')
    throw std::invalid_argument ("bad value " + std::string (text));
  return (std::intptr_t) frame;
}

int checked (int n) { return n < 0 ? throw std::out_of_range ("negative") : n; }
int unfinished () { return alive + std::uncaught_exceptions () + !!std::current_exception (); }
int pages () { return __builtin_wasm_memory_size (0); }

void
around (void (*action) ())
{
  counted local;
  std::string heap (1000, 'x');
  action ();
}

const char *
catching (void (*action) ())
{
  try { action (); }
  catch (const std::exception &error) { greeting = error.what (); }
  return greeting.c_str ();
}

int area (const shapes::box &box, int &calls) { return calls++, box.width * box.height; }
struct listener { int (*hear) (const listener &); int volume; };
int notify (listener given) { return given.hear (given); }
shapes::side other (shapes::side side) { return shapes::side (200 - int (side)); }
void stack_delete (shapes::stack *stack) { delete stack, alive--; }
__attribute__ ((malloc (stack_delete))) shapes::stack *stack_new () { return alive++, new shapes::stack; }
int stack_push (shapes::stack *stack, int item) { return stack->push (item); }
}
