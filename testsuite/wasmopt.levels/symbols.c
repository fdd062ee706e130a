/* Weak symbols, weakrefs, aliases, renamed symbols and sections.  */
/* { dg-additional-sources "symbols.part.c" } */

#include "check.h"

#ident "a version"

#define WEAK __attribute__ ((weak))

extern int absent_data WEAK, absent_function (int) WEAK;
WEAK int replaced_data = 1;
WEAK int kept_data = 3;
WEAK int replaced_function (void) { return 1; }

static int missing (void) __attribute__ ((weakref ("nowhere")));
static int found (void) __attribute__ ((weakref ("elsewhere")));
static int found_data __attribute__ ((weakref ("elsewhere_data")));

static int target (int x) { return x + 1; }
int alias (int) __attribute__ ((alias ("target")));
int alias_of_alias (int) __attribute__ ((alias ("alias")));
int replaced_alias (int) __attribute__ ((weak, alias ("target")));
int array[4] = { 1, 2, 3, 4 };
extern int array_alias[4] __attribute__ ((alias ("array")));
static int hidden_data = 8;
extern int shown_data __attribute__ ((alias ("hidden_data")));
int use_aliases (void);
#pragma weak pragma_alias = target
int pragma_alias (int);

int renamed (void) __asm__("odd.name$");

#define ENTRY __attribute__ ((section ("entries"), used))
ENTRY static int first = 10, second = 20;
extern int __start_entries[], __stop_entries[];
__attribute__ ((section (".text.cold"))) APART int placed (void) { return 4; }

int *pointers[] = { &absent_data, &array_alias[2], &found_data };

int
main (void)
{
  CHECK (!&absent_data && !absent_function && !missing && !pointers[0]);
  CHECK (replaced_data == 2 && kept_data == 3);
  CHECK (replaced_function () == 2 && replaced_alias (1) == -1);
  CHECK (found && found () == 5 && found_data == 6 && *pointers[2] == 6);
  CHECK (alias_of_alias (1) == 2 && OPAQUE (&alias) == OPAQUE (&target));
  CHECK (pragma_alias (2) == 3);
  array[2] = 30;
  array_alias[OPAQUE (2)]++;
  CHECK (array[2] == 31 && *pointers[1] == 31);
  CHECK (use_aliases () == 9 && hidden_data == 9);
  CHECK (renamed () == 7 && placed () == 4);

  int total = 0;
  for (int *entry = __start_entries; entry < __stop_entries; entry++)
    total += *entry;
  CHECK (total == 330);
}
