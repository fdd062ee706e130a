/* How the headers check a call under _FORTIFY_SOURCE.  They define the
   function again, only for inlining, where the size of its buffer shows.  */

#ifndef __WASMOPT_BITS_FORTIFY_H
#define __WASMOPT_BITS_FORTIFY_H

#if __WASMOPT_FORTIFY > 2 && __GNUC__ >= 12
#define __wasmopt_size_from __builtin_dynamic_object_size
#else
#define __wasmopt_size_from __builtin_object_size
#endif

/* The bytes from POINTER to the end of its object, or all ones.  From level 2
   on, text must also stay within its member of a struct.  */
#define __wasmopt_room(pointer) __wasmopt_size_from (pointer, 0)
#define __wasmopt_text_room(pointer)                                          \
  __wasmopt_size_from (pointer, __WASMOPT_FORTIFY > 1)

#define __WASMOPT_FORTIFIED                                                   \
  extern __inline                                                             \
      __attribute__ ((__always_inline__, __gnu_inline__, __artificial__))

/* For a function that GCC can check itself, and warn of.  */
#define __WASMOPT_BUILT_IN(type, name, parameters, ...)                       \
  __WASMOPT_FORTIFIED type name parameters                                    \
  {                                                                           \
    return __builtin___##name##_chk (__VA_ARGS__);                            \
  }

/* For one that may write COUNT items of SIZE bytes where there is ROOM.  */
#define __WASMOPT_BOUNDED(type, name, parameters, arguments, count, size,     \
                          room)                                               \
  type __wasmopt_unchecked_##name parameters __asm__(#name);                  \
  __WASMOPT_FORTIFIED type name parameters                                    \
  {                                                                           \
    if ((room) != __SIZE_MAX__ && (size) != 0                                 \
        && (__SIZE_TYPE__) (count) > (room) / (size))                         \
      __chk_fail ();                                                          \
    return __wasmopt_unchecked_##name arguments;                              \
  }

#ifdef __cplusplus
extern "C"
#endif
    __attribute__ ((__noreturn__, __nothrow__, __cold__)) void
    __chk_fail (void);

#endif
