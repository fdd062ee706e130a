/* Printing the graph as text.  The verifier quotes broken instructions, so
   nothing here counts on operands, phis and edges being in order.  */

#include <inttypes.h>
#include <libiberty/safe-ctype.h>
#include <math.h>

#include "graph/text.h"

const char *const wo_flag_words[]
    = { "nowrap",  "volatile", "signed",   "const",     "pure",   "unwinds",
        "notrap",  "tail",     "buffered", "returning", "halved", "copy1",
        "copy2",   "copy3",    "copy4",    "copy5",     "copy6",  "copy7",
        "copy8",   "copy9",    "copy10",   "copy11",    "copy12", "acquire",
        "release", "total",    NULL };
const char *const wo_stage_words[]
    = { "source", "abi", "narrow", "frame", NULL };
const char *const wo_role_words[]
    = { "value", "aggregate", "result", "chain", "rest", NULL };

void
wo_print_quoted (FILE *out, const unsigned char *bytes, size_t size)
{
  fputc ('"', out);
  for (size_t i = 0; i < size; i++)
    if (ISPRINT (bytes[i]) && bytes[i] != '"' && bytes[i] != '\\')
      fputc (bytes[i], out);
    else
      fprintf (out, "\\%02x", bytes[i]);
  fputc ('"', out);
}

static void
print_symbol_name (FILE *out, const struct wo_symbol *symbol)
{
  const char *end = symbol->name;
  while (ISIDNUM (*end) || *end == '.')
    end++;
  fputc ('@', out);
  if (*end || end == symbol->name)
    wo_print_quoted (out, (const unsigned char *) symbol->name,
                     strlen (symbol->name));
  else
    fputs (symbol->name, out);
}

static void
print_offset (FILE *out, int64_t offset)
{
  if (offset)
    fprintf (out, "%+" PRId64, offset);
}

static void
print_name (FILE *out, const struct wo_names *names, unsigned id,
            const char *stem)
{
  if (id < names->count && names->by_id[id])
    fputs (names->by_id[id], out);
  else
    fprintf (out, "%s%" PRIu64, stem, id + names->shift);
}

void
wo_print_block_name (FILE *out, const struct wo_function *function,
                     const struct wo_block *block)
{
  print_name (out, &function->block_names, block->id, "b");
}

/* In decimal, unless it is a NaN or an infinity.  */

static void
print_float (FILE *out, const struct wo_value *constant)
{
  union
  {
    uint64_t bits;
    double number;
  } wide = { constant->bits[0] };
  union
  {
    uint32_t bits;
    float number;
  } single = { constant->bits[0] };
  bool is_single = constant->type == WO_F32;
  double number = is_single ? single.number : wide.number;
  if (isfinite (number))
    fprintf (out, "%.*g", is_single ? 9 : 17, number);
  else
    fprintf (out, "0x%" PRIx64, constant->bits[0]);
}

static void
print_wide_bits (FILE *out, const uint64_t bits[2])
{
  if (bits[1])
    fprintf (out, "0x%" PRIx64 "%016" PRIx64, bits[1], bits[0]);
  else
    fprintf (out, "0x%" PRIx64, bits[0]);
}

static void
print_constant (FILE *out, const struct wo_value *constant)
{
  enum wo_type type = constant->type;
  if (type == WO_BOOL)
    fputs (constant->bits[0] ? "true" : "false", out);
  else if (type == WO_I32 || type == WO_I64)
    fprintf (out, "%" PRId64, wo_signed_value (constant));
  else if (type == WO_F32 || type == WO_F64)
    print_float (out, constant);
  else
    print_wide_bits (out, constant->bits);
  if (type != WO_BOOL && type != WO_I32)
    fprintf (out, ":%s", wo_type_name (type));
}

void
wo_print_operand (FILE *out, const struct wo_function *function,
                  const struct wo_value *value)
{
  if (!value)
    fputs ("null", out);
  else if (value->opcode == WO_CONST)
    print_constant (out, value);
  else if (value->opcode == WO_UNDEF)
    fprintf (out, "undef:%s", wo_type_name (value->type));
  else if (value->opcode == WO_PARAM)
    fprintf (out, "arg%u", value->index);
  else if (value->opcode == WO_ADDRESS)
    {
      print_symbol_name (out, value->address.symbol);
      print_offset (out, value->address.offset);
    }
  else if (value->opcode == WO_SLOT)
    {
      fprintf (out, "$%u", value->address.slot->id);
      print_offset (out, value->address.offset);
    }
  else
    {
      fputc ('%', out);
      print_name (out, &function->value_names, value->id, "");
    }
}

