/* A variable keeps its value in a section of any name, even one that means
   something to a WebAssembly linker.  */

#include <stdlib.h>
#include <string.h>

#include "check.h"

#define SECTIONS                                                              \
  IN (1, ".bss_early") IN (2, ".bssx") IN (3, ".bss_end") IN (4, ".tbssx")    \
  IN (5, ".tdata_x") IN (6, ".tdata") IN (7, ".data") IN (8, ".data_x")       \
  IN (9, ".data.x") IN (10, ".rodata.str1.1") IN (11, ".rodata_x")            \
  IN (12, ".text.x") IN (13, "list.end") IN (14, ".rodata.first")             \
  IN (15, ".debug_info") IN (16, "linking") IN (17, ".data.rel.ro")

#define IN(n, name) __attribute__ ((section (name))) volatile int v##n = n;
SECTIONS
#undef IN

__attribute__ ((section (".bss.common.4.2.x"))) volatile int zero;
__attribute__ ((section (".bss_late"))) volatile int late;
__attribute__ ((section (".tbss"))) volatile int not_local;

__attribute__ ((section ("list"), used)) static int item = 100;
extern int __start_list[], __stop_list[];

int
main (void)
{
  zero += 1, late += 2, not_local += 3;
  memset (OPAQUE (malloc (4096)), 0xff, 4096);
#define IN(n, name) CHECK (v##n == n);
  SECTIONS
  CHECK (zero == 1 && late == 2 && not_local == 3);
  CHECK (__stop_list - __start_list == 1);
}
