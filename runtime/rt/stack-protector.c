/* What -fstack-protector's checks use.  */

#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

uintptr_t __stack_chk_guard;

/* The low byte stays zero, so that a string that overflows cannot hold it.  */

__attribute__ ((constructor (101))) static void
choose_guard (void)
{
  if (getentropy (&__stack_chk_guard, sizeof __stack_chk_guard) != 0)
    abort ();
  __stack_chk_guard &= ~(uintptr_t) 0xff;
}

_Noreturn void __stack_chk_fail (void);

/* Weak, since a program may bring its own.  */

__attribute__ ((weak)) void
__stack_chk_fail (void)
{
  static const char message[] = "stack smashing detected\n";
  write (STDERR_FILENO, message, sizeof message - 1);
  abort ();
}
