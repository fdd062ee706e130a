/* A WASI command as a stand-alone x86-64 program.  */

#include "native/native.h"

#include "support/tool.h"
#include "wasm/format/descriptions.h"

static uint32_t
find_export (const struct wasm_module *wasm, const char *name)
{
  for (uint32_t i = 0; i < wasm->exports.count; i++)
    if (wasm->exports.items[i].kind == WASM_KIND_FUNCTION
        && wo_name_is (wasm->exports.items[i].name, name))
      return wasm->exports.items[i].index;
  return WASM_NO_INDEX;
}

static bool
is_spawn (const struct wasm_module *wasm, const struct wasm_import *import)
{
  return import->kind == WASM_KIND_FUNCTION
         && wo_name_is (import->module, "wasi")
         && wo_name_is (import->name, "thread-spawn")
         && has_type (wasm, import->index, "i", "i");
}

static bool
is_memory (const struct wasm_import *import)
{
  return import->kind == WASM_KIND_MEMORY && wo_name_is (import->module, "env")
         && wo_name_is (import->name, "memory");
}

/* Where a new thread starts, if WASM has all that wasi-threads needs.  */
static uint32_t
find_thread_entry (const struct wasm_module *wasm)
{
  uint32_t entry = find_export (wasm, "wasi_thread_start");
  return entry != WASM_NO_INDEX && has_type (wasm, entry, "ii", "")
                 && wasm->imported[WASM_KIND_MEMORY]
                 && wasm->memories.items[0].limits.is_shared
             ? entry
             : WASM_NO_INDEX;
}

char *
find_program_fault (const struct wasm_module *wasm)
{
  for (uint32_t i = 0; i < wasm->imports.count; i++)
    if (!is_wasi_call (wasm, i) && !is_spawn (wasm, &wasm->imports.items[i])
        && !is_memory (&wasm->imports.items[i]))
      {
        const struct wasm_import *import = &wasm->imports.items[i];
        return xasprintf (
            "it imports %s.%s, which is not in WASI%s",
            wo_escape_name (import->module), wo_escape_name (import->name),
            wo_name_is (import->module, WASI_MODULE) ? " with that type" : "");
      }
  uint32_t entry = find_export (wasm, "_start");
  if (entry == WASM_NO_INDEX)
    return xstrdup ("it exports no _start, so it is not a WASI command");
  if (!has_type (wasm, entry, "", ""))
    return xstrdup (
        "its _start has parameters or results, so it is not a WASI command");
  return NULL;
}

static bool
uses_preopens (const struct wasm_module *wasm)
{
  for (uint32_t i = 0; i < wasm->imports.count; i++)
    if (matches (wasm->imports.items[i].name.text,
                 "path_* fd_prestat_* fd_readdir"))
      return true;
  return false;
}

static uint32_t
null_size (const struct wasm_module *wasm)
{
  const struct wasm_span *note = wo_custom_section (wasm, WO_NULL_SECTION);
  if (!note || note->size != sizeof (uint32_t))
    return 0;
  return wo_get_u32 (
      &(struct wo_reader){ note->data, note->data + note->size, false });
}

static void
write_main (const struct native_module *module,
            const struct native_program *program, bool is_debugged)
{
  emit (module, "static const struct wo_grant grants[] = {\n");
  for (unsigned i = 0; i < program->grants.count; i++)
    {
      const struct wo_grant *grant = &program->grants.items[i];
      emit (module, "{ ");
      write_literal (module->source, grant->text, strlen (grant->text));
      emit (module, ", %d },\n", grant->flags);
    }
  emit (
      module,
      "{} };\n"
      "static struct wo_external externals[%u];\n"
      "static const struct wo_program program = {\n"
      "  @_make_instance, externals, &wasi, %u, %u, grants, %d, %d, \"%s\", ",
      module->wasm->imports.count, find_export (module->wasm, "_start"),
      find_thread_entry (module->wasm), program->files,
      uses_preopens (module->wasm), program->message_prefix);
  emit (module, "%d, %u, ", program->reports_interrupts,
        null_size (module->wasm));
  const char *symbolizer = home_path ("llvm-symbolizer");
  if (is_debugged && wo_custom_section (module->wasm, ".debug_line"))
    write_literal (module->source, symbolizer, strlen (symbolizer));
  emit (module, " };\n"
                "int __wrap_main (int argc, char **argv) "
                "{ return wo_main (&program, argv); }\n");
}

char *
build_native_program (struct native_build *build,
                      const struct native_program *program,
                      const struct wasm_module *wasm,
                      const struct wo_bytes *file)
{
  /* The process is the module's own, and being position-independent keeps the
     low addresses free for its memory.  */
  if (build->bounds == WO_BOUNDS_GUARD)
    build->bounds = WO_BOUNDS_FIXED;
  add_argument (&build->flags, "-fPIE");
  add_argument (&build->flags, program->is_static ? "-static-pie" : "-pie");
  add_argument (&build->flags, "-static-libgcc");
  add_argument (&build->flags, "-lm");
  add_argument (&build->flags, "-Wl,--gc-sections,-z,relro,-z,now");
  /* In a debugger, main is to be the module's.  */
  add_argument (&build->flags, "-Wl,--wrap=main");

  build->is_thread_local = find_thread_entry (wasm) != WASM_NO_INDEX;
  if (build->is_thread_local)
    add_argument (&build->flags, "-fplugin-arg-wasmopt-thread-local");

  start_native_build (build);
  struct native_module module = add_native_module (build, "wasm", wasm, file);
  emit (&module, "static wasmopt_wasi *wasi;\n");
  for (uint32_t i = 0; i < wasm->imports.count; i++)
    if (is_wasi_call (wasm, i))
      write_wasi_adapter (&module, i, "wasi");
    else if (is_spawn (wasm, &wasm->imports.items[i]))
      write_adapter (&module, i, "wo_spawn_thread", "wasi");
  write_instance (&module, build->bounds);
  write_main (&module, program, build->is_debugged);
  free (module.has_adapter);
  char *built = finish_native_build (build);
  if (built && build->is_debugged)
    restore_symbol_names (&module, built);
  return built;
}
