/* What has no meaning in WebAssembly gets a sorry at its own line, and the
   functions after it are still checked.  */
/* { dg-do compile } */

int
assembly (int x)
{
  asm ("incl %0" : "+r"(x)); /* { dg-error "inline assembly" } */
  return x;
}

unsigned long long
x86_builtin (void)
{
  return __builtin_ia32_rdtsc (); /* { dg-error "x86 builtin" } */
}

void *
forward (void)
{
  return __builtin_apply_args (); /* { dg-error "__builtin_apply_args" } */
}

double
decimal (_Decimal64 *x)
{
  return *x + 1; /* { dg-error "decimal floating point" } */
}

double
extended (__float80 *x)
{
  return *x; /* { dg-error "80-bit" } */
}

int
segment (int __seg_fs *x)
{
  return *x; /* { dg-error "address space" } */
}
