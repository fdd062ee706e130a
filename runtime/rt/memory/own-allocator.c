/* What libc needs of a program that has its own malloc.  Parts of wasi-libc
   allocate under these private names, which would bring in malloc.c as a
   second allocator, so the link is offered these first.  If the program has no
   malloc, the definitions in malloc.c win.  */

#include <errno.h>
#include <stdlib.h>
#include <string.h>

void *__libc_malloc (size_t size);
void *__libc_calloc (size_t count, size_t size);
void __libc_free (void *memory);

/* Only break.c asks for no bytes, to start our allocator and no other.  */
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
