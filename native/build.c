/* Running GCC on modules and the C that goes with them.  Its inputs and its
   output are files in memory, so no path needs quoting and none is left.  */

#include "native/native.h"

#include "native/lines.h"
#include "support/paths.h"
#include "support/tool.h"

void
start_native_build (struct native_build *build)
{
  build->source = open_memstream (&build->text, &build->size);
  if (!build->source)
    fatal ("cannot make a file in memory: %m");
  fputs ("#include \"host/native/runtime.h\"\n"
         "#include \"host/wasi/calls.h\"\n",
         build->source);
}

struct native_module
add_native_module (struct native_build *build, const char *prefix,
                   const struct wasm_module *wasm, const struct wo_bytes *file)
{
  char *path = make_memory_file (file->data, file->size);
  add_argument (&build->flags, concat ("-fplugin-arg-wasmopt-module=", prefix,
                                       ",", path, NULL));
  if (build->is_debugged)
    {
      /* perf finds callers by the frame pointer, and lines by binutils, whose
         version 2.40 misreads the first file of DWARF 5.  */
      add_argument (&build->flags, "-gdwarf-4");
      add_argument (&build->flags, "-g1");
      add_argument (&build->flags, "-fno-omit-frame-pointer");
      add_argument (&build->flags, concat ("-fplugin-arg-wasmopt-lines=",
                                           wo_find_lines (wasm, path), NULL));
    }
  struct native_module module
      = { wasm, prefix, build->source, XCNEWVEC (bool, wasm->imports.count),
          build->is_thread_local };
  write_variables (&module);
  return module;
}

char *
finish_native_build (struct native_build *build)
{
  static const char *const bounds[] = { [WO_BOUNDS_GUARD] = "guard",
                                        [WO_BOUNDS_FIXED] = "fixed",
                                        [WO_BOUNDS_CHECK] = "check" };
  if (fclose (build->source) != 0)
    fatal ("cannot write a file in memory: %m");
  char *output = make_memory_file ("", 0);
  const char *const words[]
      = { PATH_GCC,
          "-O2",
          "-march=x86-64-v2",
          "-pipe",
          concat ("-iquote", home_path (""), NULL),
          concat ("-fplugin=", home_path ("wasmopt.so"), NULL),
          concat ("-fplugin-arg-wasmopt-bounds=", bounds[build->bounds], NULL),
          "-xc",
          make_memory_file (build->text, build->size),
          "-xnone",
          home_path ("libwasmopt-native.a"),
          "-o",
          output };

  struct arguments command = { 0 };
  for (size_t i = 0; i < ARRAY_SIZE (words); i++)
    add_argument (&command, words[i]);
  add_arguments (&command, &build->flags);
  free (build->text);
  return run_command (&command) ? output : NULL;
}