static void
print_param (FILE *out, const struct wo_param *param)
{
  fputs (wo_type_name (param->type), out);
  if (param->role != WO_ROLE_VALUE)
    fprintf (out, " %s", wo_role_words[param->role]);
  if (param->size)
    fprintf (out, " size=%u", param->size);
  if (param->align)
    fprintf (out, " align=%u", param->align);
  if (param->scalar != WO_VOID)
    fprintf (out, " scalar=%s", wo_type_name (param->scalar));
}

static void
print_signature (FILE *out, const struct wo_signature *signature)
{
  const char *separator = "";
  fputc ('(', out);
  for (unsigned i = 0; i <= signature->param_count; i++)
    {
      if (signature->variadic && i == signature->fixed_count)
        {
          fprintf (out, "%s...", separator);
          separator = ", ";
        }
      if (i == signature->param_count)
        break;
      fputs (separator, out);
      print_param (out, &signature->params[i]);
      separator = ", ";
    }
  fputc (')', out);
  if (signature->result != WO_VOID)
    fprintf (out, " -> %s", wo_type_name (signature->result));
}

/* Whether the parser would work out CALL's signature from its operands.  */

static bool
signature_is_implied (const struct wo_value *call)
{
  const struct wo_signature *signature = call->signature;
  if (signature->variadic || signature->result != call->type
      || signature->param_count + 1 != call->operand_count)
    return false;
  for (unsigned i = 0; i < signature->param_count; i++)
    {
      const struct wo_param *param = &signature->params[i];
      if (param->role != WO_ROLE_VALUE || param->size || param->align
          || param->scalar != WO_VOID || !wo_operand (call, i)
          || param->type != wo_operand (call, i)->type)
        return false;
    }
  return true;
}

static void
print_operands (FILE *out, const struct wo_function *function,
                const struct wo_value *user, unsigned count)
{
  for (unsigned i = 0; i < count; i++)
    {
      fputs (i ? ", " : "", out);
      wo_print_operand (out, function, wo_operand (user, i));
    }
}

static void
print_call (FILE *out, const struct wo_function *function,
            const struct wo_value *call)
{
  wo_print_operand (out, function, wo_callee (call));
  fputs (" (", out);
  print_operands (out, function, call, call->operand_count - 1);
  fputc (')', out);
  if (call->signature && !signature_is_implied (call))
    {
      fputs (" as ", out);
      print_signature (out, call->signature);
    }
}

/* Edges from one block are told apart by their order among its successors.
   Those from different blocks may come in any order.  */

struct phi_entry
{
  const struct wo_edge *edge;
  const struct wo_value *value;
  unsigned rank;
};

static int
compare_phi_entries (const void *first, const void *second)
{
  const struct phi_entry *a = first, *b = second;
  if (a->rank != b->rank)
    return a->rank < b->rank ? -1 : 1;
  return (int) a->edge->successor_index - (int) b->edge->successor_index;
}

/* PLACES gives each block's place in the function, by id, or is null.  */

static void
print_phi (FILE *out, const struct wo_function *function,
           const struct wo_value *phi, const unsigned *places)
{
  unsigned count = phi->operand_count;
  struct phi_entry *entries = XNEWVEC (struct phi_entry, count);
  for (unsigned i = 0; i < count; i++)
    {
      const struct wo_edge *edge = phi->block->predecessors.items[i];
      unsigned id = edge->from->id;
      entries[i] = (struct phi_entry){ edge, wo_operand (phi, i),
                                       places ? places[id] : id };
    }
  qsort (entries, count, sizeof *entries, compare_phi_entries);
  for (unsigned i = 0; i < count; i++)
    {
      fputs (i ? ", [" : "[", out);
      wo_print_block_name (out, function, entries[i].edge->from);
      fputs (": ", out);
      wo_print_operand (out, function, entries[i].value);
      fputc (']', out);
    }
  free (entries);
}

static void
print_memory_ref (FILE *out, const struct wo_value *access)
{
  const struct wo_memory_ref *memory = &access->memory;
  enum wo_type type
      = wo_is_scalar_access (access) ? wo_accessed_type (access) : WO_VOID;
  if (memory->symbol)
    {
      fputs (" symbol=", out);
      print_symbol_name (out, memory->symbol);
    }
  if (memory->offset)
    fprintf (out, " offset=%" PRIu32, memory->offset);
  if (memory->size != wo_type_size (type))
    fprintf (out, " size=%u", memory->size);
  if (memory->align != (memory->size ? memory->size : 1))
    fprintf (out, " align=%u", memory->align);
  if (memory->alias_set)
    fprintf (out, " set=%d", memory->alias_set);
  if (memory->restrict_clique || memory->restrict_base)
    fprintf (out, " clique=%u base=%u", memory->restrict_clique,
             memory->restrict_base);
}

