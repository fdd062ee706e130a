/* An asm with no text.  It does nothing, but programs use it for what the
   compiler must assume: that it reads its inputs, and whatever they point to
   if it clobbers memory, and that its outputs may be anything.  */

#include "gimple-bridge/read/converter.h"
#include "gimple-bridge/read/values.h"

namespace wasmopt
{

static const char *
constraint_of (tree operand)
{
  return TREE_STRING_POINTER (TREE_VALUE (TREE_PURPOSE (operand)));
}

static bool
is_in_memory (tree operand)
{
  return !is_register_value (get_base_address (operand) ?: operand)
         || TREE_CODE (operand) == STRING_CST;
}

/* Whether OPERAND is to be read from a register of x86's that it names.  */

static bool
names_register (tree operand)
{
  tree value = TREE_VALUE (operand);
  const char *letters = constraint_of (operand);
  letters += strspn (letters, "=&");
  return (VAR_P (value) && DECL_HARD_REGISTER (value))
         || (strspn (letters, "abcdSDAtu") == 1 && !letters[1])
         || startswith (letters, "Yz") || startswith (letters, "@cc");
}

static wo_value *
hide (emitter &out, wo_value *value)
{
  if (!wo_is_wide (value->type))
    return out.op (WO_OPAQUE, value);
  wo_value *low = hide (out, out.op (WO_LOW, value));
  return wo_build (&out.at, WO_PAIR, value->type, low,
                   hide (out, out.op (WO_HIGH, value)), nullptr);
}

/* Show OPERAND to the asm: its value, or its address if it is in memory.  */

static void
expose (operand_reader &body, tree operand)
{
  parts value = is_in_memory (operand)
                    ? body.single (address_of (body, locate (body, operand)))
                    : body.evaluate (operand);
  for (unsigned i = 0; i < value.count; i++)
    if (wo_is_wide (value[i]->type))
      {
        body.op (WO_KEEP, body.op (WO_LOW, value[i]));
        body.op (WO_KEEP, body.op (WO_HIGH, value[i]));
      }
    else if (value[i]->opcode != WO_CONST && value[i]->opcode != WO_UNDEF)
      body.op (WO_KEEP, value[i]);
}

/* What INPUT leaves for the OUTPUT that it is tied to.  An aggregate is
   written at once, and gives no parts.  */

static parts
pass_tied (operand_reader &body, tree input, tree output)
{
  tree from = TREE_TYPE (input), to = TREE_TYPE (output);
  if (AGGREGATE_TYPE_P (to))
    {
      if (AGGREGATE_TYPE_P (from))
        copy_aggregate (body, output, input);
      else
        store (body, locate (body, output), from, body.evaluate (input));
      return {};
    }
  parts value = AGGREGATE_TYPE_P (from)
                    ? load (body, locate (body, input), to)
                    : reinterpret (body, body.evaluate (input), from, to);
  parts hidden = body.new_parts (value.count);
  for (unsigned i = 0; i < value.count; i++)
    hidden[i] = hide (body, value[i]);
  return hidden;
}

void
convert_asm (operand_reader &body, gasm *statement)
{
  const char *text = gimple_asm_string (statement);
  if (text[strspn (text, " \t\r\n;")])
    refuse (body.where, "inline assembly");

  bool touches_memory = gimple_asm_clobbers_memory_p (statement);
  auto_vec<parts> results;
  results.safe_grow_cleared (gimple_asm_noutputs (statement));
  auto output = [&] (unsigned index) {
    return TREE_VALUE (gimple_asm_output_op (statement, index));
  };
  for (unsigned i = 0; i < gimple_asm_ninputs (statement); i++)
    {
      tree operand = gimple_asm_input_op (statement, i);
      tree input = TREE_VALUE (operand);
      const char *tie = strpbrk (constraint_of (operand), "0123456789");
      if (tie)
        {
          unsigned tied = strtoul (tie, nullptr, 10);
          results[tied] = pass_tied (body, input, output (tied));
        }
      if (!tie || gimple_asm_volatile_p (statement) || touches_memory)
        expose (body, input);
      touches_memory |= is_in_memory (input);
    }
  for (unsigned i = 0; i < results.length (); i++)
    if (!results[i].count && !AGGREGATE_TYPE_P (TREE_TYPE (output (i)))
        && names_register (gimple_asm_output_op (statement, i)))
      refuse (body.where, "reading an x86 register");
    else if (is_in_memory (output (i)))
      {
        expose (body, output (i));
        touches_memory = true;
      }

  if (touches_memory)
    body.barrier ();
  for (unsigned i = 0; i < results.length (); i++)
    if (results[i].count)
      body.assign (output (i), results[i]);
    else if (TREE_CODE (output (i)) == SSA_NAME)
      body.assign (output (i), body.filled (TREE_TYPE (output (i)), true));
}

} // namespace wasmopt
