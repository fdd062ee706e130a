/* What __builtin_unwind_init calls.  The work is the link step's, which looks
   for this function, and in it for the stack pointer: see
   wasm/optimize/spill.c.  */

void *__wasmopt_unwind_init (void);

void *
__wasmopt_unwind_init (void)
{
  return __builtin_frame_address (0);
}
