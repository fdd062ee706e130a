/* wasi-libc calls a main that takes arguments by the name that clang gives it,
   and newer versions have no way back to the plain name.  */

int main (int argc, char **argv);
int __main_argc_argv (int argc, char **argv);

__attribute__ ((weak)) int
__main_argc_argv (int argc, char **argv)
{
  return main (argc, argv);
}
