/* Converting one function from GIMPLE.  The work is in layers, each of which
   uses only those above it:

     types.h                          GCC's types as the graph's
     emitter.h                        the graph, and where instructions go
     scalars.h, memory.h, simd.h,
     values.h                         operations on the graph's values
     operands.h                       GIMPLE's operands and expressions
     flow.h, frame.h                  blocks and phis; parameters and returns
     jumps.h, unwinding.h             setjmp and exceptions
     converter.h, builtins/           statements and calls.  */

#ifndef WO_READ_CONVERTER_H
#define WO_READ_CONVERTER_H

#include "gimple-bridge/read/frame.h"
#include "gimple-bridge/read/unwinding.h"

namespace wasmopt
{

class converter : public operand_reader
{
public:
  using operand_reader::operand_reader;
  wo_function *run ();

  control_flow flow{ *this };
  call_frame frame{ *this };
  long_jumps jumps{ *this, flow };
  landing_pads unwinding{ *this, flow, jumps };

protected:
  virtual void convert_block (basic_block source);
  virtual void convert_statement (gimple *statement);

private:
  void catch_jumps_from (wo_value *call) final;
};

/* asm.cc */

void convert_asm (operand_reader &body, gasm *statement);

/* calls.cc */

void convert_call (converter &body, gcall *call);
void ordinary_call (converter &body, gcall *call, wo_value *callee);

} // namespace wasmopt

#endif
