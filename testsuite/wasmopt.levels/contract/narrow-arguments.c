/* The receiver of a narrow integer extends it, where C lets the sender pass a
   wider one.  */
/* { dg-options "-w -std=gnu17" } */
/* { dg-additional-sources "narrow-arguments.part.c" } */
#include "check.h"

int old_char (int), old_short (int), takes_byte ();
char returns_int (int);

APART int old_char (c) char c; { return c; }
APART int old_short (c) unsigned short c; { return c; }

int
main (void)
{
  CHECK (old_char (0x1234ac) == -84 && old_short (0x1234ac) == 0x34ac);
  CHECK (takes_byte (OPAQUE ((char) 0xe9)) == 0xe9);
  CHECK (OPAQUE ((int) returns_int (0x141)) == 0x41);
}
