/* Working out values along one path: from the operands that its edges give to
   phis, and from the comparisons, ranges and masks that its branches test.  */

#include "passes/path-facts.h"

#include "passes/folder.h"

#define DOMINATOR_LIMIT 12
/* How deep, and through how many instructions in all, one question looks.  */
#define DEPTH_LIMIT 6
#define STEP_LIMIT 32
/* A switch with more cases than this is not searched for an edge's range.  */
#define CASE_LIMIT 64

/* How two values can stand.  Unequal integers are ordered in two ways, as
   signed and as unsigned.  */
enum relation
{
  EQUAL = 1,
  LESS_BELOW = 2,
  LESS_ABOVE = 4,
  GREATER_BELOW = 8,
  GREATER_ABOVE = 16,
  UNORDERED = 32,
  LESS = LESS_BELOW | LESS_ABOVE,
  GREATER = GREATER_BELOW | GREATER_ABOVE,
  BELOW = LESS_BELOW | GREATER_BELOW,
  ABOVE = LESS_ABOVE | GREATER_ABOVE,
  UNEQUAL = LESS | GREATER
};

static const unsigned char relations_of[WO_OPCODE_COUNT] = {
  [WO_EQ] = EQUAL,    [WO_NE] = UNEQUAL,
  [WO_SLT] = LESS,    [WO_SLE] = LESS | EQUAL,
  [WO_SGT] = GREATER, [WO_SGE] = GREATER | EQUAL,
  [WO_ULT] = BELOW,   [WO_ULE] = BELOW | EQUAL,
  [WO_UGT] = ABOVE,   [WO_UGE] = ABOVE | EQUAL,
  [WO_FEQ] = EQUAL,   [WO_FNE] = UNEQUAL | UNORDERED,
  [WO_FLT] = LESS,    [WO_FLE] = LESS | EQUAL,
  [WO_FGT] = GREATER, [WO_FGE] = GREATER | EQUAL,
};

static unsigned
all_relations (enum wo_type type)
{
  return EQUAL | UNEQUAL | (wo_is_float (type) ? UNORDERED : 0);
}

static unsigned
mirrored (unsigned relations)
{
  return (relations & (EQUAL | UNORDERED))
         | (relations & LESS_BELOW ? GREATER_ABOVE : 0)
         | (relations & LESS_ABOVE ? GREATER_BELOW : 0)
         | (relations & GREATER_BELOW ? LESS_ABOVE : 0)
         | (relations & GREATER_ABOVE ? LESS_BELOW : 0);
}

static bool
same_term (struct wo_term a, struct wo_term b)
{
  return a.value == b.value && a.step == b.step;
}

/* VALUE as it is after STEP edges of the path.  */

static struct wo_term
resolve (const struct wo_path *path, struct wo_value *value, unsigned step)
{
  for (; step > 0; step--)
    {
      const struct wo_edge *edge = path->edges[path->length - step];
      if (value->block == edge->to && value->opcode != WO_PHI)
        break;
      if (value->block == edge->to)
        value = wo_operand (value, edge->predecessor_index);
    }
  return (struct wo_term){ value, step };
}

static struct wo_term
operand_of (const struct wo_path_facts *facts, struct wo_term term,
            unsigned index)
{
  return resolve (facts->path, wo_operand (term.value, index), term.step);
}

static void
add_fact (struct wo_path_facts *facts, struct wo_fact fact)
{
  if (facts->count < WO_FACT_LIMIT)
    facts->items[facts->count++] = fact;
}

static void
assume (struct wo_path_facts *facts, struct wo_term condition, bool holds,
        unsigned depth)
{
  struct wo_value *value = condition.value;
  if (wo_has (value, WO_COMPARES))
    {
      unsigned relations = relations_of[value->opcode];
      if (!holds)
        relations ^= all_relations (wo_left (value)->type);
      add_fact (facts, (struct wo_fact){ operand_of (facts, condition, 0),
                                         operand_of (facts, condition, 1),
                                         relations, NULL });
    }
  else if (depth && wo_is_not (value))
    assume (facts, operand_of (facts, condition, 0), !holds, depth - 1);
  else if (depth && value->opcode == (holds ? WO_AND : WO_OR))
    for (unsigned i = 0; i < 2; i++)
      assume (facts, operand_of (facts, condition, i), holds, depth - 1);
  else
    {
      struct wo_function *function = facts->path->last->function;
      struct wo_term constant = { wo_const (function, WO_BOOL, holds), 0 };
      add_fact (facts, (struct wo_fact){ condition, constant, EQUAL, NULL });
    }
}