static void
print_immediates (FILE *out, const struct wo_value *instruction)
{
  enum wo_opcode opcode = instruction->opcode;
  if (wo_has (instruction, WO_HAS_MEMORY_REF | WO_IS_ATOMIC))
    print_memory_ref (out, instruction);
  else if (opcode == WO_ALLOCA)
    fprintf (out, " align=%u", instruction->index);
  else if (wo_has (instruction, WO_HAS_LANE))
    fprintf (out, " lane=%u", instruction->index);
  else if (opcode == WO_I8X16_SHUFFLE)
    {
      fputs (" lanes=", out);
      print_wide_bits (out, instruction->bits);
    }
}

static void
print_successors (FILE *out, const struct wo_function *function,
                  const struct wo_block *block)
{
  unsigned count = block->successors.count;
  /* Compared as printed, so that what is read back prints the same.  */
  char even[32], probability[32];
  snprintf (even, sizeof even, "%g", count ? 1.0F / count : 0);
  for (unsigned i = 0; i < count; i++)
    {
      const struct wo_edge *edge = block->successors.items[i];
      fputs (i ? ", " : " -> ", out);
      wo_print_block_name (out, function, edge->to);
      snprintf (probability, sizeof probability, "%g", edge->probability);
      if (strcmp (probability, even) != 0)
        fprintf (out, " %s", probability);
    }
}

static void
print_cases (FILE *out, const struct wo_value *instruction)
{
  for (unsigned i = 0; i < instruction->cases.count; i++)
    {
      const struct wo_case *item = &instruction->cases.items[i];
      fprintf (out, "%s%" PRIu64, i ? ", " : " cases ", item->low);
      if (item->high != item->low)
        fprintf (out, " to %" PRIu64, item->high);
      fprintf (out, ": %u", item->successor);
    }
}

static void
print_instruction (FILE *out, const struct wo_function *function,
                   const struct wo_value *instruction, const unsigned *places)
{
  const struct wo_block *block = instruction->block;
  if (instruction->type != WO_VOID)
    {
      wo_print_operand (out, function, instruction);
      fprintf (out, ": %s = ", wo_type_name (instruction->type));
    }
  fputs (wo_opcodes[instruction->opcode].text, out);
  for (unsigned bit = 0; wo_flag_words[bit]; bit++)
    if (instruction->flags >> bit & 1)
      fprintf (out, ".%s", wo_flag_words[bit]);

  if (instruction->operand_count)
    fputc (' ', out);
  if (instruction->opcode == WO_PHI && block
      && instruction->operand_count == block->predecessors.count)
    print_phi (out, function, instruction, places);
  else if (wo_has (instruction, WO_CALLS) && instruction->operand_count)
    print_call (out, function, instruction);
  else
    print_operands (out, function, instruction, instruction->operand_count);

  print_immediates (out, instruction);
  if (block && block->last == instruction)
    print_successors (out, function, block);
  if (instruction->opcode == WO_SWITCH)
    print_cases (out, instruction);
}

void
wo_print_instruction (FILE *out, const struct wo_function *function,
                      const struct wo_value *instruction)
{
  print_instruction (out, function, instruction, NULL);
}

static void
print_block (FILE *out, const struct wo_function *function,
             const struct wo_block *block, const unsigned *places)
{
  char frequency[32];
  snprintf (frequency, sizeof frequency, "%g", block->frequency);
  wo_print_block_name (out, function, block);
  fputc (':', out);
  if (strcmp (frequency, "1") != 0)
    fprintf (out, " frequency=%s", frequency);
  fputc ('\n', out);
  WO_FOR_INSTRUCTIONS (instruction, block)
    {
      fputs ("  ", out);
      print_instruction (out, function, instruction, places);
      if (instruction->location && function->module->expand_location)
        {
          struct wo_source_position position
              = function->module->expand_location (instruction->location);
          if (position.line)
            fprintf (out, " !%u:%u", position.line, position.column);
        }
      fputc ('\n', out);
    }
}

void
wo_print_function (FILE *out, const struct wo_function *function)
{
  fputs ("function ", out);
  print_symbol_name (out, function->symbol);
  fputc (' ', out);
  print_signature (out, function->signature);
  if (function->stage != WO_STAGE_SOURCE)
    fprintf (out, " stage=%s", wo_stage_words[function->stage]);
  if (function->optimize != 2)
    fprintf (out, " optimize=%u", function->optimize);
  if (function->caught_tags)
    fprintf (out, " catches=%u", function->caught_tags);
  if (function->exact)
    fputs (" exact", out);
  fputs (function->optimize_size ? " small {\n" : " {\n", out);

  for (unsigned i = 0; i < function->slots.count; i++)
    {
      const struct wo_slot *slot = function->slots.items[i];
      fprintf (out, "  slot $%u size=%" PRIu32 " align=%" PRIu32 "%s\n",
               slot->id, slot->size, slot->align,
               slot->is_argument_copy ? " argument_copy" : "");
    }

  unsigned *places = XCNEWVEC (unsigned, function->block_id_limit);
  unsigned place = 0;
  WO_FOR_BLOCKS (block, function)
    places[block->id] = place++;
  WO_FOR_BLOCKS (block, function)
    print_block (out, function, block, places);
  free (places);
  fputs ("}\n", out);
}

