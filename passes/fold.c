/* Folding each instruction to a constant, to another value or to a cheaper
   form.  This file walks the function and handles what all opcodes share; the
   rules for each are in the files that folder.h names.  */

#include "passes/folder.h"
#include "passes/passes.h"

/* Rules build instructions, which are folded by rules in turn.  */
#define DEPTH_LIMIT 8
#define REWRITE_LIMIT 8

static bool
is_pure (const struct wo_value *value)
{
  return !wo_has (value, WO_READS | WO_WRITES | WO_HAS_EFFECT | WO_ENDS_BLOCK);
}

/* What ranks higher goes on the right.  */

static unsigned
rank (const struct wo_value *value)
{
  return value->opcode == WO_CONST     ? 3
         : value->opcode == WO_ADDRESS ? 2
                                       : value->opcode == WO_SLOT;
}

static bool
order_operands (struct wo_value *value)
{
  if (!wo_has (value, WO_COMMUTES | WO_COMPARES)
      || rank (wo_left (value)) <= rank (wo_right (value)))
    return false;
  struct wo_value *left = wo_left (value);
  wo_set_operand (value, 0, wo_right (value));
  wo_set_operand (value, 1, left);
  if (wo_has (value, WO_COMPARES))
    value->opcode = wo_swapped_comparison (value->opcode);
  return true;
}

/* An undefined operand may be anything, and zero folds best.  */

static struct wo_value *
fold_constants (struct wo_folder *folder, struct wo_value *value)
{
  unsigned count = value->operand_count, constants = 0;
  if (!is_pure (value) || count > 2 || wo_has (value, WO_IS_VECTOR))
    return NULL;
  for (unsigned i = 0; i < count; i++)
    {
      struct wo_value *operand = wo_operand (value, i);
      if (operand->opcode == WO_UNDEF && !wo_has (value, WO_MAY_TRAP))
        return wo_change_operand (
            folder, value, i, wo_const (folder->function, operand->type, 0));
      constants += operand->opcode == WO_CONST;
    }
  if (constants < count)
    return NULL;
  return wo_evaluate (folder->function, value->opcode, value->type,
                      wo_left (value), count == 2 ? wo_right (value) : NULL);
}

static struct wo_value *
fold_phi (struct wo_value *phi)
{
  struct wo_value *only = wo_only_phi_operand (phi);
  return only == phi ? NULL : only;
}

static wo_rule *
word_rule (enum wo_opcode opcode)
{
  switch (opcode)
    {
    case WO_ADD:
      return wo_fold_add;
    case WO_SUB:
      return wo_fold_sub;
    case WO_MUL:
      return wo_fold_mul;
    case WO_SDIV:
    case WO_UDIV:
    case WO_SREM:
    case WO_UREM:
      return wo_fold_division;
    case WO_AND:
      return wo_fold_and;
    case WO_OR:
      return wo_fold_or;
    case WO_XOR:
      return wo_fold_xor;
    case WO_SHL:
    case WO_SSHR:
    case WO_USHR:
    case WO_ROTL:
    case WO_ROTR:
      return wo_fold_shift;
    case WO_SEXT8:
    case WO_SEXT16:
      return wo_fold_sign_bits;
    default:
      return wo_compares_integers (opcode) ? wo_fold_comparison : NULL;
    }
}

static wo_rule *
rule_for (const struct wo_value *value)
{
  switch (value->opcode)
    {
    case WO_SELECT:
      return wo_fold_select;
    case WO_BRANCH:
      return wo_fold_branch;
    case WO_ZEXT:
    case WO_SEXT:
      return wo_fold_extension;
    case WO_TRUNC:
      return wo_fold_trunc;
    case WO_LOAD:
      return wo_fold_load;
    case WO_STORE:
      return wo_fold_store;
    case WO_MEMCOPY:
    case WO_MEMFILL:
      return wo_fold_bulk;
    default:
      if (wo_has (value, WO_IS_VECTOR))
        return wo_fold_vector;
      if (wo_has (value, WO_CONVERTS))
        return wo_fold_conversion;
      if (wo_has (value, WO_ON_FLOATS) && !wo_has (value, WO_COMPARES))
        return wo_fold_float;
      return value->operand_count && wo_is_word (wo_left (value)->type)
                 ? word_rule (value->opcode)
                 : NULL;
    }
}

static struct wo_value *
fold_known_bits (struct wo_folder *folder, struct wo_value *value)
{
  if (!wo_is_word (value->type))
    return NULL;
  struct wo_bits bits = wo_learn_bits (&folder->known, value);
  if ((bits.zeros ^ bits.ones) != wo_type_mask (value->type)
      || !is_pure (value) || wo_has (value, WO_MAY_TRAP))
    return NULL;
  return wo_const_bits (folder->function, value->type, bits.ones, 0);
}

