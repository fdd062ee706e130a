/* { dg-do compile } */

void report (int, ...);

void
not_inline (int code, ...)
{
  report (code, __builtin_va_arg_pack ()); /* { dg-error "invalid use" } */
}
