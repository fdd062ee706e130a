/* What the programs of links.py print with.  Natively this is also all their
   start-up code, since a link without libc takes a tenth of the time.  */

#include <stddef.h>

void say (const char *text, unsigned number);

#ifdef __wasi__

#include <unistd.h>

static void
put (const char *text, size_t size)
{
  write (STDOUT_FILENO, text, size);
}

#else

#include <sys/syscall.h>

static void
call_kernel (long call, long first, const void *second, size_t third)
{
  __asm__ volatile("syscall"
                   : "+a"(call)
                   : "D"(first), "S"(second), "d"(third)
                   : "rcx", "r11", "memory");
}

static void
put (const char *text, size_t size)
{
  call_kernel (SYS_write, 1, text, size);
}

typedef void (*hook) (void);
extern const hook __init_array_start[], __init_array_end[];
extern const hook __fini_array_start[], __fini_array_end[];
int main (void);
void _start (void);

__attribute__ ((force_align_arg_pointer)) void
_start (void)
{
  for (const hook *next = __init_array_start; next < __init_array_end; next++)
    (*next) ();
  int status = main ();
  for (const hook *next = __fini_array_end; next > __fini_array_start;)
    (*--next) ();
  call_kernel (SYS_exit, status, NULL, 0);
}

#endif

void
say (const char *text, unsigned number)
{
  char line[80], *end = line;
  while (*text)
    *end++ = *text++;
  *end++ = ' ';
  for (unsigned unit = 10000; unit; unit /= 10)
    *end++ = '0' + number / unit % 10;
  *end++ = '\n';
  put (line, end - line);
}
