/* Pointers to nested functions.

   WebAssembly cannot make code at run time, so such a pointer is the address
   of a descriptor plus 1, which no table index is, since those are even.  When
   a program holds __wasmopt_init_trampoline, the link step makes each indirect
   call look for one.  */

/* Where a caller leaves the static chain for a nested function.  */
_Thread_local void *__wasmopt_chain;

struct descriptor
{
  void (*function) (void);
  void *chain;
};

void __wasmopt_init_trampoline (struct descriptor *descriptor,
                                void (*function) (void), void *chain);

void
__wasmopt_init_trampoline (struct descriptor *descriptor,
                           void (*function) (void), void *chain)
{
  *descriptor = (struct descriptor){ function, chain };
}
