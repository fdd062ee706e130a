/* Attributes and pragmas that would change the ABI or the vector width.  */
/* { dg-do compile } */

__attribute__ ((target ("avx2"))) void wide (void); /* { dg-error "target" } */
__attribute__ ((ms_abi)) void windows (void); /* { dg-error "ms_abi" } */
__attribute__ ((naked)) void bare (void); /* { dg-error "naked" } */
#pragma GCC target("avx2") /* { dg-error "target" } */

__attribute__ ((import_name ("x"))) int data; /* { dg-error "only to functions" } */
__attribute__ ((export_name (1))) void number (void); /* { dg-error "needs a string" } */
