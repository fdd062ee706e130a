/* build: -DNDEBUG /usr/share/gnulib/lib/mini-gmp.c */
/* held out.  Powers, divisors and digits of large integers with mini-gmp. */
#include "common.h"
#include "/usr/share/gnulib/lib/mini-gmp.h"

static void invent(mpz_t number, int words)
{
  mpz_set_ui(number, 1);
  while (words--) {
    mpz_mul_2exp(number, number, 24);
    mpz_add_ui(number, number, rnd());
  }
}

static void work(void)
{
  char digits[1024];
  mpz_t a, b, c;
  mpz_init(a), mpz_init(b), mpz_init(c);
  invent(a, 30), invent(b, 3), invent(c, 25);
  mpz_powm(b, a, b, c);
  mpz_gcd(c, a, b);
  mpz_addmul(c, a, b);
  mpz_sqrt(a, c);
  mix(digits, strlen(mpz_get_str(digits, 10, a)));
  mpz_clear(a), mpz_clear(b), mpz_clear(c);
}

int main(int argc, char **argv)
{
  for (int r = 0; r < 1200 * scale_of(argc, argv); r++)
    work();
  return report();
}
