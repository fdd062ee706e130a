/* The C that describes a module to the runtime (host/native/runtime.h),
   and that adapts its imports to C functions.  */

#include "native/native.h"

#include <inttypes.h>
#include <stdarg.h>

#include <libiberty/safe-ctype.h>

static const struct value_type
{
  char letter;
  const char *c_type, *member;
} value_types[] = {
  [WASM_TYPE_I32] = { 'i', "int32_t ", "i32" },
  [WASM_TYPE_I64] = { 'l', "int64_t ", "i64" },
  [WASM_TYPE_F32] = { 'f', "float ", "f32" },
  [WASM_TYPE_F64] = { 'd', "double ", "f64" },
  [WASM_TYPE_V128] = { 'v', "wasmopt_v128 ", "v128" },
  [WASM_TYPE_FUNCREF] = { 'r', "wasmopt_function *", "reference" },
  [WASM_TYPE_EXTERNREF] = { 'e', "void *", "reference" },
  [WASM_TYPE_EXNREF] = { 'x', "wasmopt_exception *", "reference" },
};

char
type_letter (enum wasm_type type)
{
  return value_types[type].letter;
}

const char *
c_type (enum wasm_type type)
{
  return value_types[type].c_type;
}

const char *
value_member (enum wasm_type type)
{
  return value_types[type].member;
}

void
write_literal (FILE *out, const void *bytes, size_t size)
{
  const unsigned char *next = bytes;
  putc ('"', out);
  for (size_t i = 0; i < size; i++)
    /* A star could end a comment, and a question mark start a trigraph.  */
    if (ISPRINT (next[i]) && !strchr ("\"\\*?", next[i]))
      putc (next[i], out);
    else
      fprintf (out, "\\%03o", next[i]);
  putc ('"', out);
}

void
emit (const struct native_module *module, const char *format, ...)
{
  struct wo_bytes expanded = { 0 };
  for (const char *next = format; *next; next++)
    if (*next == '@')
      wo_put_bytes (&expanded, module->prefix, strlen (module->prefix));
    else
      wo_put_byte (&expanded, *next);
  wo_put_byte (&expanded, 0);

  va_list arguments;
  va_start (arguments, format);
  vfprintf (module->source, (const char *) expanded.data, arguments);
  va_end (arguments);
  wo_bytes_free (&expanded);
}

void
write_variables (const struct native_module *module)
{
  const struct wasm_module *wasm = module->wasm;
  const char *storage = module->is_thread_local ? "_Thread_local" : "";
  emit (module,
        "#define @_STORAGE %s\n"
        "#pragma GCC visibility push (hidden)\n"
        "extern const wasmopt_code @_code[];\n"
        "extern @_STORAGE struct wasmopt_instance @_instance;\n"
        "@_STORAGE struct wasmopt_memory *@_memory;\n"
        "@_STORAGE unsigned char *@_memory_base;\n"
        "@_STORAGE struct wasmopt_table *@_tables[%u];\n"
        "@_STORAGE struct wasmopt_function @_functions[%u];\n"
        "@_STORAGE const struct wasmopt_type *@_types[%u];\n"
        "@_STORAGE const struct wasmopt_tag *@_tags[%u];\n"
        "@_STORAGE union wasmopt_value @_globals[%u],\n"
        "  *@_imported_globals[%u];\n"
        "#pragma GCC visibility pop\n",
        storage, wasm->tables.count, wasm->functions.count, wasm->types.count,
        wasm->tags.count, wasm->globals.count,
        wasm->imported[WASM_KIND_GLOBAL]);
}

/* For each of PARAMS, its place in wasmopt_thread.values, or else -1.  */
static int *
place_parameters (struct wasm_types params)
{
  int *places = XNEWVEC (int, params.count);
  int integers = 0, floats = 0, others = 0;
  for (uint32_t i = 0; i < params.count; i++)
    {
      bool in_register = strchr ("fdv", type_letter (params.items[i]))
                             ? floats++ < WASMOPT_FLOAT_REGISTERS
                             : integers++ < WASMOPT_INTEGER_REGISTERS;
      places[i] = in_register ? -1 : others++;
    }
  return places;
}

