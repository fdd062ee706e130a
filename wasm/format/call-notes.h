/* What an object tells the link step about its calls, beyond their types.

   The custom section holds one part for each source file:

     part       = version:uleb  size:uleb  vector (function)  vector (cast)
     function   = start:u32  passing:uleb  result_size:uleb  vector (call)
     call       = offset:uleb  passing:uleb
     cast       = from:name  to:name

   A function's start is relocated to its place in the code, or to zero if it
   was dropped.  Only calls with some PASSING are listed, each by the place of
   its index in the function.

   Version 1 did not note the copies of structs, and is otherwise the same.

   A cast says that a pointer to a function may travel between two places:

     (PARAMETERS)RESULT   a type, in the bytes that encode it, with a dot after
                          the parameters if it is variadic
     ()?                  a pointer to a function with no prototype
     *                    a pointer to data, an integer or a union
     &NAME                the function NAME, whatever its type turns out to be
     @NAME.N              the Nth pointer in the declaration of NAME

   Both places are the same if the two types differ only in which parameters
   are structs.  */

#ifndef WASMOPT_WASM_CALL_NOTES_H
#define WASMOPT_WASM_CALL_NOTES_H

#define WO_CALL_NOTES_SECTION "wasmopt.calls"
#define WO_CALL_NOTES_VERSION 2

/* A local alias of a function, named this and then "ALIGNMENT.NAME", asks that
   pointers to the function be multiples of ALIGNMENT.  */
#define WO_ALIGNED_PREFIX ".Laligned."

enum wo_noted_passing
{
  WO_NOTED_REST = 1,    /* The last parameter points to variable arguments.  */
  WO_NOTED_RESULT = 2,  /* The first points to the result.  */
  WO_NOTED_HALVES = 4,  /* Two parameters are halves of one.  */
  WO_NOTED_WEAK = 8,    /* The body may be another's, so no call is listed.  */
  WO_NOTED_UNSURE = 16, /* Copies were not looked for, here or in calls.  */
  /* From here on, a bit for each parameter after the result's, if it points to
     the copy of a struct.  The twelfth stands for all later ones too.  */
  WO_NOTED_FIRST_COPY = 32
};

#endif
