/* build: -I$PROGRAMS -I$GCCSRC/libdecnumber $GCCSRC/libdecnumber/decNumber.c $GCCSRC/libdecnumber/decContext.c -D_WASI_EMULATED_SIGNAL */
/* held out.  Interest, roots and text with libdecnumber's decimal arithmetic. */
#include "common.h"
#define DECNUMDIGITS 34
#include "decNumber.h"

static void account(decContext *context)
{
  decNumber balance, rate, cent, part;
  char text[DECNUMDIGITS + 14];
  decNumberFromInt32(&balance, rnd());
  decNumberFromInt32(&part, 100 + rnd() % 900);
  decNumberFromString(&cent, "0.01", context);
  decNumberFromString(&rate, "1.7", context);
  decNumberDivide(&rate, &rate, &part, context);
  for (int month = 0; month < 24; month++) {
    decNumberMultiply(&part, &balance, &rate, context);
    decNumberQuantize(&part, &part, &cent, context);
    decNumberAdd(&balance, &balance, &part, context);
  }
  decNumberToString(decNumberSquareRoot(&part, &balance, context), text);
  mix(text, strlen(text));
}

int main(int argc, char **argv)
{
  decContext context;
  decContextDefault(&context, DEC_INIT_DECIMAL128);
  for (int r = 0; r < 30000 * scale_of(argc, argv); r++)
    account(&context);
  return report();
}
