/* wasi-libc's <stdint.h> gives these limits the wrong types, and takes wint_t
   to be unsigned.  */

#ifndef __WASMOPT_STDINT_H
#define __WASMOPT_STDINT_H

#include_next <stdint.h>

#undef INTPTR_MIN
#undef INTPTR_MAX
#undef UINTPTR_MAX
#undef PTRDIFF_MIN
#undef PTRDIFF_MAX
#undef SIZE_MAX
#undef SIG_ATOMIC_MIN
#undef SIG_ATOMIC_MAX
#undef WINT_MIN
#undef WINT_MAX

#define INTPTR_MIN (-__INTPTR_MAX__ - 1)
#define INTPTR_MAX __INTPTR_MAX__
#define UINTPTR_MAX __UINTPTR_MAX__
#define PTRDIFF_MIN (-__PTRDIFF_MAX__ - 1)
#define PTRDIFF_MAX __PTRDIFF_MAX__
#define SIZE_MAX __SIZE_MAX__
#define SIG_ATOMIC_MIN (-__LONG_MAX__ - 1)
#define SIG_ATOMIC_MAX __LONG_MAX__
#define WINT_MIN (-__WINT_MAX__ - 1)
#define WINT_MAX __WINT_MAX__

#endif
