/* An object as text for people to read, in the style of WebAssembly's text
   format.  Symbols stand where the linker will put numbers.  */

#include <inttypes.h>
#include <math.h>

#include "graph/text.h"
#include "passes/abi.h"
#include "wasm/backend/code.h"
#include "wasm/object/parts.h"

/* Deeper nesting is not indented further.  */
#define DEEPEST_INDENT 40

static void
print_string (FILE *out, const char *text)
{
  wo_print_quoted (out, (const unsigned char *) text, strlen (text));
}

static void
print_name (FILE *out, const struct wo_symbol *symbol)
{
  bool plain = true;
  for (const char *letter = symbol->name; *letter; letter++)
    plain &= *letter > ' ' && *letter < 127 && !strchr ("\"(),;[]{}", *letter);
  putc ('$', out);
  if (plain)
    fputs (symbol->name, out);
  else
    print_string (out, symbol->name);
}

static void
print_address (FILE *out, const struct wo_symbol *symbol, int64_t number)
{
  if (symbol)
    print_name (out, symbol);
  if (!symbol || number)
    fprintf (out, symbol ? "%+" PRId64 : "%" PRId64, number);
}

static void
print_signature (FILE *out, const struct wo_signature *signature)
{
  for (unsigned i = 0; i < signature->param_count; i++)
    fprintf (out, "%s%s%s", i ? " " : " (param ",
             wo_type_name (signature->params[i].type),
             i + 1 == signature->param_count ? ")" : "");
  if (signature->result != WO_VOID)
    fprintf (out, " (result %s)", wo_type_name (signature->result));
}

static void
print_float (FILE *out, uint64_t bits, bool is_single)
{
  float single;
  double number;
  memcpy (&single, &bits, sizeof single);
  memcpy (&number, &bits, sizeof number);
  if (is_single)
    number = single;
  if (isnan (number))
    fprintf (out, " %snan:0x%" PRIx64, signbit (number) ? "-" : "",
             bits & (((uint64_t) 1 << (is_single ? 23 : 52)) - 1));
  else
    fprintf (out, " %.*g", is_single ? 9 : 17, number);
}

static void
print_catches (FILE *out, const struct wasm_instruction *table)
{
  if (!table->catches.tags)
    fprintf (out, " (catch_all_ref %u)", table->catches.label);
  for (unsigned tag = 0; tag < WO_TAG_COUNT; tag++)
    if (table->catches.tags >> tag & 1)
      fprintf (out, " (catch $%s %u)", wo_tags[tag].name,
               table->catches.label);
}

static bool
is_imported (const struct wo_symbol *symbol)
{
  for (unsigned tag = 0; tag < WO_TAG_COUNT; tag++)
    if (strcmp (symbol->name, wo_tags[tag].thrower) == 0)
      return false;
  return symbol->kind == WO_SYMBOL_FUNCTION && !symbol->defined;
}

static void
print_immediate (FILE *out, const struct wasm_instruction *instruction)
{
  enum wasm_immediate immediate = wasm_ops[instruction->op].immediate;
  switch (immediate)
    {
    case IMMEDIATE_OPENS:
    case IMMEDIATE_CATCHES:
      if (instruction->type != WO_VOID)
        fprintf (out, " (result %s)",
                 instruction->type == WASM_EXNREF
                     ? "exnref"
                     : wo_type_name (instruction->type));
      if (immediate == IMMEDIATE_CATCHES)
        print_catches (out, instruction);
      break;
    case IMMEDIATE_TAG:
      fprintf (out, " $%s", wo_tags[wo_tag_of (instruction)].name);
      break;
    case IMMEDIATE_LABEL:
    case IMMEDIATE_LOCAL:
      fprintf (out, " %u", instruction->index);
      break;
    case IMMEDIATE_TABLE:
      for (unsigned i = 0; i < instruction->index; i++)
        fprintf (out, " %u", instruction->targets[i]);
      break;
    case IMMEDIATE_FUNCTION:
      putc (' ', out);
      print_name (out, instruction->symbol);
      break;
    case IMMEDIATE_SIGNATURE:
      print_signature (out, instruction->signature);
      break;
    case IMMEDIATE_GLOBAL:
      fprintf (out, " $%s", wo_global_names[instruction->number]);
      break;
    case IMMEDIATE_MEMORY:
    case IMMEDIATE_MEMORY_LANE:
      if (instruction->symbol || instruction->number)
        {
          fputs (" offset=", out);
          print_address (out, instruction->symbol, instruction->number);
        }
      if (immediate == IMMEDIATE_MEMORY)
        break;
      /* Fall through.  */
    case IMMEDIATE_LANE:
      fprintf (out, " %u", (unsigned) instruction->lane);
      break;
    case IMMEDIATE_I32:
    case IMMEDIATE_I64:
      putc (' ', out);
      print_address (out, instruction->symbol, instruction->number);
      break;
    case IMMEDIATE_F32:
    case IMMEDIATE_F64:
      print_float (out, instruction->bits[0], immediate == IMMEDIATE_F32);
      break;
    case IMMEDIATE_V128:
      fprintf (out, " i64x2 0x%016" PRIx64 " 0x%016" PRIx64,
               instruction->bits[0], instruction->bits[1]);
      break;
    case IMMEDIATE_SHUFFLE:
      for (unsigned i = 0; i < 16; i++)
        fprintf (out, " %u", ((const unsigned char *) instruction->bits)[i]);
      break;
    default:
      break;
    }
}

