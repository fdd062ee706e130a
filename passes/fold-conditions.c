/* The fold pass's rules for comparisons, selects and branches.  */

#include "passes/folder.h"

static struct wo_value *
truth (struct wo_folder *folder, bool holds)
{
  return wo_const (folder->function, WO_BOOL, holds);
}

static struct wo_value *
emit_not (struct wo_folder *folder, struct wo_value *condition)
{
  return wo_emit_immediate (folder, WO_XOR, condition, 1);
}

static bool
is_signed_comparison (enum wo_opcode opcode)
{
  return wo_unsigned_comparison (opcode) != opcode;
}

static struct wo_value *
decide (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *left = wo_left (value), *right = wo_right (value);
  enum wo_opcode opcode = value->opcode;
  if (left == right)
    return truth (folder, opcode == WO_EQ
                              || wo_unsigned_comparison (opcode) == WO_ULE
                              || wo_unsigned_comparison (opcode) == WO_UGE);
  struct wo_bits a = wo_bits_of (&folder->known, left);
  struct wo_bits b = wo_bits_of (&folder->known, right);
  if (wo_has (value, WO_TESTS_EQUALITY)
      && ((a.ones & b.zeros) || (a.zeros & b.ones)))
    return truth (folder, opcode == WO_NE);
  int answer = wo_compare_bounds (opcode, wo_bounds_of (a, left->type),
                                  wo_bounds_of (b, left->type));
  return answer < 0 ? NULL : truth (folder, answer);
}

/* VALUE compares with a constant what CONDITION makes IF_TRUE or IF_FALSE,
   which are constants too.  */

static struct wo_value *
compare_choice (struct wo_folder *folder, struct wo_value *value,
                struct wo_value *condition, struct wo_value *if_true,
                struct wo_value *if_false)
{
  struct wo_function *function = folder->function;
  if_true = wo_evaluate (function, value->opcode, WO_BOOL, if_true,
                         wo_right (value));
  if_false = wo_evaluate (function, value->opcode, WO_BOOL, if_false,
                          wo_right (value));
  return if_true == if_false ? if_true
         : if_true->bits[0]  ? condition
                             : emit_not (folder, condition);
}

static struct wo_value *
compare_two_valued (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *left = wo_left (value);
  struct wo_function *function = folder->function;
  if (left->type == WO_BOOL || wo_is_widened_bool (left))
    return compare_choice (folder, value,
                           left->type == WO_BOOL ? left : wo_left (left),
                           wo_const (function, left->type, 1),
                           wo_const (function, left->type, 0));
  if (wo_is_negation (left) && wo_is_widened_bool (wo_right (left)))
    return compare_choice (folder, value, wo_left (wo_right (left)),
                           wo_const (function, left->type, -1),
                           wo_const (function, left->type, 0));
  if (left->opcode == WO_SELECT && wo_left (left)->opcode == WO_CONST
      && wo_right (left)->opcode == WO_CONST)
    return compare_choice (folder, value, wo_operand (left, 2), wo_left (left),
                           wo_right (left));
  return NULL;
}

/* A test against zero needs no constant, and at a branch no instruction.  */

static struct wo_value *
prefer_zero (struct wo_folder *folder, struct wo_value *value,
             uint64_t constant)
{
  struct wo_value *left = wo_left (value);
  enum wo_opcode opcode = value->opcode;
  bool as_unsigned
      = !is_signed_comparison (opcode) || wo_is_nonnegative (folder, left);
  bool below = opcode == WO_ULT || opcode == WO_SLT;
  bool above = opcode == WO_UGT || opcode == WO_SGT;
  bool at_least = opcode == WO_UGE || opcode == WO_SGE;
  if (!wo_has (value, WO_TESTS_EQUALITY) && as_unsigned
      && constant == (below || at_least))
    return wo_emit_immediate (folder, above || at_least ? WO_NE : WO_EQ, left,
                              0);
  if (wo_has (value, WO_TESTS_EQUALITY) && wo_is_power_of_two (constant)
      && wo_possible_bits (folder, left) == constant)
    return wo_emit_immediate (folder, wo_inverse_comparison (opcode), left, 0);
  return NULL;
}

/* VALUE tests for equality with CONSTANT something that nothing else uses.  */

static struct wo_value *
fold_equality (struct wo_folder *folder, struct wo_value *value,
               uint64_t constant)
{
  struct wo_value *left = wo_left (value);
  enum wo_opcode opcode = value->opcode;
  uint64_t bits, count;
  if (wo_match (left, WO_ADD, &bits))
    return wo_emit_immediate (folder, opcode, wo_left (left), constant - bits);
  if (wo_match (left, WO_XOR, &bits))
    return wo_emit_immediate (folder, opcode, wo_left (left), constant ^ bits);
  if (constant != 0)
    return NULL;
  if (left->opcode == WO_SUB || left->opcode == WO_XOR)
    return wo_emit_binary (folder, opcode, wo_left (left), wo_right (left));

  /* A bit-field can be tested where it lies.  */
  if (wo_match (left, WO_AND, &bits) && wo_has_one_use (wo_left (left))
      && wo_match_shift (wo_left (left), WO_USHR, &count))
    return wo_emit_immediate (folder, opcode,
                              wo_emit_immediate (folder, WO_AND,
                                                 wo_left (wo_left (left)),
                                                 bits << count),
                              0);
  return NULL;
}

/* The i32 that VALUE is the EXTENSION of, or null.  */

