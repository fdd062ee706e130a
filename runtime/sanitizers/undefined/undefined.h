/* -fsanitize=undefined: what GCC tells its handlers, and how they report.  */

#ifndef WASMOPT_RUNTIME_SANITIZERS_UNDEFINED_H
#define WASMOPT_RUNTIME_SANITIZERS_UNDEFINED_H

#include "runtime/sanitizers/common.h"

struct location
{
  const char *file;
  uint32_t line, column;
};

struct type
{
  enum __attribute__ ((mode (HI)))
  {
    TYPE_INTEGER,
    TYPE_FLOAT
  } kind;
  /* A float's width.  An integer has its sign in the low bit, and the
     logarithm of its width above that.  */
  uint16_t details;
  char name[]; /* With its quotes.  */
};

/* A value of up to 32 bits, or else its address.  */
typedef uintptr_t handle;

/* Define the handler NAME, which has the PARAMETERS, and its twin that does
   not return.  A body follows.  */
#define HANDLER(name, parameters, arguments)                                  \
  static void name parameters;                                                \
  void __ubsan_handle_##name parameters                                       \
  {                                                                           \
    name arguments;                                                           \
  }                                                                           \
  void __ubsan_handle_##name##_abort parameters                               \
  {                                                                           \
    name arguments;                                                           \
    die ();                                                                   \
  }                                                                           \
  static void name parameters

/* report.c */

/* Begin a report of what the CHECK found at WHERE, up to its message.  Each
   place is reported once, so this returns whether to go on.  */
bool begin_error (struct location *where, const char *check)
    SHARED (begin_error);
/* End that report, and the program if the options say so.  */
void end_error (void) SHARED (end_error);

/* Show the bytes around ADDRESS, if they exist.  The word at MARKED, unless
   that is 0, is underlined for a caption, which the caller then gives.  */
bool say_memory (uintptr_t address, uintptr_t marked) SHARED (say_memory);

/* What was done with a pointer, by GCC's number for that.  */
const char *name_of_use (unsigned use) SHARED (name_of_use);

/* values.c */

unsigned width_of (const struct type *type) SHARED (width_of);
bool is_negative (const struct type *type, handle value) SHARED (is_negative);
/* The bits of an integer, extended by its sign; or 0 for any other value.  */
unsigned __int128 bits_of (const struct type *type, handle value)
    SHARED (bits_of);

struct spelling
{
  char text[sizeof "0x" + 128 / 4];
};

struct spelling spell (const struct type *type, handle value) SHARED (spell);

#endif
