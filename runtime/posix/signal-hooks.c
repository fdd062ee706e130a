/* The functions that involve signals only if the program has used them.  */

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/posix/layer.h"

struct signal_hooks __wasmopt_signals;

OFFERED void
abort (void)
{
  if (__wasmopt_signals.before_abort)
    __wasmopt_signals.before_abort ();
  __builtin_trap ();
}

/* setjmp.c uses the first two words of a jmp_buf.  */
enum
{
  MARK_WORD = 2,
  MASK_WORD = 3
};

/* Plain setjmp leaves the mark as it finds it, so 1 would not do.  */
#define HAS_MASK 0x6d61736bUL

struct __jmp_buf_tag *
__wasmopt_save_signal_mask (sigjmp_buf buffer, int save_mask)
{
  sigset_t mask = 0;
  if (save_mask && __wasmopt_signals.change_mask)
    __wasmopt_signals.change_mask (SIG_BLOCK, NULL, &mask);
  buffer->__words[MARK_WORD] = save_mask ? HAS_MASK : 0;
  memcpy (&buffer->__words[MASK_WORD], &mask, sizeof mask);
  return buffer;
}

OFFERED void
siglongjmp (sigjmp_buf buffer, int value)
{
  if (buffer->__words[MARK_WORD] == HAS_MASK && __wasmopt_signals.change_mask)
    {
      sigset_t mask;
      memcpy (&mask, &buffer->__words[MASK_WORD], sizeof mask);
      __wasmopt_signals.change_mask (SIG_SETMASK, &mask, NULL);
    }
  longjmp (buffer, value);
}
