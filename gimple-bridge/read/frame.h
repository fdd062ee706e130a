/* A function's side of its calls: parameters, the result, and the canary that
   guards its frame.  */

#ifndef WO_READ_FRAME_H
#define WO_READ_FRAME_H

#include "gimple-bridge/read/operands.h"

namespace wasmopt
{

class call_frame
{
public:
  explicit call_frame (operand_reader &body) : body (body)
  {
  }

  void receive_parameters ();
  void protect_stack ();
  void check_canary ();
  void convert_return (greturn *statement);
  wo_value *top_of_frame ();

  wo_value *variable_arguments = nullptr; /* Their buffer, if any.  */
  wo_value *result_address = nullptr;

private:
  void bind (tree decl, parts value);
  wo_value *canary ();

  operand_reader &body;
  wo_value *frame_top = nullptr;
  bool has_canary = false;
};

} // namespace wasmopt

#endif
