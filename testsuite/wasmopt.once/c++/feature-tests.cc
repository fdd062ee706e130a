// The tests for features, and aligned functions, in C++.

#include <cstdint>

#include "check.h"

#if __has_cpp_attribute (gnu::target) || __has_attribute (ifunc)              \
    || __has_builtin (__builtin_ia32_pause)
#error something that is refused
#endif
#if __has_cpp_attribute (noreturn) != 200809 || !__has_builtin (__is_enum)    \
    || !__has_cpp_attribute (gnu::cold)                                       \
    || !__has_builtin (__builtin_wasm_memory_size)
#error something that works
#endif

template <int n> [[gnu::aligned (64)]] int number () { return n; }

int
main ()
{
  CHECK (__builtin_wasm_memory_size (0) > 0);
  int (*volatile one) () = number<1>, (*volatile two) () = number<2>;
  CHECK (std::uintptr_t (one) % 64 == 0 && std::uintptr_t (two) % 64 == 0);
}
