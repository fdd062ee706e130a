/* This tells GCC's headers that they are read for a library, and not for the
   compiler.  */

#define USED_FOR_TARGET
