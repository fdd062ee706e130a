/* What libstdc++ needs of locale.c, beyond <locale.h>.  */

#ifndef WASMOPT_RUNTIME_POSIX_NEAREST_LOCALE_H
#define WASMOPT_RUNTIME_POSIX_NEAREST_LOCALE_H

#ifdef __cplusplus
extern "C"
{
#endif

  /* The name of the locale that stands in where the environment asks for
     NAME: "C" if that has some other encoding than UTF-8, or "C.UTF-8".  */
  const char *__wasmopt_nearest_locale (const char *name);

#ifdef __cplusplus
}
#endif

#endif
