/* libgfortran's view of the floating-point unit.  WebAssembly's has no flags,
   never halts, rounds to nearest, and underflows gradually.  */

void
set_fpu (void)
{
  if (options.fpe)
    estr_write ("Fortran runtime warning: -ffpe-trap has no effect in "
                "WebAssembly\n");
}

int
support_fpu_flag (int flag)
{
  return 0;
}

int
get_fpu_except_flags (void)
{
  return 0;
}

void
set_fpu_except_flags (int raised, int cleared)
{
}

int
support_fpu_trap (int flag)
{
  return 0;
}

int
get_fpu_trap_exceptions (void)
{
  return 0;
}

void
set_fpu_trap_exceptions (int halting, int continuing)
{
}

int
support_fpu_rounding_mode (int mode)
{
  return mode == GFC_FPE_TONEAREST;
}

int
get_fpu_rounding_mode (void)
{
  return GFC_FPE_TONEAREST;
}

void
set_fpu_rounding_mode (int mode)
{
}

int
support_fpu_underflow_control (int kind)
{
  return 0;
}

int
get_fpu_underflow_mode (void)
{
  return 1;
}

void
set_fpu_underflow_mode (int is_gradual)
{
}

void
get_fpu_state (void *state)
{
}

void
set_fpu_state (void *state)
{
}
