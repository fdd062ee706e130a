/* C++'s operators new and delete, which must pair up.  The linker uses these
   unless the program replaces any of them.  */

#include "runtime/sanitizers/address/address.h"

#define ALIGNMENT _Alignof(max_align_t)

static void *
or_die (const char *entry, enum family family, size_t size, size_t alignment)
{
  void *memory = allocate (entry, family, size, alignment);
  if (!memory)
    report_fault ((struct fault){ "out-of-memory", entry, .is_fatal = true },
                  ": cannot allocate %zu bytes", size);
  return memory;
}

#define NEW(symbol, name, family, allocator, alignment, ...)                  \
  void *CHECKED (symbol) (size_t size, ##__VA_ARGS__)                         \
  {                                                                           \
    return allocator ("operator new" name, family, size, alignment);          \
  }

#define DELETE(symbol, name, family, size, ...)                               \
  void CHECKED (symbol) (void *memory, ##__VA_ARGS__)                         \
  {                                                                           \
    release ("operator delete" name, family, memory, size);                   \
  }

#define UNUSED __attribute__ ((unused))
#define NOTHROW UNUSED const void *nothrow
#define ALIGNED UNUSED size_t alignment

/* All the forms, by the starts of their mangled names.  */
#define OPERATORS(new, delete, name, family)                                  \
  NEW (new, name, family, or_die, ALIGNMENT)                                  \
  NEW (new##RKSt9nothrow_t, name, family, allocate, ALIGNMENT, NOTHROW)       \
  NEW (new##St11align_val_t, name, family, or_die, alignment, ALIGNED)        \
  NEW (new##St11align_val_tRKSt9nothrow_t, name, family, allocate, alignment, \
       ALIGNED, NOTHROW)                                                      \
  DELETE (delete, name, family, SIZE_MAX)                                     \
  DELETE (delete##RKSt9nothrow_t, name, family, SIZE_MAX, NOTHROW)            \
  DELETE (delete##St11align_val_t, name, family, SIZE_MAX, ALIGNED)           \
  DELETE (delete##St11align_val_tRKSt9nothrow_t, name, family, SIZE_MAX,      \
          ALIGNED, NOTHROW)                                                   \
  DELETE (delete##m, name, family, size, size_t size)                         \
  DELETE (delete##mSt11align_val_t, name, family, size, size_t size, ALIGNED)

OPERATORS (_Znwm, _ZdlPv, "", FAMILY_NEW)
OPERATORS (_Znam, _ZdaPv, "[]", FAMILY_NEW_ARRAY)
