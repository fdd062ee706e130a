/* Loading libraries, which always fails.  */

#ifndef __WASMOPT_DLFCN_H
#define __WASMOPT_DLFCN_H

#define RTLD_LAZY 1
#define RTLD_NOW 2
#define RTLD_LOCAL 0
#define RTLD_GLOBAL 4
#define RTLD_DEFAULT ((void *) 0)

#ifdef __cplusplus
extern "C"
{
#endif

  void *dlopen (const char *, int);
  void *dlsym (void *__restrict, const char *__restrict);
  int dlclose (void *);
  char *dlerror (void);

#ifdef __cplusplus
}
#endif

#endif
