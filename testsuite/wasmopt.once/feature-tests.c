/* __has_builtin and __has_attribute promise only what compiles.  */
/* { dg-options "-std=gnu2x" } */

#include "check.h"

#define NAME target
#define JOIN(a, b) a##b
#define HAS(name) __has_builtin (name)

#if __has_builtin (__builtin_ia32_pause) || HAS (__builtin_cpu_supports)      \
    || __has_builtin (JOIN (__builtin_, apply)) || HAS (__builtin_apply_args) \
    || HAS (__builtin_return) || HAS (__builtin_eh_return)                    \
    || HAS (__builtin_thread_pointer) || HAS (__builtin_infd32)               \
    || HAS (__builtin_signbitd64) || HAS (__builtin_ms_va_start)
#error a builtin that is refused
#endif
#if __has_attribute (NAME) || __has_attribute (__target_clones__)             \
    || __has_attribute (ifunc) || __has_attribute (symver)                    \
    || __has_attribute (naked) || __has_attribute (ms_abi)                    \
    || __has_attribute (ms_struct) || __has_attribute (interrupt)             \
    || __has_c_attribute (gnu::target) || __has_cpp_attribute (gnu::naked)
#error an attribute that is refused
#endif
#if !HAS (__builtin_expect) || !HAS (__builtin_offsetof) || !HAS (cbrt)       \
    || !__has_attribute (JOIN (al, igned)) || !__has_attribute (import_name)  \
    || !__has_c_attribute (gnu::weak) || __has_c_attribute (nodiscard) < 2020 \
    || !HAS (__builtin_wasm_memory_size) || !HAS (__builtin_wasm_memory_grow)
#error something that works
#endif

int
main (void)
{
  CHECK (__has_attribute (used) + __has_attribute (naked) == 1);
  unsigned long pages = __builtin_wasm_memory_size (0);
  CHECK (__builtin_wasm_memory_grow (0, 2) == pages);
  CHECK (__builtin_wasm_memory_size (0) == pages + 2);
}