void
write_adapter (struct native_module *module, uint32_t import,
               const char *callee, const char *first)
{
  const struct wasm_signature *signature = wo_function_signature (
      module->wasm, module->wasm->imports.items[import].index);
  struct wasm_types params = signature->params, results = signature->results;
  int *places = place_parameters (params);
  module->has_adapter[import] = true;

  emit (module, "static %s@_adapter_%u (",
        results.count ? c_type (results.items[0]) : "void ", import);
  for (uint32_t i = 0; i < params.count; i++)
    if (places[i] < 0)
      emit (module, "%s%sa%u", i ? ", " : "", c_type (params.items[i]), i);
  emit (module, "%s)\n{\n", params.count ? "" : "void");
  for (uint32_t i = 0; i < params.count; i++)
    if (places[i] >= 0)
      emit (module, "  %sa%u = wasmopt_thread.values[%d].%s;\n",
            c_type (params.items[i]), i, places[i],
            value_member (params.items[i]));
  for (uint32_t i = 0; i < results.count; i++)
    emit (module, "  %sr%u = { 0 };\n", c_type (results.items[i]), i);

  emit (module, "  %s%s (%s", results.count == 1 ? "r0 = " : "", callee,
        first);
  for (uint32_t i = 0; i < params.count; i++)
    emit (module, ", a%u", i);
  for (uint32_t i = 0; results.count > 1 && i < results.count; i++)
    emit (module, ", &r%u", i);
  emit (module, ");\n");
  for (uint32_t i = 1; i < results.count; i++)
    emit (module, "  wasmopt_thread.values[%u].%s = r%u;\n", i - 1,
          value_member (results.items[i]), i);
  emit (module, "%s}\n", results.count ? "  return r0;\n" : "");
  free (places);
}

static bool
has_letters (struct wasm_types types, const char *letters)
{
  for (uint32_t i = 0; i < types.count; i++)
    {
      letters += strspn (letters, ", ");
      if (*letters++ != type_letter (types.items[i]))
        return false;
    }
  return *letters == '\0' || strcmp (letters, "none") == 0;
}

bool
has_type (const struct wasm_module *wasm, uint32_t function,
          const char *params, const char *results)
{
  const struct wasm_signature *signature
      = wo_function_signature (wasm, function);
  return has_letters (signature->params, params)
         && has_letters (signature->results, results);
}

bool
is_wasi_call (const struct wasm_module *wasm, uint32_t import)
{
  static const struct
  {
    const char *name, *results, *params;
  } calls[] = {
#define WASI(name, result, ...) { #name, #result, #__VA_ARGS__ },
#include "host/wasi/wasi.def"
#undef WASI
  };
  const struct wasm_import *wanted = &wasm->imports.items[import];
  if (wanted->kind != WASM_KIND_FUNCTION
      || !wo_name_is (wanted->module, WASI_MODULE))
    return false;
  for (size_t i = 0; i < ARRAY_SIZE (calls); i++)
    if (wo_name_is (wanted->name, calls[i].name))
      return has_type (wasm, wanted->index, calls[i].params, calls[i].results);
  return false;
}

void
write_wasi_adapter (struct native_module *module, uint32_t import,
                    const char *wasi)
{
  char *first = xasprintf ("%s, %s_memory, %s", wasi, module->prefix,
                           module->wasm->imports.items[import].name.text);
  write_adapter (module, import, "WO_CALL_WASI", first);
  free (first);
}

static void
write_initializer (const struct native_module *module,
                   const struct wasm_constant *constant)
{
  if (constant->op == WASM_REF_FUNC)
    emit (module, "{ %d, %u }", WO_FROM_FUNCTION, constant->index);
  else if (constant->op == WASM_GLOBAL_GET)
    emit (module, "{ %d, %u }", WO_FROM_GLOBAL, constant->index);
  else
    emit (module, "{ %d, %u }", WO_FROM_NUMBER, (uint32_t) constant->bits[0]);
}

static void
write_limits (const struct native_module *module, struct wasm_limits limits,
              char type)
{
  emit (module, "{ %u, %u, %d, %d, %d },\n", limits.minimum, limits.maximum,
        limits.has_maximum, limits.is_shared, type);
}

