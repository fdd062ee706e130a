/* { dg-options "-fopenmp" } */
#include <omp.h>
#include <stdio.h>
int main (void)
{
  long long sum = 0;
  int team = 0;
#pragma omp parallel num_threads (3)
  {
#pragma omp single
    team = omp_get_num_threads ();
#pragma omp for schedule (dynamic, 100) reduction (+ : sum)
    for (int i = 0; i < 100000; i++)
      sum += (long long) i * i;
  }
  printf ("%d threads, %lld\n", team, sum);
}