static void
print_header (FILE *out, const struct wo_module *module)
{
  fprintf (out, "wasmopt graph %d", WO_TEXT_VERSION);
  if (module->pointer_type != WO_I32)
    fprintf (out, " pointer=%s", wo_type_name (module->pointer_type));
  fputc ('\n', out);
}

static void
print_contents (FILE *out, const struct wo_symbol *symbol)
{
  fprintf (out, " size=%" PRIu32 " align=%" PRIu32, symbol->size,
           symbol->align);
  if (symbol->bytes)
    {
      fputs (" bytes=", out);
      wo_print_quoted (out, symbol->bytes, symbol->size);
    }
  for (unsigned i = 0; i < symbol->pointers.count; i++)
    {
      const struct wo_data_pointer *pointer = &symbol->pointers.items[i];
      fprintf (out, " [%" PRIu32 ": ", pointer->offset);
      print_symbol_name (out, pointer->target);
      print_offset (out, pointer->addend);
      fputc (']', out);
    }
}

static void
print_symbol (FILE *out, const struct wo_symbol *symbol)
{
  bool is_data = symbol->kind == WO_SYMBOL_DATA;
  fputs (is_data ? "data " : "declare ", out);
  print_symbol_name (out, symbol);
  if (!is_data && symbol->signature)
    {
      fputc (' ', out);
      print_signature (out, symbol->signature);
    }
  fputs (symbol->binding == WO_BIND_WEAK ? " weak" : "", out);
  fputs (symbol->binding == WO_BIND_LOCAL ? " local" : "", out);
  fputs (symbol->defined ? " defined" : "", out);
  fputs (symbol->read_only ? " read_only" : "", out);
  fputs (symbol->is_thread_local ? " thread_local" : "", out);
  fputs (symbol->is_string ? " string" : "", out);
  fputs (symbol->distinct ? " distinct" : "", out);
  if (is_data)
    print_contents (out, symbol);
  fputc ('\n', out);
}

static int
compare_symbols (const void *first, const void *second)
{
  const struct wo_symbol *const *a = first, *const *b = second;
  return strcmp ((*a)->name, (*b)->name);
}

/* The header, and the symbols that NAMED marks by id, or all if it is null. */

static void
print_declarations (FILE *out, const struct wo_module *module,
                    const bool *named)
{
  struct wo_symbol **sorted
      = XNEWVEC (struct wo_symbol *, module->symbols.count);
  unsigned count = 0;
  for (unsigned i = 0; i < module->symbols.count; i++)
    if (!named || named[i])
      sorted[count++] = module->symbols.items[i];
  qsort (sorted, count, sizeof *sorted, compare_symbols);
  print_header (out, module);
  for (unsigned i = 0; i < count; i++)
    print_symbol (out, sorted[i]);
  free (sorted);
}

static void
mark_symbol (const struct wo_value *value, bool *named)
{
  if (value->opcode == WO_ADDRESS)
    named[value->address.symbol->id] = true;
  else if (wo_is_scalar_access (value) && value->memory.symbol)
    named[value->memory.symbol->id] = true;
}

void
wo_print_file (FILE *out, const struct wo_function *function)
{
  const struct wo_module *module = function->module;
  bool *named = XCNEWVEC (bool, module->symbols.count);
  WO_FOR_BLOCKS (block, function)
    WO_FOR_INSTRUCTIONS (instruction, block)
      {
        mark_symbol (instruction, named);
        for (unsigned i = 0; i < instruction->operand_count; i++)
          if (wo_operand (instruction, i))
            mark_symbol (wo_operand (instruction, i), named);
      }
  print_declarations (out, module, named);
  free (named);
  fputc ('\n', out);
  wo_print_function (out, function);
}

void
wo_print_unit (FILE *out, const struct wo_unit *unit)
{
  print_declarations (out, unit->module, NULL);
  for (unsigned i = 0; i < unit->functions.count; i++)
    {
      fputc ('\n', out);
      wo_print_function (out, unit->functions.items[i]);
    }
}

char *
wo_unit_text (const struct wo_unit *unit)
{
  char *text;
  size_t size;
  FILE *out = open_memstream (&text, &size);
  wo_print_unit (out, unit);
  fclose (out);
  return text;
}
