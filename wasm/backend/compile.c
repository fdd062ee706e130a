/* The stages from a lowered graph to a function in an object.  */

#include "passes/dump.h"
#include "wasm/backend/code.h"
#include "wasm/backend/compile.h"
#include "wasm/format/call-notes.h"
#include "wasm/format/limits.h"
#include "wasm/object/parts.h"

static const struct
{
  const char *name;
  void (*run) (struct wasm_function *function);
} stages[] = {
  { "stackify", wo_stackify },         { "select", wo_select_instructions },
  { "likelihood", wo_weigh_branches }, { "locals", wo_assign_locals },
  { "tidy-nodes", wo_tidy_nodes },     { "latches", wo_split_latches },
  { "reducible", wo_make_reducible },  { "landings", wo_add_landings },
  { "structure", wo_place_markers },   { "polish", wo_polish },
  { "order", wo_order_ways },
};

struct wo_object *
wo_new_object (struct wo_module *module, bool as_text, const char *language)
{
  struct wo_object *object = XCNEW (struct wo_object);
  object->module = module;
  object->as_text = as_text;
  object->language = language;
  /* It comes before DWARF, so that stripping that does not renumber it.  */
  wo_new_section (object, WO_CALL_NOTES_SECTION);
  return object;
}

void
wo_free_object (struct wo_object *object)
{
  WO_FREE (object->bodies);
  WO_FREE (object->relocations);
  wo_bytes_free (&object->code);
  wo_bytes_free (&object->casts);
  wo_free_sections (object);
  free (object);
}

static char *
over_limit (size_t count, const char *what, size_t limit)
{
  /* libiberty's printf does not know %zu.  */
  return count <= limit
             ? NULL
             : xasprintf ("%lu %s, above WebAssembly engines' limit of %lu",
                          (unsigned long) count, what, (unsigned long) limit);
}

static char *
check_limits (const struct wasm_function *function, size_t size)
{
  size_t parameters = function->graph->signature->param_count, entries = 0;
  for (unsigned i = 0; i < function->body.count; i++)
    {
      const struct wasm_instruction *instruction = &function->body.items[i];
      if (wo_is_call (instruction->op)
          && instruction->signature->param_count > parameters)
        parameters = instruction->signature->param_count;
      if (instruction->op == WASM_BR_TABLE && instruction->index > entries)
        entries = instruction->index - 1;
    }
  char *message = over_limit (parameters, "parameters", WASM_MOST_PARAMETERS);
  if (!message)
    message = over_limit (function->locals.count, "locals", WASM_MOST_LOCALS);
  if (!message)
    message = over_limit (entries, "entries in a br_table",
                          WASM_LONGEST_BRANCH_TABLE);
  return message ? message
                 : over_limit (size, "bytes of code", WASM_LARGEST_BODY);
}

static void
free_code (struct wasm_function *function)
{
  for (unsigned i = 0; i < function->nodes.count; i++)
    {
      WO_FREE (function->nodes.items[i].code);
      WO_FREE (function->nodes.items[i].successors);
    }
  WO_FREE (function->nodes);
  WO_FREE (function->locals);
  WO_FREE (function->body);
  free (function->stacked_use);
  free (function->block_node);
}

char *
wo_add_function (struct wo_object *object, struct wo_function *graph,
                 bool is_never_inlined, const struct wo_options *options,
                 char **report)
{
  struct wasm_function function = { .graph = graph,
                                    .options = options,
                                    .is_never_inlined = is_never_inlined,
                                    .last_repair.end = WO_NO_NODE };
  wo_remove_unreachable_blocks (graph);
  for (size_t i = 0; i < ARRAY_SIZE (stages); i++)
    {
      wo_enter_stage (options, stages[i].name);
      stages[i].run (&function);
      wo_leave_stage (options, stages[i].name);
    }

  if (options->verify && graph->caught_tags)
    *report = wo_verify_unwinding (&function);
  for (size_t i = 0; i < ARRAY_SIZE (object->repairs); i++)
    object->repairs[i] += function.repairs[i];

  wo_enter_stage (options, "encode");
  size_t start = object->code.size;
  size_t size = wo_encode_function (object, &function);
  struct wo_body body = { graph->symbol, graph->signature,
                          object->code.size - size, object->code.size };
  WO_PUSH (object->bodies, body);
  char *message = check_limits (&function, size);
  if (object->as_text || options->dump)
    {
      char *text;
      FILE *out = open_memstream (&text, &size);
      wo_print_code (out, &function);
      fclose (out);
      wo_finish_dump (graph, text);
      if (object->as_text)
        {
          object->code.size = start;
          wo_put_bytes (&object->code, text, size);
        }
      free (text);
    }
  wo_leave_stage (options, "encode");
  free_code (&function);
  return message;
}

void
wo_print_repairs (FILE *out, const struct wo_object *object)
{
  fprintf (out,
           "wasmopt: unwind repairs to the caller: %u\n"
           "wasmopt: unwind repairs to an outer handler: %u\n",
           object->repairs[0], object->repairs[1]);
}

char *
wo_write_object (struct wo_object *object, FILE *out)
{
  size_t data = 0;
  for (unsigned i = 0; i < object->module->symbols.count; i++)
    if (wo_has_segment (object->module->symbols.items[i]))
      data += object->module->symbols.items[i]->size;
  if (data > WASM_LARGEST_MODULE)
    return over_limit (data, "bytes of data", WASM_LARGEST_MODULE);
  if (object->as_text)
    wo_write_text (object, out);
  else
    wo_write_binary (object, out);
  return NULL;
}
