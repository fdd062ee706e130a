/* Visiting, and changing, every index by which a module's parts name each
   other.  */

#include "wasm/optimize/edit.h"

uint32_t
wo_space_size (const struct wasm_module *module, enum wasm_space space)
{
  return space == SPACE_TYPES      ? module->types.count
         : space == SPACE_ELEMENTS ? module->elements.count
         : space == SPACE_DATA     ? module->data.count
                               : wo_count_of (module, (enum wasm_kind) space);
}

/* Return whether *INDEX changed.  */

static bool
visit (struct wasm_visitor visitor, enum wasm_space space, uint32_t *index,
       enum wasm_op op)
{
  uint32_t old = *index;
  *index = visitor.visit (visitor.context, space, old, op);
  return *index != old;
}

/* The space of an instruction's member INDEX, or SPACE_COUNT.  */

static enum wasm_space
space_of_index (const struct wasm_decoded *instruction)
{
  switch (wasm_ops[instruction->op].immediate)
    {
    case IMMEDIATE_OPENS:
    case IMMEDIATE_CATCHES:
      return instruction->type ? SPACE_COUNT : SPACE_TYPES;
    case IMMEDIATE_SIGNATURE:
      return SPACE_TYPES;
    case IMMEDIATE_TAG:
      return SPACE_TAGS;
    case IMMEDIATE_FUNCTION:
      return SPACE_FUNCTIONS;
    case IMMEDIATE_GLOBAL:
      return SPACE_GLOBALS;
    case IMMEDIATE_ONE_TABLE:
    case IMMEDIATE_TWO_TABLES:
      return SPACE_TABLES;
    case IMMEDIATE_ELEMENTS:
    case IMMEDIATE_ELEMENTS_TABLE:
      return SPACE_ELEMENTS;
    case IMMEDIATE_DATA:
    case IMMEDIATE_DATA_ZERO:
      return SPACE_DATA;
    default:
      return SPACE_COUNT;
    }
}

/* Return whether INSTRUCTION changed.  CATCHES then holds its clauses.  */

static bool
visit_instruction (struct wasm_visitor visitor,
                   struct wasm_decoded *instruction, struct wo_bytes *catches)
{
  enum wasm_op op = instruction->op;
  enum wasm_immediate immediate = wasm_ops[op].immediate;
  enum wasm_space space = space_of_index (instruction);
  bool changed = space != SPACE_COUNT
                 && visit (visitor, space, &instruction->index, op);
  if (immediate == IMMEDIATE_SIGNATURE || immediate == IMMEDIATE_TWO_TABLES
      || immediate == IMMEDIATE_ELEMENTS_TABLE)
    changed |= visit (visitor, SPACE_TABLES, &instruction->table, op);
  if (op == WASM_TRY_TABLE && instruction->count)
    {
      catches->size = 0;
      for (uint32_t i = 0; i < instruction->count; i++)
        {
          struct wasm_catch clause = wo_get_catch (&instruction->list);
          if (clause.tag != WASM_NO_INDEX)
            changed |= visit (visitor, SPACE_TAGS, &clause.tag, op);
          wo_put_catch (catches, clause);
        }
      instruction->list = wo_read_bytes (catches);
    }
  return changed;
}

static void
visit_body (struct wasm_module *module, uint32_t function,
            struct wasm_visitor visitor)
{
  struct wasm_span *body = &module->functions.items[function].body;
  struct wasm_decoder decoder = wo_open_span (*body);
  wo_skip_locals (&decoder);
  struct wo_bytes out = { 0 }, catches = { 0 };
  const unsigned char *copied = body->data;
  for (struct wasm_decoded next; wo_decode (&decoder, &next);)
    if (visit_instruction (visitor, &next, &catches))
      {
        wo_put_bytes (&out, copied, next.start - copied);
        wo_put_decoded (&out, &next);
        copied = decoder.in.next;
      }
  if (out.size)
    {
      wo_put_bytes (&out, copied, decoder.in.end - copied);
      *body = wo_keep_bytes (module, &out);
    }
  wo_bytes_free (&catches);
}

static void
visit_constant (struct wasm_visitor visitor, struct wasm_constant *constant)
{
  if (constant->op == WASM_REF_FUNC)
    visit (visitor, SPACE_FUNCTIONS, &constant->index, constant->op);
  else if (constant->op == WASM_GLOBAL_GET)
    visit (visitor, SPACE_GLOBALS, &constant->index, constant->op);
}

static void
visit_elements (struct wasm_visitor visitor,
                struct wasm_element_segment *segment)
{
  if (segment->mode == WASM_ACTIVE)
    visit (visitor, SPACE_TABLES, &segment->table, WASM_NOP);
  visit_constant (visitor, &segment->offset);
  for (uint32_t i = 0; i < segment->count; i++)
    if (segment->items[i].op == WASM_REF_FUNC)
      visit (visitor, SPACE_FUNCTIONS, &segment->items[i].index,
             WASM_TABLE_INIT);
    else
      visit_constant (visitor, &segment->items[i]);
}

void
wo_visit_entry (struct wasm_module *module, enum wasm_space space,
                uint32_t index, struct wasm_visitor visitor)
{
  switch (space)
    {
    case SPACE_FUNCTIONS:
      visit (visitor, SPACE_TYPES, &module->functions.items[index].type,
             WASM_NOP);
      if (index >= module->imported[WASM_KIND_FUNCTION])
        visit_body (module, index, visitor);
      break;
    case SPACE_GLOBALS:
      visit_constant (visitor, &module->globals.items[index].value);
      break;
    case SPACE_TAGS:
      visit (visitor, SPACE_TYPES, &module->tags.items[index].type, WASM_NOP);
      break;
    case SPACE_ELEMENTS:
      visit_elements (visitor, &module->elements.items[index]);
      break;
    case SPACE_DATA:
      visit_constant (visitor, &module->data.items[index].offset);
      break;
    default:
      break;
    }
}

void
wo_visit_interface (struct wasm_module *module, struct wasm_visitor visitor)
{
  for (uint32_t i = 0; i < module->exports.count; i++)
    visit (visitor, (enum wasm_space) module->exports.items[i].kind,
           &module->exports.items[i].index, WASM_NOP);
  if (module->start != WASM_NO_INDEX)
    visit (visitor, SPACE_FUNCTIONS, &module->start, WASM_NOP);
}

void
wo_visit_module (struct wasm_module *module, struct wasm_visitor visitor)
{
  wo_visit_interface (module, visitor);
  for (unsigned space = 0; space < SPACE_COUNT; space++)
    for (uint32_t i = 0; i < wo_space_size (module, space); i++)
      wo_visit_entry (module, space, i, visitor);
}
