/* The older ways to ask for aligned memory.  */

#ifndef __WASMOPT_MALLOC_H
#define __WASMOPT_MALLOC_H

#include_next <malloc.h>

#ifdef __cplusplus
extern "C"
{
#endif

  void *memalign (size_t, size_t);
  void *valloc (size_t);

#ifdef __cplusplus
}
#endif

#endif
