/* Non-local jumps.  The compiler turns calls to setjmp and its variants into
   handlers of WebAssembly exceptions, so those have no address.  */

#ifndef _SETJMP_H
#define _SETJMP_H

#ifdef __cplusplus
extern "C"
{
#endif

  /* The tool conventions leave the first six words to the runtime.  */
  typedef struct __jmp_buf_tag
  {
    unsigned long __words[6];
  } jmp_buf[1];

  int setjmp (jmp_buf) __attribute__ ((__returns_twice__));
  void longjmp (jmp_buf, int) __attribute__ ((__noreturn__));
#define setjmp setjmp

#if !defined __STRICT_ANSI__ || defined _POSIX_C_SOURCE                       \
    || defined _POSIX_SOURCE || defined _XOPEN_SOURCE || defined _GNU_SOURCE  \
    || defined _DEFAULT_SOURCE || defined _BSD_SOURCE
  typedef jmp_buf sigjmp_buf;

  int _setjmp (jmp_buf) __attribute__ ((__returns_twice__));
  int sigsetjmp (sigjmp_buf, int) __attribute__ ((__returns_twice__));
  void _longjmp (jmp_buf, int) __attribute__ ((__noreturn__));
  void siglongjmp (sigjmp_buf, int) __attribute__ ((__noreturn__));

/* clang knows only the plain names.  */
#ifdef __clang__
#define _setjmp setjmp
#define sigsetjmp(buffer, save_mask) ((void) (save_mask), setjmp (buffer))
#define _longjmp longjmp
#define siglongjmp longjmp
#else
  struct __jmp_buf_tag *__wasmopt_save_signal_mask (sigjmp_buf, int);
#define sigsetjmp(buffer, save_mask)                                          \
  sigsetjmp (__wasmopt_save_signal_mask (buffer, save_mask), 0)
#endif
#endif

#ifdef __cplusplus
}
#endif

#endif