static struct wo_value *
apply_rules (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *result = fold_known_bits (folder, value);
  if (result || value->opcode == WO_PHI)
    return result ? result : fold_phi (value);
  if (value->opcode == WO_COPY)
    return wo_left (value);
  if (order_operands (value))
    return value;
  result = fold_constants (folder, value);
  wo_rule *rule = rule_for (value);
  return result || !rule ? result : rule (folder, value);
}

/* Fold VALUE in place, and return it or else its replacement.  */

static struct wo_value *
fold (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *outer = folder->current, *result = value;
  folder->current = value;
  folder->depth++;
  for (unsigned i = 0; i < REWRITE_LIMIT && result == value && value->block;
       i++)
    {
      result = apply_rules (folder, value);
      folder->changed |= result != NULL;
    }
  folder->depth--;
  folder->current = outer;
  return result ? result : value;
}

struct wo_value *
wo_fold_new (struct wo_folder *folder, struct wo_value *value)
{
  WO_PUSH (folder->released, value);
  return folder->depth < DEPTH_LIMIT ? fold (folder, value) : value;
}

struct wo_value *
wo_emit (struct wo_folder *folder, enum wo_opcode opcode, enum wo_type type,
         struct wo_value *a, struct wo_value *b, struct wo_value *c)
{
  struct wo_builder builder = wo_builder_before (folder->current);
  return wo_fold_new (folder, wo_build (&builder, opcode, type, a, b, c));
}

struct wo_value *
wo_emit_binary (struct wo_folder *folder, enum wo_opcode opcode,
                struct wo_value *a, struct wo_value *b)
{
  struct wo_builder builder = wo_builder_before (folder->current);
  return wo_fold_new (folder, wo_build_binary (&builder, opcode, a, b));
}

struct wo_value *
wo_emit_immediate (struct wo_folder *folder, enum wo_opcode opcode,
                   struct wo_value *a, uint64_t bits)
{
  return wo_emit_binary (folder, opcode, a,
                         wo_const_bits (folder->function, a->type, bits, 0));
}

struct wo_value *
wo_change_operand (struct wo_folder *folder, struct wo_value *user,
                   unsigned index, struct wo_value *value)
{
  WO_PUSH (folder->released, wo_operand (user, index));
  wo_set_operand (user, index, value);
  return user;
}

/* Rules ask whether a value has one use, so what has died goes at once.  Phis
   are left to the dead-code pass: their operands may lie ahead of the walk. */

static void
remove_released (struct wo_folder *folder)
{
  while (folder->released.count)
    {
      struct wo_value *value = WO_POP (folder->released);
      if (value->uses || !value->block || value->opcode == WO_PHI
          || !is_pure (value) || wo_trap_matters (value))
        continue;
      for (unsigned i = 0; i < value->operand_count; i++)
        WO_PUSH (folder->released, wo_operand (value, i));
      wo_remove (value);
    }
}

/* A new instruction was first folded while the one that it replaces still
   shared its operands, so it gets another look.  */

static void
fold_instruction (struct wo_folder *folder, struct wo_value *value)
{
  for (unsigned i = 0; i < REWRITE_LIMIT; i++)
    {
      unsigned first_new_id = folder->function->value_id_limit;
      struct wo_value *result = fold (folder, value);
      if (result != value && value->opcode != WO_PHI)
        for (unsigned j = 0; j < value->operand_count; j++)
          WO_PUSH (folder->released, wo_operand (value, j));
      if (result != value)
        wo_replace (value, result);
      remove_released (folder);
      if (result->id < first_new_id || !result->block)
        return;
      value = result;
    }
}

/* Whether an edge leads back among the COUNT blocks of ORDER.  */

static bool
has_cycle (const struct wo_function *function, struct wo_block *const *order,
           unsigned count)
{
  bool *seen = XCNEWVEC (bool, function->block_id_limit), found = false;
  for (unsigned i = 0; i < count && !found; i++)
    {
      seen[order[i]->id] = true;
      for (unsigned k = 0; k < order[i]->successors.count; k++)
        found |= seen[wo_successor (order[i], k)->id];
    }
  free (seen);
  return found;
}

bool
wo_fold (struct wo_function *function,
         const struct wo_options *options ATTRIBUTE_UNUSED)
{
  /* Where nothing is reached, an instruction may be its own operand.  */
  struct wo_folder folder
      = { .function = function,
          .changed = wo_remove_unreachable_blocks (function) };
  unsigned count;
  struct wo_block **order = wo_reverse_postorder (function, &count);
  /* Otherwise the walk itself learns each value's bits before their use.  */
  if (has_cycle (function, order, count))
    wo_compute_known_bits (&folder.known, order, count);
  for (unsigned i = 0; i < count; i++)
    WO_FOR_INSTRUCTIONS (value, order[i])
      fold_instruction (&folder, value);
  free (order);
  free (folder.known.by_id);
  WO_FREE (folder.released);
  return folder.changed;
}
