/* The guards of C++'s local statics.  */

#ifndef WASMOPT_RUNTIME_RT_GUARDS_H
#define WASMOPT_RUNTIME_RT_GUARDS_H

/* GCC's have eight bytes, and clang's four.  */
struct guard
{
  unsigned char is_done, progress;
};

/* Return whether the caller is to initialise, and then call one of the others.
 */
int __cxa_guard_acquire (struct guard *guard);
void __cxa_guard_release (struct guard *guard);
void __cxa_guard_abort (struct guard *guard);

#endif