static void
print_linkage (FILE *out, const struct wo_symbol *symbol)
{
  if (symbol->binding != WO_BIND_GLOBAL)
    fputs (symbol->binding == WO_BIND_WEAK ? " (@weak)" : " (@local)", out);
  if (symbol->export_name)
    {
      fputs (" (export ", out);
      print_string (out, symbol->export_name);
      putc (')', out);
    }
}

void
wo_print_code (FILE *out, const struct wasm_function *function)
{
  const struct wo_function *graph = function->graph;
  fputs ("  (func ", out);
  print_name (out, graph->symbol);
  print_linkage (out, graph->symbol);
  print_signature (out, graph->signature);
  unsigned first = graph->signature->param_count;
  for (unsigned i = first; i < function->locals.count; i++)
    fprintf (out, "%s%s%s", i == first ? "\n    (local " : " ",
             wo_type_name (function->locals.items[i]),
             i + 1 == function->locals.count ? ")" : "");

  int depth = 2;
  for (unsigned i = 0; i < function->body.count; i++)
    {
      const struct wasm_instruction *instruction = &function->body.items[i];
      bool divides
          = instruction->op == WASM_ELSE || instruction->op == WASM_CATCH;
      depth -= divides || wo_closes (instruction->op);
      fprintf (out, "\n%*s%s",
               2 * (depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT), "",
               wasm_ops[instruction->op].text);
      print_immediate (out, instruction);
      if (instruction->is_hinted)
        fputs (instruction->leaning == WASM_SELDOM_TRUE ? " ;; seldom"
                                                        : " ;; mostly",
               out);
      if (instruction->is_cold)
        fputs (" ;; cold", out);
      depth += divides || wo_opens (instruction->op);
    }
  fputs (")\n", out);
}

static void
print_data (FILE *out, const struct wo_symbol *symbol)
{
  char *segment = wo_segment_name (symbol);
  fputs ("  (data ", out);
  print_name (out, symbol);
  print_linkage (out, symbol);
  fputs (" (@section ", out);
  print_string (out, segment);
  free (segment);
  fprintf (out, ") (@size %" PRIu32 ") (@align %" PRIu32 ")", symbol->size,
           symbol->align);
  for (uint32_t at = 0; symbol->bytes && at < symbol->size; at += 32)
    {
      fputs ("\n    ", out);
      wo_print_quoted (out, symbol->bytes + at,
                       symbol->size - at < 32 ? symbol->size - at : 32);
    }
  for (unsigned i = 0; i < symbol->pointers.count; i++)
    {
      const struct wo_data_pointer *pointer = &symbol->pointers.items[i];
      fprintf (out, "\n    (@pointer %" PRIu32 " ", pointer->offset);
      print_address (out, pointer->target, pointer->addend);
      putc (')', out);
    }
  fputs (")\n", out);
}

static void
print_import (FILE *out, struct wo_module *module,
              const struct wo_symbol *symbol)
{
  fputs ("  (import ", out);
  print_string (out, symbol->import_module ? symbol->import_module : "env");
  putc (' ', out);
  print_string (out, symbol->import_name ? symbol->import_name : symbol->name);
  fputs (" (func ", out);
  print_name (out, symbol);
  print_linkage (out, symbol);
  if (symbol->signature)
    print_signature (out, wo_lowered_signature (module, symbol->signature));
  fputs ("))\n", out);
}

void
wo_write_text (const struct wo_object *object, FILE *out)
{
  struct wo_module *module = object->module;
  fputs ("(module\n", out);
  for (unsigned i = 0; i < module->symbols.count; i++)
    if (is_imported (module->symbols.items[i]))
      print_import (out, module, module->symbols.items[i]);
  if (object->code.size)
    fwrite (object->code.data, 1, object->code.size, out);
  for (unsigned i = 0; i < module->symbols.count; i++)
    {
      const struct wo_symbol *symbol = module->symbols.items[i];
      if (wo_has_segment (symbol))
        print_data (out, symbol);
      else if (symbol->alias_of)
        {
          fputs ("  (@alias ", out);
          print_name (out, symbol);
          print_linkage (out, symbol);
          putc (' ', out);
          print_name (out, symbol->alias_of);
          fputs (")\n", out);
        }
    }
  for (unsigned i = 0; i < module->constructors.count; i++)
    {
      fprintf (out, "  (@constructor %u ",
               module->constructors.items[i].priority);
      print_name (out, module->constructors.items[i].function);
      fputs (")\n", out);
    }
  fputs (")\n", out);
}