static struct wo_value *
unextended (struct wo_folder *folder, struct wo_value *value,
            enum wo_opcode extension)
{
  if (value->opcode == extension && wo_left (value)->type == WO_I32
      && wo_has_one_use (value))
    return wo_left (value);
  if (value->opcode == WO_CONST
      && (extension == WO_ZEXT ? value->bits[0] <= UINT32_MAX
                               : wo_fits_signed (folder, value, 32)))
    return wo_const_bits (folder->function, WO_I32, value->bits[0], 0);
  return NULL;
}

static struct wo_value *
compare_narrower (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *left = wo_left (value), *right = wo_right (value);
  enum wo_opcode opcode = value->opcode, extension = left->opcode;
  if (wo_has (value, WO_TESTS_EQUALITY) && wo_is_widened_bool (left)
      && wo_is_widened_bool (right))
    return wo_emit_binary (folder, opcode, wo_left (left), wo_left (right));
  if (extension != WO_ZEXT && extension != WO_SEXT)
    return NULL;
  left = unextended (folder, left, extension);
  right = unextended (folder, right, extension);
  if (!left || !right)
    return NULL;
  if (extension == WO_ZEXT)
    opcode = wo_unsigned_comparison (opcode);
  return wo_emit_binary (folder, opcode, left, right);
}

struct wo_value *
wo_fold_comparison (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *result = decide (folder, value);
  uint64_t constant;
  if (!result && wo_match (value, value->opcode, &constant))
    {
      result = compare_two_valued (folder, value);
      if (!result)
        result = prefer_zero (folder, value, constant);
      if (!result && wo_has (value, WO_TESTS_EQUALITY)
          && wo_has_one_use (wo_left (value)))
        result = fold_equality (folder, value, constant);
    }
  return result ? result : compare_narrower (folder, value);
}

static struct wo_value *
select_bools (struct wo_folder *folder, struct wo_value *condition,
              struct wo_value *if_true, struct wo_value *if_false)
{
  if (wo_is_const (if_true, 1) || if_true == condition)
    return wo_emit_binary (folder, WO_OR, condition, if_false);
  if (wo_is_const (if_false, 0) || if_false == condition)
    return wo_emit_binary (folder, WO_AND, condition, if_true);
  if (wo_is_const (if_true, 0))
    return wo_emit_binary (folder, WO_AND, emit_not (folder, condition),
                           if_false);
  if (wo_is_const (if_false, 1))
    return wo_emit_binary (folder, WO_OR, emit_not (folder, condition),
                           if_true);
  return NULL;
}

/* The bool that VALUE is as an integer, or null.  */

static struct wo_value *
as_bool (struct wo_folder *folder, struct wo_value *value)
{
  if (wo_is_const (value, 0) || wo_is_const (value, 1))
    return truth (folder, value->bits[0]);
  return wo_is_widened_bool (value) ? wo_left (value) : NULL;
}

static struct wo_value *
select_integers (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *if_true = as_bool (folder, wo_left (value));
  struct wo_value *if_false = as_bool (folder, wo_right (value));
  if (!if_true || !if_false)
    return NULL;
  struct wo_value *chosen
      = select_bools (folder, wo_operand (value, 2), if_true, if_false);
  return chosen ? wo_emit (folder, WO_ZEXT, value->type, chosen, NULL, NULL)
                : NULL;
}

/* A choice between two values by whether they are equal.  */

static struct wo_value *
select_by_equality (struct wo_value *value, struct wo_value *condition)
{
  struct wo_value *a = wo_left (value), *b = wo_right (value);
  if (condition->opcode != WO_EQ && condition->opcode != WO_NE)
    return NULL;
  if ((wo_left (condition) == a && wo_right (condition) == b)
      || (wo_left (condition) == b && wo_right (condition) == a))
    return condition->opcode == WO_EQ ? b : a;
  return NULL;
}

/* The opposite of CONDITION, if that takes one instruction less.  */

static struct wo_value *
cheaper_opposite (struct wo_folder *folder, struct wo_value *condition)
{
  if (wo_is_not (condition))
    return wo_left (condition);
  if (condition->opcode == WO_EQ && wo_left (condition)->type == WO_I32
      && wo_is_const (wo_right (condition), 0) && wo_has_one_use (condition))
    return wo_emit_immediate (folder, WO_NE, wo_left (condition), 0);
  return NULL;
}

struct wo_value *
wo_fold_select (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *if_true = wo_left (value), *if_false = wo_right (value);
  struct wo_value *condition = wo_operand (value, 2);
  if (wo_is_const (condition, 0) || if_true->opcode == WO_UNDEF)
    return wo_is_const (condition, 1) ? if_true : if_false;
  if (wo_is_const (condition, 1) || condition->opcode == WO_UNDEF
      || if_true == if_false || if_false->opcode == WO_UNDEF)
    return if_true;
  for (unsigned side = 0; side < 2; side++)
    {
      struct wo_value *arm = wo_operand (value, side);
      if (arm->opcode == WO_SELECT && wo_operand (arm, 2) == condition)
        return wo_change_operand (folder, value, side, wo_operand (arm, side));
    }

  struct wo_value *result = select_by_equality (value, condition);
  if (!result && value->type == WO_BOOL)
    result = select_bools (folder, condition, if_true, if_false);
  else if (!result && wo_is_word (value->type))
    result = select_integers (folder, value);
  if (result)
    return result;

  struct wo_value *opposite = cheaper_opposite (folder, condition);
  if (!opposite)
    return NULL;
  wo_set_operand (value, 0, if_false);
  wo_set_operand (value, 1, if_true);
  return wo_change_operand (folder, value, 2, opposite);
}

struct wo_value *
wo_fold_branch (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *condition = wo_left (value);
  if (!wo_is_not (condition))
    return NULL;
  wo_swap_successors (value->block);
  return wo_change_operand (folder, value, 0, wo_left (condition));
}
