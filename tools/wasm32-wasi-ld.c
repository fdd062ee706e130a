/* wasm32-wasi-ld: the linker's main program.  */

#include "link/link.h"
#include "tools/help.h"

int
main (int argc, char **argv)
{
  expandargv (&argc, &argv);
  struct link_options options = parse_link_options (argc, argv);
  /* Build systems choose their flags by the last words.  */
  if (options.version || options.say_version)
    puts ("wasm32-wasi-ld (wasmopt) " WASMOPT_VERSION
          " (compatible with GNU linkers)");
  if (options.help)
    fputs (linker_help, stdout);
  if (options.help || options.version
      || (options.say_version && !options.items.count))
    return fflush (stdout) != 0;
  if (!options.items.count)
    fatal ("no input files");
  link_program (&options);
  return EXIT_SUCCESS;
}
