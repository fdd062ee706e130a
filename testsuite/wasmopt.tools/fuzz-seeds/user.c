/* These three sources put many kinds of symbol and relocation in few bytes.  */

typedef int lanes __attribute__ ((vector_size (16)));

int tentative;
extern int value, __start_set[], __stop_set[], __heap_base;
extern int absent (void) __attribute__ ((weak));
__attribute__ ((import_module ("m"), import_name ("i"))) int imported (char *);
int narrow (long long, int), twice (lanes);
int (*volatile pointer) (int) = (void *) narrow;

__attribute__ ((constructor (200))) static void
start (void)
{
  tentative = __stop_set - __start_set + __heap_base;
}

int
main (void)
{
  char local[8];
  return narrow (1, 2) + twice ((lanes){ value }) + pointer (3) + absent ()
         + imported (local) + imported ("a text");
}