static void
write_letters (const struct native_module *module, struct wasm_types types)
{
  for (uint32_t i = 0; i < types.count; i++)
    putc (type_letter (types.items[i]), module->source);
}

static void
write_types (const struct native_module *module)
{
  const struct wasm_module *wasm = module->wasm;
  emit (module, ".type_texts = \"");
  for (uint32_t i = 0; i < wasm->types.count; i++)
    {
      write_letters (module, wasm->types.items[i].params);
      emit (module, ":");
      write_letters (module, wasm->types.items[i].results);
      emit (module, "\\0");
    }
  emit (module, "\",\n.function_types = (const uint32_t[]) {");
  for (uint32_t i = 0; i < wasm->functions.count; i++)
    emit (module, "%u,", wasm->functions.items[i].type);
  emit (module, "},\n.tag_types = (const uint32_t[]) {");
  for (uint32_t i = 0; i < wasm->tags.count; i++)
    emit (module, "%u,", wasm->tags.items[i].type);
  emit (module, "},\n");
}

static void
write_function_names (const struct native_module *module)
{
  const struct wasm_module *wasm = module->wasm;
  struct wasm_name *exported
      = XCNEWVEC (struct wasm_name, wasm->functions.count);
  for (uint32_t i = wasm->exports.count; i-- > 0;)
    if (wasm->exports.items[i].kind == WASM_KIND_FUNCTION)
      exported[wasm->exports.items[i].index] = wasm->exports.items[i].name;

  emit (module, ".function_names = \"\"\n");
  for (uint32_t i = wasm->imported[WASM_KIND_FUNCTION];
       i < wasm->functions.count; i++)
    {
      char *text = shown_function_name (wasm, i, exported[i]);
      write_literal (module->source, text, strlen (text) + 1);
      emit (module, "\n");
      free (text);
    }
  emit (module, ",\n");
  free (exported);
}

static void
write_storage (const struct native_module *module)
{
  const struct wasm_module *wasm = module->wasm;
  emit (module, ".table_limits = (const struct wo_limits[]) {\n");
  for (uint32_t i = 0; i < wasm->tables.count; i++)
    write_limits (module, wasm->tables.items[i].limits,
                  type_letter (wasm->tables.items[i].type));
  emit (module, "},\n.memory_limits = (const struct wo_limits[]) {\n");
  for (uint32_t i = 0; i < wasm->memories.count; i++)
    write_limits (module, wasm->memories.items[i].limits, 0);
  emit (module, "},\n.globals = (const struct wo_global[]) {\n");
  for (uint32_t i = 0; i < wasm->globals.count; i++)
    {
      struct wasm_global global = wasm->globals.items[i];
      if (i < wasm->imported[WASM_KIND_GLOBAL])
        global.value = (struct wasm_constant){ .op = WASM_I32_CONST };
      emit (module, "{ '%c', %d, ", type_letter (global.type),
            global.is_mutable);
      write_initializer (module, &global.value);
      emit (module, ", { %#" PRIx64 ", %#" PRIx64 " } },\n",
            global.value.bits[0], global.value.bits[1]);
    }
  emit (module, "},\n");
}

static void
end_segment (const struct native_module *module, enum wasm_segment_mode mode,
             uint32_t count, uint32_t target,
             const struct wasm_constant *offset)
{
  emit (module, ", %u, %u, ", count,
        mode == WASM_ACTIVE ? target : WO_NO_INDEX);
  if (mode == WASM_ACTIVE)
    write_initializer (module, offset);
  emit (module, "},\n");
}

