/* The table from which C++'s personality routine chooses among a function's
   handlers: the Itanium ABI's language-specific data area.  There are no code
   addresses, so a row's number stands for the call site.  */

#ifndef WO_HANDLER_TABLE_H
#define WO_HANDLER_TABLE_H

#include "gimple-bridge/bridge.h"

extern "C"
{
#include "support/bytes.h"
}

namespace wasmopt
{

class handler_table
{
public:
  handler_table () = default;
  handler_table (const handler_table &) = delete;
  handler_table &operator= (const handler_table &) = delete;
  ~handler_table ();

  /* A row for the handlers in and around REGION, or -1 if there are none.  */
  int add_row (eh_region region);
  wo_symbol *symbol (unit &owner);
  /* Give the symbol its bytes, if there is one.  */
  void finish (unit &owner, function *fun);

private:
  wo_bytes rows = {}, actions = {};
  int row_count = 0;
  wo_symbol *table = nullptr;
};

} // namespace wasmopt

#endif
