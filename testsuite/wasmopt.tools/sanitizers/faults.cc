/* As faults.c, for C++.  */

#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

template <typename type> static type
hide (type value)
{
  __asm__ volatile ("" : "+r" (value) : : "memory");
  return value;
}

struct base { int first; };
struct derived : base { int second; };

int
main (int, char **argv)
{
  std::string_view name = argv[1];
  std::vector<int> numbers (3);
  int *first = hide (numbers.data ());
  numbers.reserve (100);

  if (name == "array") delete hide (new int[2]); // array: alloc-dealloc-mismatch
  if (name == "free") free (hide (new int)); // free: alloc-dealloc-mismatch
  if (name == "base") delete hide<base *> (new derived); // base: new-delete-type-mismatch
  if (name == "grown") return *first; // grown: heap-use-after-free
  if (name == "spare") return hide (numbers.data ())[3]; // spare: container-overflow
  if (name == "string") std::string ().append ((char *) first, hide (12)); // string: heap-use-after-free
  return 0;
}
