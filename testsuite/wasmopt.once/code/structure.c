/* A dense switch is one br_table, a two-way choice is an if with an else, and
   a small loop with two entries is copied rather than dispatched.  */
/* { dg-do compile } */

void a (void), b (void), c (void), d (void), e (void), left (void), right (void);
void top (void);
int again (void);

void
dense (int x)
{
  switch (x)
    {
    case 0: a (); break;
    case 1: b (); break;
    case 2: c (); break;
    case 3: d (); break;
    case 4: e (); break;
    }
}

void
two_ways (int x)
{
  if (x)
    left ();
  else
    right ();
  a ();
}

void
two_entries (int x)
{
  if (x)
    goto middle;
  do
    {
      top ();
    middle:;
    }
  while (again ());
}

/* { dg-final { scan-wasm-times {br_table} 1 } } */
/* { dg-final { scan-wasm {if\s+call \$(left|right)\s+else\s+call \$(left|right)\s+end} } } */
/* { dg-final { scan-wasm-times {loop} 1 } } */
