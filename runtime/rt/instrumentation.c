/* What -finstrument-functions and -fsanitize-coverage= need beside the
   program's own hooks.  */

#define DEFAULT __attribute__ ((weak))

DEFAULT void
__cyg_profile_func_enter (void *function, void *caller)
{
  (void) function;
  (void) caller;
}

DEFAULT void
__cyg_profile_func_exit (void *function, void *caller)
{
  (void) function;
  (void) caller;
}

/* A hook for coverage tells its callers apart by its return address, which
   WebAssembly hides.  So each call notes an address of its own first.  */

static _Thread_local void *site;

void
__wasmopt_note_site (void *address)
{
  site = address;
}

void *
__wasmopt_noted_site (void)
{
  return site;
}
