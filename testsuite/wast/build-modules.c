/* Usage: build-modules LIBRARY --bounds=HOW MODULE...

   Compile all the valid MODULEs, in one run of GCC, into a shared library for
   drivers/wast.py.  Print a line of JSON for each: why it is invalid, or else
   its place in the library's `instances', its imports and its exports.  */

#include "native/native.h"
#include "support/tool.h"

/* The runtime's own symbols are hidden.  */
static const char entry_points[]
    = "const void *const runtime[] = { wo_instantiate, wo_export, wo_call };\n"
      "struct wasmopt_instance *const instances[] = {\n";

static void
print_hexadecimal (const char *text, size_t size)
{
  putchar ('"');
  for (size_t i = 0; i < size; i++)
    printf ("%02x", (unsigned char) text[i]);
  putchar ('"');
}

static void
describe (const struct wasm_module *wasm, unsigned place)
{
  printf ("{\"place\": %u, \"imports\": [", place);
  for (uint32_t i = 0; i < wasm->imports.count; i++)
    {
      const struct wasm_import *import = &wasm->imports.items[i];
      printf ("%s[", i ? ", " : "");
      print_hexadecimal (import->module.text, import->module.size);
      printf (", ");
      print_hexadecimal (import->name.text, import->name.size);
      printf ("]");
    }
  printf ("], \"exports\": {");
  for (uint32_t i = 0; i < wasm->exports.count; i++)
    {
      const struct wasm_export *export = &wasm->exports.items[i];
      printf ("%s", i ? ", " : "");
      print_hexadecimal (export->name.text, export->name.size);
      printf (": [%d, %u]", export->kind, export->index);
    }
  printf ("}}\n");
}

/* Return whether the module at PATH was valid, and so has taken PLACE.  */
static bool
add_module (struct native_build *build, const char *path, unsigned place)
{
  struct wo_bytes file = read_file (path);
  char *fault;
  struct wasm_module *wasm = wo_read_wasm (file.data, file.size, &fault);
  if (!wasm)
    {
      printf ("{\"fault\": ");
      print_hexadecimal (fault, strlen (fault));
      printf ("}\n");
      return false;
    }
  describe (wasm, place);
  struct native_module module
      = add_native_module (build, xasprintf ("module%u", place), wasm, &file);
  write_instance (&module, build->bounds);
  return true;
}

int
main (int argc, char **argv)
{
  if (argc < 3)
    fatal ("usage: build-modules LIBRARY --bounds=HOW MODULE...");
  struct native_build build
      = { .bounds = matches (argv[2], "--bounds=check") ? WO_BOUNDS_CHECK
                                                        : WO_BOUNDS_GUARD };
  add_argument (&build.flags, "-fPIC");
  add_argument (&build.flags, "-shared");
  add_argument (&build.flags, "-Wl,--no-undefined");
  add_argument (&build.flags, "-fplugin-arg-wasmopt-verify");
  start_native_build (&build);

  unsigned count = 0;
  for (int i = 3; i < argc; i++)
    count += add_module (&build, argv[i], count);
  fputs (entry_points, build.source);
  for (unsigned i = 0; i < count; i++)
    fprintf (build.source, "&module%u_instance,\n", i);
  fputs ("};\n", build.source);

  char *built = finish_native_build (&build);
  if (!built)
    return EXIT_FAILURE;
  struct wo_bytes library = read_file (built);
  write_file (argv[1], &library, 0777);
  return EXIT_SUCCESS;
}