static void
write_segments (const struct native_module *module)
{
  const struct wasm_module *wasm = module->wasm;
  emit (module, ".elements = (const struct wo_segment[]) {\n");
  for (uint32_t i = 0; i < wasm->elements.count; i++)
    {
      /* An empty segment behaves as one that was dropped.  */
      const struct wasm_element_segment *segment = &wasm->elements.items[i];
      uint32_t count = segment->mode == WASM_DECLARATIVE ? 0 : segment->count;
      emit (module, "{ (const struct wo_initializer[]) {\n");
      for (uint32_t item = 0; item < count; item++)
        {
          write_initializer (module, &segment->items[item]);
          emit (module, ",\n");
        }
      emit (module, "}");
      end_segment (module, segment->mode, count, segment->table,
                   &segment->offset);
    }
  emit (module, "},\n.data = (const struct wo_segment[]) {\n");
  for (uint32_t i = 0; i < wasm->data.count; i++)
    {
      const struct wasm_data_segment *segment = &wasm->data.items[i];
      emit (module, "{ ");
      write_literal (module->source, segment->bytes.data, segment->bytes.size);
      end_segment (module, segment->mode, segment->bytes.size, 0,
                   &segment->offset);
    }
  emit (module, "},\n");
}

static void
write_imports (const struct native_module *module)
{
  const struct wasm_module *wasm = module->wasm;
  emit (module, ".imports = (const struct wo_import[]) {\n");
  for (uint32_t i = 0; i < wasm->imports.count; i++)
    {
      emit (module, "{ %d, %u", wasm->imports.items[i].kind,
            wasm->imports.items[i].index);
      if (module->has_adapter[i])
        emit (module, ", (wasmopt_code) @_adapter_%u", i);
      emit (module, " },\n");
    }
  emit (module, "},\n.imported = {");
  for (int kind = 0; kind < WASM_KIND_COUNT; kind++)
    emit (module, "%u,", wasm->imported[kind]);
  emit (module, "},\n");
}

/* The address of a thread's variable is not a constant.  */
static void
define_instance (const struct native_module *module)
{
  const struct wasm_module *wasm = module->wasm;
  emit (module,
        "static @_STORAGE struct wasmopt_table @_own_tables[%u];\n"
        "static @_STORAGE struct wasmopt_tag @_own_tags[%u];\n"
        "static @_STORAGE bool @_dropped_elements[%u], @_dropped_data[%u];\n"
        "#define @_INSTANCE { \\\n"
        ".module = &@_description, .types = @_types, \\\n"
        ".functions = @_functions, .tables = @_tables, .tags = @_tags, \\\n"
        ".memory = &@_memory, .memory_base = &@_memory_base, \\\n"
        ".globals = @_globals, .imported_globals = @_imported_globals, \\\n"
        ".own_tables = @_own_tables, .own_tags = @_own_tags, \\\n"
        ".dropped_elements = @_dropped_elements, \\\n"
        ".dropped_data = @_dropped_data }\n",
        wasm->tables.count, wasm->tags.count, wasm->elements.count,
        wasm->data.count);
  if (module->is_thread_local)
    emit (module, "_Thread_local struct wasmopt_instance @_instance;\n");
  else
    emit (module, "struct wasmopt_instance @_instance = @_INSTANCE;\n");
  emit (module,
        "static inline struct wasmopt_instance *@_make_instance (void) {\n");
  if (module->is_thread_local)
    emit (module, "@_instance = (struct wasmopt_instance) @_INSTANCE;\n");
  emit (module, "return &@_instance; }\n");
}

void
write_instance (const struct native_module *module, enum wo_bounds bounds)
{
  const struct wasm_module *wasm = module->wasm;
  emit (module,
        "static const struct wo_description @_description = {\n"
        ".version = WO_RUNTIME_VERSION, .bounds = %d,\n"
        ".is_thread_local = %d,\n"
        ".count = { %u, %u, %u, %u, %u },\n"
        ".type_count = %u, .import_count = %u,\n"
        ".element_count = %u, .data_count = %u, .start = %u,\n",
        bounds, module->is_thread_local, wasm->functions.count,
        wasm->tables.count, wasm->memories.count, wasm->globals.count,
        wasm->tags.count, wasm->types.count, wasm->imports.count,
        wasm->elements.count, wasm->data.count, wasm->start);
  if (wasm->functions.count > wasm->imported[WASM_KIND_FUNCTION])
    emit (module, ".code = @_code,\n");
  write_types (module);
  write_function_names (module);
  write_imports (module);
  write_storage (module);
  write_segments (module);
  emit (module, "};\n");
  define_instance (module);
}
