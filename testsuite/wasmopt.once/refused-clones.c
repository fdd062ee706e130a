/* GCC looks at this attribute only once the whole file is read.  */
/* { dg-do compile } */

__attribute__ ((target_clones ("avx2", "default"))) int
many (void) /* { dg-error "target" } */
{
  return 1;
}
