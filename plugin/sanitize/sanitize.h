/* The parts of -fsanitize= that GCC leaves to RTL and to its assembly output,
   and the chain of calls from which reports take their traces.  */

#ifndef WO_PLUGIN_SANITIZE_H
#define WO_PLUGIN_SANITIZE_H

#include "gimple-bridge/read/converter.h"
#include "plugin/plugin.h"
#include "runtime/sanitizers/abi.h"

namespace wasmopt
{

/* unit.cc */

void install_sanitizers (const settings &chosen);
/* Give the unit's variables and literals their red zones, once all exist.  */
void guard_globals (unit &owner);

/* Read-only data for the runtime, which is written a word at a time.  */
class data_draft
{
public:
  data_draft (unit &owner, const char *kind) : owner (owner), kind (kind)
  {
  }

  /* Where the next word goes, in SYMBOL.  */
  uint32_t next ();
  void put (uint32_t word);
  void put (wo_symbol *target, uint32_t offset);
  void put_text (const char *text);

  wo_symbol *symbol = nullptr;

private:
  unit &owner;
  const char *const kind;
};

/* The struct wo_site of each place in a function that a trace may name.  */
class site_table
{
public:
  site_table (unit &owner, function *fun) : data (owner, "sites"), fun (fun)
  {
  }

  /* The offset of WHERE's site in DATA; and of a new one, with the MARK.  */
  uint32_t site_at (location_t where);
  uint32_t add_site (location_t where, tree block, unsigned mark);

  data_draft data;
  unsigned usual_mark = WO_SITE;

private:
  function *const fun;
  hash_map<int_hash<uint64_t, UINT64_MAX, UINT64_MAX - 1>, uint32_t> known;
  hash_map<tree, uint32_t> inlined_calls; /* By the callee's block.  */
};

/* red-zones.cc */

/* SIZE bytes of the shadow, from the one for ADDRESS.  */
wo_value *load_shadow (emitter &out, wo_value *address, unsigned size);

/* A function's variables whose addresses are taken, between red zones.  */
class guarded_frame
{
public:
  guarded_frame (operand_reader &body, site_table &sites)
      : body (body), sites (sites)
  {
  }

  /* Lay the frame out, and give BODY the addresses of its variables.  */
  void enter ();
  void leave ();
  bool holds (tree decl);
  /* The SIZE bytes at ADDRESS come into scope, or go out of it.  Return false
     if the runtime is to mark them.  */
  bool mark_scope (wo_value *address, wo_value *bytes, bool is_alive);

private:
  struct variable
  {
    tree decl;
    uint32_t offset, size;
  };

  void find_variables ();
  void lay_out ();
  void choose_base ();
  void describe ();
  void poison_gaps ();

  operand_reader &body;
  site_table &sites;
  hash_set<tree> members;
  auto_vec<variable> variables;
  uint32_t size = 0, align = 0;
  /* The frame is at BASE, which is SLOT or else on the fake stack.  */
  wo_value *slot = nullptr, *base = nullptr, *first_stack_level = nullptr;
};

/* checks.cc */

class sanitizing_converter : public converter
{
public:
  sanitizing_converter (unit &owner, function *fun);

protected:
  void convert_statement (gimple *statement) override;
  /* Whether every variable has a copy in memory.  */
  virtual bool keeps_variables () const = 0;

private:
  void survey ();
  void enter ();
  void leave ();
  bool is_traced (const gcall *call) const;
  void note_call (gcall *call);
  wo_value *site_address (uint32_t offset);
  wo_value *chain_head ();

  bool convert_sanitizer_call (gcall *call);
  void end_failure (wo_block *go_on, bool recovers);
  void check_overflow (gcall *call, tree_code code);
  void check_access (wo_value *address, unsigned size, bool is_aligned,
                     unsigned access);

  site_table sites{ owner, fun };
  guarded_frame guarded{ *this, sites };
  gimple *prologue = nullptr; /* Null if nothing is sanitized.  */
  bool is_chained = false, inlines_checks = true;
  wo_value *call_record = nullptr;
};

} // namespace wasmopt

#endif
