/* { dg-do compile } */
/* { dg-require-gcc 14 } */

#if __has_attribute (strub)
#error the attribute is offered
#endif

__attribute__ ((strub ("internal"))) int
secret (int x) /* { dg-error "strub" } */
{
  return x + 1;
}
