/* An error after a good function still fails the compile, with no object.  */
/* { dg-do compile } */

int
good (void)
{
  return 1;
}

int
bad (void)
{
  return missing; /* { dg-error "undeclared" } */
}
