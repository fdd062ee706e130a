/* All that libgcov asks of the target's description.  */

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Some versions choose the width of their counters by this.  */
#define LONG_LONG_TYPE_SIZE 64

/* It can lock a file of counts, and make the folders that lead to it.  */
#define TARGET_POSIX_IO

/* It maps its pool so as not to call malloc, which may be counted itself.  Our
   mmap would call that.  libc's sbrk takes only whole pages.  */
static inline void *
map_zeros (size_t size)
{
  const size_t alignment = sizeof (long long), page = 1 << 16;
  char *start = sbrk ((intptr_t) ((size + alignment + page - 1) & -page));
  return start == MAP_FAILED
             ? start
             : memset (start + -(uintptr_t) start % alignment, 0, size);
}
#define mmap(address, size, ...) map_zeros (size)
