/* The standard types have wasm32's names, sizes and identities.  */
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <type_traits>
#include <typeinfo>

template <typename T>
bool
is_named (const char *name)
{
  return strcmp (typeid (T).name (), name) == 0;
}

int overload (long double) { return 1; }
int overload (__float128) { return 2; }
int promoted (int) { return 1; }
int promoted (long) { return 2; }

static_assert (std::is_same_v<decltype (sizeof 0), unsigned long>);
static_assert (std::is_same_v<decltype (L"a"[0]), const wchar_t &>);
static_assert (sizeof (wchar_t) == 4 && std::is_signed_v<wchar_t>);
static_assert (__STDCPP_DEFAULT_NEW_ALIGNMENT__ == alignof (std::max_align_t));

struct alignas (128) Aligned { ~Aligned () {} };

int
main ()
{
  assert (is_named<long double> ("e") && is_named<__float128> ("g"));
  assert (is_named<size_t> ("m") && is_named<ptrdiff_t> ("l"));
  assert (is_named<wchar_t> ("w") && is_named<int64_t> ("x"));
  assert (is_named<const long double *> ("PKe"));
  assert (overload (1.0L) == 1 && overload ((__float128) 1) == 2);
  assert (promoted (L'a') == 1);
  Aligned *volatile array = new Aligned[3];
  assert ((uintptr_t) array % 128 == 0);
  delete[] array;
}
