/* Parts of wasi-libc allocate under these private names, which only its own
   allocator defines.  That would clash with a program's own malloc, so these
   stand in for them.  If the program has none, libc's definitions win.  */

#include <errno.h>
#include <stdlib.h>
#include <string.h>

void *__libc_malloc (size_t size);
void *__libc_calloc (size_t count, size_t size);
void __libc_free (void *memory);

/* Only break.c asks for no bytes, to start libc's allocator and no other.  */
__attribute__ ((weak)) void *
__libc_malloc (size_t size)
{
  return size ? malloc (size) : NULL;
}

__attribute__ ((weak)) void *
__libc_calloc (size_t count, size_t size)
{
  return calloc (count, size);
}

__attribute__ ((weak)) void
__libc_free (void *memory)
{
  free (memory);
}

/* atexit calls this, and not every program that has a malloc defines it.  */
__attribute__ ((weak)) void *
calloc (size_t count, size_t size)
{
  size_t total;
  if (__builtin_mul_overflow (count, size, &total))
    {
      errno = ENOMEM;
      return NULL;
    }
  /* Or GCC would make these two calls one of calloc.  */
  void *volatile memory = malloc (total);
  return memory ? memset (memory, 0, total) : NULL;
}
