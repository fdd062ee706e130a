/* An empty asm cannot give what a register of x86's holds.  */
/* { dg-do compile } */
int by_letter (int in)
{
  int out;
  __asm__ ("" : "=a"(out) : "a"(in)); /* { dg-error "x86 register" } */
  return out;
}

void *by_variable (void)
{
  register void *stack __asm__ ("rbx");
  __asm__ ("" : "=r"(stack)); /* { dg-error "x86 register" } */
  return stack;
}

int tied (int x) { __asm__ ("" : "+a"(x)); return x; }
