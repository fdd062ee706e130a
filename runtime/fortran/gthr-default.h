/* libgfortran's threads: POSIX's, for its locks.  Given condition variables,
   it would start a thread for each asynchronous unit, and so make every
   program that does I/O a threaded module.  Without them, such a transfer is
   done at once, as the standard allows.  */

#include <gthr-posix.h>

#undef __GTHREAD_HAS_COND
