/* A function that no engine would load is refused, with the limit named.  */
/* { dg-do compile } */

#define TEN(x) x, x, x, x, x, x, x, x, x, x

void many ();

void
at_the_limit (void)
{
  many (TEN (TEN (TEN (0))));
}

void
over_it (void) /* { dg-error "1001 parameters.*limit of 1000" } */
{
  many (TEN (TEN (TEN (0))), 0);
}
