/* Lifting blocks, loops, ifs and the branches to their labels.  */

#include "wasm/lift/lifting.h"

/* A module says nothing of how often its code runs.  So each loop is taken to
   go round this many times, as far as a nest of five.  */
#define ROUNDS 8
#define GREATEST_FREQUENCY 32768

static struct wasm_types
label_types (const struct construct *construct)
{
  return construct->op == WASM_LOOP ? construct->signature.params
                                    : construct->signature.results;
}

struct construct *
wo_open_construct (struct lifting *lifting, enum wasm_op op,
                   struct wasm_signature signature)
{
  struct construct construct
      = { .op = op,
          .signature = signature,
          .height = lifting->stack.count - signature.params.count,
          .frequency = 1,
          .handler = NO_HANDLER };
  if (lifting->constructs.count)
    {
      construct.frequency = WO_LAST (lifting->constructs).frequency;
      construct.handler = WO_LAST (lifting->constructs).handler;
    }
  if (op == WASM_LOOP && construct.frequency < GREATEST_FREQUENCY)
    construct.frequency *= ROUNDS;
  for (uint32_t i = 0; i < signature.results.count; i++)
    wo_lift_type (lifting, signature.results.items[i]);
  WO_PUSH (lifting->constructs, construct);
  return &WO_LAST (lifting->constructs);
}

static struct wo_block *
label_of (struct lifting *lifting, struct construct *construct)
{
  if (!construct->label)
    {
      struct wasm_types types = label_types (construct);
      construct->label = wo_lift_new_block (lifting);
      construct->label->frequency = construct->frequency;
      for (uint32_t i = types.count; i-- > 0;)
        wo_new_phi (construct->label, wo_lift_type (lifting, types.items[i]));
    }
  return construct->label;
}

/* Add an edge to TARGET's label, which takes the top of the stack there.  */

static void
add_edge_to (struct lifting *lifting, struct construct *target,
             float probability)
{
  struct wo_edge *edge = wo_add_edge (lifting->lifter.builder.block,
                                      label_of (lifting, target), probability);
  unsigned index = lifting->stack.count - label_types (target).count;
  WO_FOR_PHIS (phi, edge->to)
    wo_set_operand (phi, edge->predecessor_index,
                    lifting->stack.items[index++]);
}

void
wo_lift_branch (struct lifting *lifting, uint32_t label)
{
  struct wo_builder *builder = &lifting->lifter.builder;
  if (!builder->block)
    return;
  wo_build (builder, WO_JUMP, WO_VOID, NULL, NULL, NULL);
  add_edge_to (lifting, wo_construct_at (lifting, label), 1);
  builder->block = NULL;
}

static void
go_on_at_label (struct lifting *lifting, const struct construct *construct)
{
  lifting->stack.count = construct->height;
  wo_lift_resume (lifting, construct->label);
  if (construct->label)
    WO_FOR_PHIS (phi, construct->label)
      wo_lift_push (lifting, phi);
}

static void
lift_branch_if (struct lifting *lifting, uint32_t label)
{
  struct wo_builder *builder = &lifting->lifter.builder;
  struct construct *target = wo_construct_at (lifting, label);
  float probability = target->op == WASM_LOOP ? 1 - 1.0F / ROUNDS : 0.5F;
  wo_build_unary (builder, WO_BRANCH, wo_lift_condition (lifting));
  add_edge_to (lifting, target, probability);
  struct wo_block *rest = wo_lift_new_block (lifting);
  wo_add_edge (builder->block, rest, 1 - probability);
  builder->block = rest;
}

/* The successor by which the switch TABLE gets to LABEL.  */

static unsigned
successor_for (struct lifting *lifting, const struct wo_value *table,
               uint32_t label)
{
  struct construct *target = wo_construct_at (lifting, label);
  if (target->table != table)
    {
      target->table = table;
      target->successor = table->block->successors.count;
      add_edge_to (lifting, target, 0);
    }
  return target->successor;
}