static void
assume_edge (struct wo_path_facts *facts, const struct wo_edge *edge,
             unsigned step)
{
  const struct wo_value *last = edge->from->last;
  if (last->opcode != WO_BRANCH && last->opcode != WO_SWITCH)
    return;
  struct wo_term tested = resolve (facts->path, wo_left (last), step);
  if (last->opcode == WO_BRANCH)
    assume (facts, tested, edge->successor_index == 0, 3);
  else
    add_fact (facts, (struct wo_fact){ .left = tested, .edge = edge });
}

void
wo_gather_facts (struct wo_path_facts *facts, const struct wo_path *path)
{
  facts->path = path;
  facts->count = 0;
  const struct wo_block *block = path->last;
  for (unsigned i = 0; i < path->length; i++)
    {
      assume_edge (facts, path->edges[i], path->length - 1 - i);
      block = path->edges[i]->from;
    }
  for (unsigned i = 0; block && i < DOMINATOR_LIMIT;
       i++, block = block->dominator)
    if (block->predecessors.count == 1)
      assume_edge (facts, block->predecessors.items[0], 0);
}

void
wo_assume_select (struct wo_path_facts *facts, struct wo_term select,
                  bool holds)
{
  assume (facts, operand_of (facts, select, 2), holds, 3);
}

/* What is known of a bool, i32 or i64.  On a path that cannot be taken, its
   parts may contradict each other, and any answer is then right.  */
struct knowledge
{
  struct wo_bits bits;
  struct wo_bounds bounds;
};

static struct knowledge
from_bits (struct wo_bits bits, enum wo_type type)
{
  return (struct knowledge){ bits, wo_bounds_of (bits, type) };
}

static struct knowledge
nothing (enum wo_type type)
{
  return from_bits ((struct wo_bits){ 0, 0, 1 }, type);
}

static struct knowledge
exactly (uint64_t bits, enum wo_type type)
{
  uint64_t mask = wo_type_mask (type);
  return from_bits ((struct wo_bits){ ~bits & mask, bits & mask, 1 }, type);
}

static void
limit_unsigned (struct wo_bounds *bounds, uint64_t low, uint64_t high)
{
  bounds->low = low > bounds->low ? low : bounds->low;
  bounds->high = high < bounds->high ? high : bounds->high;
}

static void
limit_signed (struct wo_bounds *bounds, int64_t low, int64_t high)
{
  bounds->signed_low = low > bounds->signed_low ? low : bounds->signed_low;
  bounds->signed_high
      = high < bounds->signed_high ? high : bounds->signed_high;
}

/* The values from LOW up to HIGH, wrapping round if need be.  */

static void
limit_to_run (struct wo_bounds *bounds, uint64_t low, uint64_t high,
              enum wo_type type)
{
  uint64_t mask = wo_type_mask (type);
  int64_t signed_low = wo_sign_extend (low, wo_width (type));
  int64_t signed_high = wo_sign_extend (high, wo_width (type));
  if ((low & mask) <= (high & mask))
    limit_unsigned (bounds, low & mask, high & mask);
  if (signed_low <= signed_high)
    limit_signed (bounds, signed_low, signed_high);
}

/* Let the bits and the two pairs of bounds inform each other.  */

static struct knowledge
reconcile (struct knowledge known, enum wo_type type)
{
  struct wo_bounds *bounds = &known.bounds;
  struct wo_bounds implied = wo_bounds_of (known.bits, type);
  limit_unsigned (bounds, implied.low, implied.high);
  limit_signed (bounds, implied.signed_low, implied.signed_high);
  limit_to_run (bounds, bounds->signed_low, bounds->signed_high, type);
  limit_to_run (bounds, bounds->low, bounds->high, type);
  uint64_t differing = bounds->low ^ bounds->high;
  uint64_t common
      = wo_type_mask (type)
        & ~(differing ? UINT64_MAX >> __builtin_clzll (differing) : 0);
  known.bits.zeros |= common & ~bounds->low;
  known.bits.ones |= common & bounds->low;
  return known;
}

/* KNOWN is of a value that stands in RELATIONS to CONSTANT.  */

static void
apply_relations (struct knowledge *known, unsigned relations,
                 const struct wo_value *constant)
{
  struct wo_bounds *bounds = &known->bounds;
  uint64_t bits = constant->bits[0];
  int64_t number = wo_sign_extend (bits, wo_width (constant->type));
  bool strict = !(relations & EQUAL);
  if (!(relations & ABOVE))
    limit_unsigned (bounds, 0, bits - (strict && bits));
  if (!(relations & BELOW))
    limit_unsigned (bounds, bits + (strict && ~bits), UINT64_MAX);
  if (!(relations & GREATER))
    limit_signed (bounds, INT64_MIN, number - (strict && number > INT64_MIN));
  if (!(relations & LESS))
    limit_signed (bounds, number + (strict && number < INT64_MAX), INT64_MAX);
  if (strict && bounds->low < bounds->high)
    limit_unsigned (bounds, bounds->low + (bounds->low == bits),
                    bounds->high - (bounds->high == bits));
}

