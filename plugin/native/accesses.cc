/* Letting a module's accesses to memory be operands of x86's instructions.

   They are volatile, so that none is dropped, moved or narrowed.  But GCC then
   also refuses to join a load to the addition or comparison that uses it,
   which touches the same bytes at the same point.  */

#define WANT_RTL
#include "plugin/native/modules.h"

namespace wasmopt
{

namespace
{

bool (*x86_allows_combination) (rtx_insn *);
int (*x86_insn_cost) (rtx_insn *, bool);

/* Whether x86 reads all the bytes of an operand of EXPRESSION, always.  For a
   mask, a lane or a condition it may read fewer, and so miss a guard page.  */

bool
reads_whole_operands (const_rtx expression)
{
  switch (GET_CODE (expression))
    {
    case AND:
      return !CONST_INT_P (XEXP (expression, 1))
             || GET_MODE (expression) == QImode;
    case SET:
    case PLUS:
    case MINUS:
    case MULT:
    case DIV:
    case IOR:
    case XOR:
    case COMPARE:
    case ZERO_EXTEND:
    case SIGN_EXTEND:
    case FLOAT:
    case FLOAT_EXTEND:
      return true;
    default:
      return false;
    }
}

bool
keeps_accesses_whole (const_rtx expression)
{
  const char *format = GET_RTX_FORMAT (GET_CODE (expression));
  for (int i = 0; format[i]; i++)
    if (format[i] == 'e')
      {
        const_rtx part = XEXP (expression, i);
        if (MEM_P (part) && MEM_VOLATILE_P (part)
                ? !reads_whole_operands (expression)
                : !keeps_accesses_whole (part))
          return false;
      }
    else if (format[i] == 'E')
      for (int j = 0; j < XVECLEN (expression, i); j++)
        {
          const_rtx part = XVECEXP (expression, i, j);
          if (MEM_P (part) ? MEM_VOLATILE_P (part)
                           : !keeps_accesses_whole (part))
            return false;
        }
  return true;
}

bool
allows_combination (rtx_insn *insn)
{
  return keeps_accesses_whole (PATTERN (insn))
         && x86_allows_combination (insn);
}

/* The combiner forbids volatile operands as it starts, and next asks what each
   instruction costs.  It has rules of its own to keep their order.  */

int
cost_of_insn (rtx_insn *insn, bool speed)
{
  if (current_pass && current_pass->tv_id == TV_COMBINE)
    init_recog ();
  return x86_insn_cost ? x86_insn_cost (insn, speed)
                       : pattern_cost (PATTERN (insn), speed);
}

} // namespace

void
install_accesses ()
{
  x86_allows_combination = targetm.legitimate_combined_insn;
  targetm.legitimate_combined_insn = allows_combination;
  x86_insn_cost = targetm.insn_cost;
  targetm.insn_cost = cost_of_insn;
}

} // namespace wasmopt
