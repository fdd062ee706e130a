/* wasm32-wasi-pkg-config: the system's pkg-config, looking at libraries that
   were built for WebAssembly and never at the host's.  */

#include <stdlib.h>
#include <unistd.h>

#include <libiberty/libiberty.h>

#include "support/arguments.h"
#include "support/paths.h"
#include "support/tool.h"

int
main (int argc, char **argv)
{
  const char *prefix = sibling_path ("../wasm32-wasi");
  setenv ("PKG_CONFIG_LIBDIR",
          concat (prefix, "/lib/pkgconfig:", prefix,
                  "/share/pkgconfig:", PATH_WASI_LIB "/pkgconfig", NULL),
          false);

  struct arguments command = { 0 };
  add_argument (&command, "pkg-config");
  /* Every library is static, so a program links its dependencies too.  */
  add_argument (&command, "--static");
  for (int i = 1; i < argc; i++)
    add_argument (&command, argv[i]);
  execvp (command.items[0], (char *const *) command.items);
  fatal ("cannot run pkg-config, which the Debian package pkgconf has: %m");
}
