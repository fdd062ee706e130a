/* A libFuzzer target for the module reader.  A refusal must name a byte of the
   file.  What is accepted must be written as a module that is accepted too,
   after all the steps of the optimiser if OPTIMIZE is defined.  */

#include "wasm/optimize/optimize.h"

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

static void
require_none (const char *fault)
{
  if (!fault)
    return;
  fprintf (stderr, "%s\n", fault);
  abort ();
}

static void
check_written (const struct wasm_module *module)
{
  struct wo_bytes file = { 0 };
  wo_write_wasm (&file, module);
  char *error = NULL;
  struct wasm_module *copy = wo_read_wasm (file.data, file.size, &error);
  require_none (error);
  wo_free_wasm (copy);
  wo_bytes_free (&file);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  char *error = NULL;
  struct wasm_module *module = wo_read_wasm (data, size, &error);
  if (!module)
    {
      if (strncmp (error, "byte ", 5) != 0
          || strtoul (error + 5, NULL, 10) > size)
        require_none (error);
      free (error);
      return 0;
    }
#ifdef OPTIMIZE
  if (size % 2)
    wo_strip_wasm (module);
  error = wo_optimize_wasm (module, &(struct wo_options){ .verify = true }, 0);
  if (error && !strstr (error, "link it first"))
    require_none (error);
  free (error);
#endif
  check_written (module);
  wo_free_wasm (module);
  return 0;
}
