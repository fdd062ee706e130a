/* Calls Fortran from C:

     wasm32-wasi-gfortran -O2 -c solve.f90
     wasm32-wasi-gcc -O2 main.c solve.o -lgfortran -o solve.wasm
     wasmopt run solve.wasm  */

#include <stdbool.h>
#include <stdio.h>

bool solve (int n, double *a, double *b);

int
main (void)
{
  /* Fortran stores a matrix by columns.  */
  double columns[] = { 2, -3, -2, 1, -1, 1, -1, 2, 2 };
  double b[] = { 8, -11, -3 };
  if (!solve (3, columns, b))
    return 1;
  printf ("x = %g, y = %g, z = %g\n", b[0], b[1], b[2]);
  return 0;
}