static void
apply_cases (struct knowledge *known, const struct wo_edge *edge)
{
  const struct wo_value *dispatch = edge->from->last;
  uint64_t low = UINT64_MAX, high = 0;
  if (edge->successor_index == 0 || dispatch->cases.count > CASE_LIMIT)
    return;
  for (unsigned i = 0; i < dispatch->cases.count; i++)
    if (dispatch->cases.items[i].successor == edge->successor_index)
      {
        low = low < dispatch->cases.items[i].low
                  ? low
                  : dispatch->cases.items[i].low;
        high = dispatch->cases.items[i].high;
      }
  if (low <= high)
    limit_unsigned (&known->bounds, low, high);
}

static void
apply_fact (struct knowledge *known, const struct wo_fact *fact)
{
  if (fact->edge)
    apply_cases (known, fact->edge);
  else if (fact->right.value->opcode == WO_CONST)
    apply_relations (known, fact->relations, fact->right.value);
}

/* FACT may be about TERM masked, or TERM moved by a constant.  */

static void
apply_indirect_fact (const struct wo_path_facts *facts,
                     struct knowledge *known, struct wo_term term,
                     const struct wo_fact *fact)
{
  const struct wo_value *outer = fact->left.value;
  enum wo_type type = outer->type;
  uint64_t constant;
  if ((!wo_match (outer, WO_AND, &constant)
       && !wo_match (outer, WO_ADD, &constant))
      || !same_term (operand_of (facts, fact->left, 0), term))
    return;
  struct knowledge result = nothing (type);
  if (outer->opcode == WO_AND)
    result = from_bits (
        (struct wo_bits){ ~constant & wo_type_mask (type), 0, 1 }, type);
  apply_fact (&result, fact);
  result = reconcile (result, type);
  if (outer->opcode == WO_ADD)
    limit_to_run (&known->bounds, result.bounds.low - constant,
                  result.bounds.high - constant, type);
  else if (wo_is_power_of_two (constant) && result.bounds.low)
    known->bits.ones |= constant;
  else
    {
      known->bits.zeros |= result.bits.zeros & constant;
      known->bits.ones |= result.bits.ones & constant;
    }
}

static struct knowledge know (struct wo_path_facts *facts, struct wo_term term,
                              unsigned depth);

static int
truth_of (struct knowledge known)
{
  return known.bounds.low == known.bounds.high ? (int) known.bounds.low : -1;
}

/* The relations that the facts leave open between A and B.  */

static unsigned
possible_relations (const struct wo_path_facts *facts, struct wo_term a,
                    struct wo_term b)
{
  unsigned possible = all_relations (a.value->type);
  if (same_term (a, b) && a.value->opcode != WO_UNDEF)
    possible &= EQUAL | UNORDERED;
  for (unsigned i = 0; i < facts->count; i++)
    {
      const struct wo_fact *fact = &facts->items[i];
      if (fact->edge)
        {
          if (same_term (fact->left, a) && b.value->opcode == WO_CONST
              && wo_is_word (b.value->type)
              && wo_taken_edge (fact->edge->from->last, b.value->bits[0])
                     != fact->edge)
            possible &= ~EQUAL;
        }
      else if (same_term (fact->left, a) && same_term (fact->right, b))
        possible &= fact->relations;
      else if (same_term (fact->left, b) && same_term (fact->right, a))
        possible &= mirrored (fact->relations);
    }
  return possible;
}

static int
decide_comparison (struct wo_path_facts *facts, struct wo_term term,
                   unsigned depth)
{
  enum wo_opcode opcode = term.value->opcode;
  struct wo_term a = operand_of (facts, term, 0),
                 b = operand_of (facts, term, 1);
  unsigned possible = possible_relations (facts, a, b);
  if (!(possible & relations_of[opcode])
      || !(possible & ~relations_of[opcode]))
    return (possible & relations_of[opcode]) != 0;
  if (a.value->opcode == WO_CONST && b.value->opcode == WO_CONST)
    {
      const struct wo_value *answer = wo_evaluate (
          facts->path->last->function, opcode, WO_BOOL, a.value, b.value);
      return answer ? (int) answer->bits[0] : -1;
    }
  if (!wo_is_word (a.value->type))
    return -1;
  struct knowledge left = know (facts, a, depth),
                   right = know (facts, b, depth);
  if (wo_opcode_has (opcode, WO_TESTS_EQUALITY)
      && ((left.bits.ones & right.bits.zeros)
          || (left.bits.zeros & right.bits.ones)))
    return opcode == WO_NE;
  return wo_compare_bounds (opcode, left.bounds, right.bounds);
}

