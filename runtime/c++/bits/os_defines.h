/* What libstdc++'s configure does not ask.  <bits/c++config.h> includes it. */

#ifndef _GLIBCXX_OS_DEFINES
#define _GLIBCXX_OS_DEFINES 1

/* This leaves out the support for transactional memory.  */
#define _GLIBCXX_USE_WEAK_REF 0

#endif
