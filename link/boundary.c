/* What happens to an exception that leaves an export.  The frames that it
   unwinds do not give back their stack, so a guard does:

     guard (arguments...)
     {
       stack = __stack_pointer;
       try { return function (arguments...); }
       catch (...) { __stack_pointer = stack; throw; }
     }

   Nothing outside can free a C++ exception, so it ends here, and the host gets
   another in its place.  Bindings get an Error.  Any other host gets an
   exception with a tag of no meaning; but the original goes on if C++ called
   that host, and so may yet catch it, or if the host has asked for its tag. */

#include "link/maker.h"

/* These run with no stack, are part of unwinding, or cannot throw.  */
static const char unguarded[]
    = "wasi_thread_start __wasm* __cxa_* _Unwind_* __gxx_* malloc free";

struct boundary
{
  struct symbol *cxx_tag;  /* Null unless C++ exceptions end here.  */
  struct symbol *reporter; /* Hands one to the bindings; or null.  */
  /* Without that: the tag of what replaces it, and a global that is 1 while an
     export runs.  */
  struct symbol *spent_tag, *is_running;
};

static bool
has_tags (const struct link *link)
{
  FOR_EACH (tag, link->chunks[WO_ENTITY_TAG])
    if (tag->is_live)
      return true;
  return false;
}

static bool
may_throw (const struct chunk *function)
{
  FOR_RELOCATIONS (relocation, function)
    if (relocation->type == RELOCATE_TAG_INDEX
        || is_direct_call (function, relocation)
        || is_indirect_call (function, relocation))
      return true;
  return false;
}

static void
put_own_call (struct maker *maker, struct symbol *function)
{
  put_call (maker, function, function->chunk->shape);
}

static void
put_try (struct maker *maker)
{
  wo_put_decoded (&maker->code, &(struct wasm_decoded){
                                    .op = WASM_TRY, .type = WASM_TYPE_NONE });
}

/* Give GLOBAL, unless it is null, the value that LOCAL has kept.  */

static void
put_restore (struct maker *maker, struct symbol *global, uint32_t local)
{
  if (!global)
    return;
  wo_put_op (&maker->code, WASM_LOCAL_GET, local);
  put_global (maker, WASM_GLOBAL_SET, global);
}

/* The exception is on the engine's stack.  */

static void
put_cxx_ending (struct maker *maker, const struct boundary *boundary,
                uint32_t was_running)
{
  if (boundary->reporter)
    {
      put_own_call (maker, boundary->reporter);
      return;
    }
  wo_put_op (&maker->code, WASM_LOCAL_GET, was_running);
  wo_put_if (&maker->code);
  wo_put_op (&maker->code, WASM_RETHROW, 1);
  wo_put_op (&maker->code, WASM_END, 0);
  put_own_call (maker, find_symbol (maker->link, "__cxa_begin_catch"));
  wo_put_op (&maker->code, WASM_DROP, 0);
  put_own_call (maker, find_symbol (maker->link, "__cxa_end_catch"));
  put_reference (maker, WASM_THROW, RELOCATE_TAG_INDEX, boundary->spent_tag);
}

static struct symbol *
make_guard (struct link *link, const struct boundary *boundary,
            struct symbol *function)
{
  struct type *type = function->chunk->shape.type;
  uint32_t stack = wo_remaining (&type->parameters), was_running = stack + 1;
  struct maker maker = start_function (
      link, concat ("__wasmopt_guard:", function->name, NULL), type, 2);
  put_global (&maker, WASM_GLOBAL_GET, link->stack_pointer);
  wo_put_op (&maker.code, WASM_LOCAL_SET, stack);
  if (boundary->is_running)
    {
      put_global (&maker, WASM_GLOBAL_GET, boundary->is_running);
      wo_put_op (&maker.code, WASM_LOCAL_SET, was_running);
      wo_put_i32 (&maker.code, 1);
      put_global (&maker, WASM_GLOBAL_SET, boundary->is_running);
    }

  put_try (&maker);
  if (boundary->cxx_tag)
    put_try (&maker);
  put_locals (&maker.code, stack);
  put_call (&maker, function, (struct shape){ .type = type });
  put_restore (&maker, boundary->is_running, was_running);
  wo_put_op (&maker.code, WASM_RETURN, 0);
  if (boundary->cxx_tag)
    {
      put_reference (&maker, WASM_CATCH, RELOCATE_TAG_INDEX,
                     boundary->cxx_tag);
      put_restore (&maker, link->stack_pointer, stack);
      put_cxx_ending (&maker, boundary, was_running);
      wo_put_op (&maker.code, WASM_END, 0);
    }
  wo_put_op (&maker.code, WASM_CATCH_ALL, 0);
  put_restore (&maker, link->stack_pointer, stack);
  put_restore (&maker, boundary->is_running, was_running);
  wo_put_op (&maker.code, WASM_RETHROW, 0);
  wo_put_op (&maker.code, WASM_END, 0);
  wo_put_op (&maker.code, WASM_UNREACHABLE, 0);
  struct symbol *guard = finish_function (&maker);
  mark_symbol (link, guard);
  return guard;
}

static struct boundary
plan_boundary (struct link *link)
{
  struct symbol *tag = find_symbol (link, CXX_TAG);
  if (!is_live (tag))
    return (struct boundary){ 0 };
  if (link->exception_reporter)
    return (struct boundary){ tag, .reporter = link->exception_reporter };
  if (tag->export_name || tag->chunk->import_module
      || !function_of (find_symbol (link, "__cxa_begin_catch"))
      || !function_of (find_symbol (link, "__cxa_end_catch")))
    return (struct boundary){ 0 };
  struct chunk *spent = new_chunk (link, WO_ENTITY_TAG, "__wasmopt_spent");
  spent->shape.type = empty_type (link);
  return (struct boundary){ tag, .spent_tag = symbol_of (link, spent),
                            .is_running
                            = new_global (link, "__wasmopt_running", 0) };
}

/* Some engines refuse exception instructions, so a module that has none gets
   them only on request.  */

void
guard_exports (struct link *link)
{
  if (link->options->relocatable
      || !(has_tags (link) || link->options->encoding || link->host_may_throw))
    return;
  struct boundary boundary = plan_boundary (link);
  struct export *entry = NULL;
  for (unsigned i = 0; i < link->exports.count; i++)
    {
      struct export *export = &link->exports.items[i];
      if (is_entry (link, export))
        entry = export;
      else if (function_of (export->original)
               && !matches (export->original->name, unguarded)
               && may_throw (export->symbol->chunk))
        {
          export->symbol = make_guard (link, &boundary, export->symbol);
          link->has_guards = true;
        }
    }
  /* The entry need only say that it is running.  */
  if (entry && link->has_guards && boundary.is_running)
    entry->symbol = make_guard (link, &boundary, entry->symbol);
}
