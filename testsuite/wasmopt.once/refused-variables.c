/* Variables are refused even if no function uses them.  */
/* { dg-do compile } */

_Decimal32 price = 1.5df; /* { dg-error "decimal floating point" } */
__float80 extended = 1; /* { dg-error "80-bit" } */