static void
lift_branch_table (struct lifting *lifting,
                   const struct wasm_decoded *instruction)
{
  struct wo_builder *builder = &lifting->lifter.builder;
  struct wo_value *table
      = wo_build_unary (builder, WO_SWITCH, WO_POP (lifting->stack));
  struct wo_case *cases
      = wo_allocate (builder->function, instruction->count * sizeof *cases);
  unsigned count = 0;
  successor_for (lifting, table, instruction->index);
  struct wo_reader labels = instruction->list;
  for (uint32_t i = 0; i < instruction->count; i++)
    {
      unsigned to = successor_for (lifting, table, wo_get_uleb (&labels));
      if (count && cases[count - 1].successor == to
          && cases[count - 1].high + 1 == i)
        cases[count - 1].high = i;
      else if (to)
        cases[count++] = (struct wo_case){ i, i, to };
    }
  table->cases.items = cases;
  table->cases.count = count;
  const struct wo_edge_list *edges = &builder->block->successors;
  for (unsigned i = 0; i < edges->count; i++)
    edges->items[i]->probability = 1.0F / (float) edges->count;
  builder->block = NULL;
}

static void
lift_if (struct lifting *lifting, struct wasm_signature signature)
{
  struct wo_builder *builder = &lifting->lifter.builder;
  struct wo_value *condition = wo_lift_condition (lifting);
  unsigned count = signature.params.count;
  for (unsigned i = 0; i < count; i++)
    wo_lift_push (lifting, lifting->stack.items[lifting->stack.count - count]);
  struct construct *construct
      = wo_open_construct (lifting, WASM_IF, signature);
  struct wo_block *then = wo_lift_new_block (lifting);
  construct->otherwise = wo_lift_new_block (lifting);
  wo_build_branch (builder, condition, then, construct->otherwise, 0.5F);
  builder->block = then;
}

static void
lift_else (struct lifting *lifting)
{
  struct construct *construct = wo_construct_at (lifting, 0);
  wo_lift_branch (lifting, 0);
  lifting->stack.count = construct->height;
  construct->height -= construct->signature.params.count;
  wo_lift_resume (lifting, construct->otherwise);
  construct->otherwise = NULL;
}

void
wo_close_construct (struct lifting *lifting)
{
  struct construct *construct = wo_construct_at (lifting, 0);
  if (construct->label && construct->op != WASM_LOOP)
    {
      wo_lift_branch (lifting, 0);
      go_on_at_label (lifting, construct);
    }
  lifting->constructs.count--;
}

bool
wo_lift_control (struct lifting *lifting,
                 const struct wasm_decoded *instruction)
{
  struct wo_lifter *lifter = &lifting->lifter;
  switch (instruction->op)
    {
    case WASM_UNREACHABLE:
      wo_lift_trap (lifting, WASM_TRAP_UNREACHABLE);
      return true;
    case WASM_BLOCK:
    case WASM_LOOP:
      wo_open_construct (lifting, instruction->op,
                         wo_block_signature (lifter->module, instruction));
      if (instruction->op == WASM_LOOP)
        {
          wo_lift_branch (lifting, 0);
          go_on_at_label (lifting, wo_construct_at (lifting, 0));
        }
      return true;
    case WASM_IF:
      lift_if (lifting, wo_block_signature (lifter->module, instruction));
      return true;
    case WASM_ELSE:
      lift_else (lifting);
      return true;
    case WASM_END:
      if (wo_construct_at (lifting, 0)->otherwise)
        lift_else (lifting);
      wo_finish_dispatch (lifting, 1);
      wo_close_construct (lifting);
      return true;
    case WASM_BR:
      wo_lift_branch (lifting, instruction->index);
      return true;
    case WASM_BR_IF:
      lift_branch_if (lifting, instruction->index);
      return true;
    case WASM_BR_TABLE:
      lift_branch_table (lifting, instruction);
      return true;
    case WASM_RETURN:
      lifter->environment->leave (
          lifter, wo_lift_pop (lifting, lifter->signature->results.count));
      lifter->builder.block = NULL;
      return true;
    default:
      return false;
    }
}
