/* The error and warning attributes speak of the calls that survive.  */
/* { dg-do compile } */

void forbidden (void) __attribute__ ((error ("never this")));
void frowned_on (void) __attribute__ ((warning ("rather not")));

void
caller (int x)
{
  if (x * 0)
    forbidden ();
  frowned_on (); /* { dg-warning "rather not" } */
  if (x)
    forbidden (); /* { dg-error "never this" } */
}
