#include <stdarg.h>

int total;
struct pair { int a, b; };

int first (int a, int unread) { return a; }
void *address_of_first (void) { return first; }
void implicit (int n) { total += n; }
double ignored (int n) { return total += n; }
double mixed (int a, int b, double x, double y) { return 1000 * a + 100 * b + x + y; }
long long widened (long long n) { return 2 * n; }
long long narrowed (int n) { return n + 1; }
struct pair ignored_struct (int n) { total += n; return (struct pair){ n, n }; }
struct pair first_member (int n) { return (struct pair){ n, 0 }; }
int fixed (int a, int b, double x, long long c) { return (a + b + c) / x; }

int
sum (int count, ...)
{
  va_list list;
  va_start (list, count);
  int result = 0;
  while (count--)
    result += va_arg (list, int);
  return result;
}

int
longer (int count, int result, ...)
{
  va_list list;
  va_start (list, result);
  while (count--)
    result += va_arg (list, int);
  return result;
}

double
sum_reals (int count, ...)
{
  va_list list;
  va_start (list, count);
  double result = va_arg (list, double);
  result += va_arg (list, long long);
  return result + va_arg (list, double);
}