static struct knowledge
know_select (struct wo_path_facts *facts, struct wo_term term, unsigned depth)
{
  struct wo_term open = facts->open_select;
  int truth = truth_of (know (facts, operand_of (facts, term, 2), depth));
  if (truth >= 0)
    return know (facts, operand_of (facts, term, !truth), depth);
  facts->open_select = open.value ? open : term;
  return nothing (term.value->type);
}

static struct knowledge
know_operation (struct wo_path_facts *facts, struct wo_term term,
                unsigned depth)
{
  const struct wo_value *value = term.value;
  enum wo_type type = value->type;
  struct knowledge operands[2] = { nothing (WO_I64), nothing (WO_I64) };
  if (wo_has (value, WO_COMPUTES | WO_FORWARDS))
    for (unsigned i = 0; i < value->operand_count; i++)
      if (wo_is_word (wo_operand (value, i)->type))
        operands[i] = know (facts, operand_of (facts, term, i), depth);
  struct knowledge known = from_bits (
      wo_derive_bits (value, operands[0].bits, operands[1].bits), type);
  const struct wo_bounds *a = &operands[0].bounds, *b = &operands[1].bounds;
  if (value->opcode == WO_ADD && b->low == b->high)
    {
      limit_to_run (&known.bounds, a->low + b->low, a->high + b->low, type);
      limit_to_run (&known.bounds, a->signed_low + b->low,
                    a->signed_high + b->low, type);
    }
  return known;
}

/* Whether LEAF is the address of something, and so not null.  */

static bool
is_real_address (const struct wo_value *leaf)
{
  return leaf->opcode == WO_SLOT
             ? (uint64_t) leaf->address.offset <= leaf->address.slot->size
             : leaf->opcode == WO_ADDRESS && leaf->address.offset == 0
                   && leaf->address.symbol->binding != WO_BIND_WEAK;
}

static struct knowledge
know_from_definition (struct wo_path_facts *facts, struct wo_term term,
                      unsigned depth)
{
  const struct wo_value *value = term.value;
  struct knowledge known = nothing (value->type);
  if (is_real_address (value))
    known.bounds.low = 1;
  if (!value->block || value->opcode == WO_PHI || !depth || !facts->steps_left)
    return known;
  facts->steps_left--;
  if (value->opcode == WO_SELECT)
    return know_select (facts, term, depth - 1);
  if (!wo_has (value, WO_COMPARES))
    return know_operation (facts, term, depth - 1);
  int truth = decide_comparison (facts, term, depth - 1);
  return truth < 0 ? known : exactly (truth, WO_BOOL);
}

static struct knowledge
know (struct wo_path_facts *facts, struct wo_term term, unsigned depth)
{
  enum wo_type type = term.value->type;
  if (term.value->opcode == WO_CONST)
    return exactly (term.value->bits[0], type);
  struct knowledge known = know_from_definition (facts, term, depth);
  /* The oldest first: a test for inequality can trim the range of another.  */
  for (unsigned i = facts->count; i-- > 0;)
    if (same_term (facts->items[i].left, term))
      apply_fact (&known, &facts->items[i]);
    else
      apply_indirect_fact (facts, &known, term, &facts->items[i]);
  return reconcile (known, type);
}

static struct knowledge
know_at_end (struct wo_path_facts *facts, struct wo_value *value)
{
  facts->steps_left = STEP_LIMIT;
  facts->open_select = (struct wo_term){ NULL, 0 };
  return know (facts, resolve (facts->path, value, facts->path->length),
               DEPTH_LIMIT);
}

int
wo_truth_on_path (struct wo_path_facts *facts, struct wo_value *condition)
{
  return truth_of (know_at_end (facts, condition));
}

struct wo_edge *
wo_exit_on_path (struct wo_path_facts *facts)
{
  const struct wo_value *last = facts->path->last->last;
  facts->open_select.value = NULL;
  if (!wo_is_word (wo_left (last)->type))
    return NULL;
  struct wo_bounds bounds = know_at_end (facts, wo_left (last)).bounds;
  struct wo_edge *edge = wo_taken_edge (last, bounds.low);
  if (last->opcode == WO_SWITCH && last->cases.count
      && bounds.low > last->cases.items[last->cases.count - 1].high)
    return edge;
  if (bounds.high - bounds.low >= CASE_LIMIT)
    return NULL;
  for (uint64_t bits = bounds.high; bits != bounds.low; bits--)
    if (wo_taken_edge (last, bits) != edge)
      return NULL;
  return edge;
}
