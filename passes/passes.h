/* The passes.  Each is in the file of its name, and returns whether it changed
   anything.  docs/internals/passes.md describes them.  */

#ifndef WO_PASSES_H
#define WO_PASSES_H

#include "passes/pipeline.h"

typedef bool wo_pass (struct wo_function *function,
                      const struct wo_options *options);

wo_pass wo_dead_code;
wo_pass wo_dead_stores;
wo_pass wo_fold;
wo_pass wo_forward_loads;
wo_pass wo_fold_offsets;
wo_pass wo_hoist_tables;
wo_pass wo_lower_abi;
wo_pass wo_lower_frame;
wo_pass wo_lower_memory;
wo_pass wo_lower_switches;
wo_pass wo_lower_wide;
wo_pass wo_make_selects;
wo_pass wo_make_tail_calls;
wo_pass wo_match_calls;
wo_pass wo_number_values;
wo_pass wo_order_sums;
wo_pass wo_part_selects;
wo_pass wo_pin_values;
wo_pass wo_promote_slots;
wo_pass wo_simplify_cfg;
wo_pass wo_thread_jumps;
wo_pass wo_trim_bits;
wo_pass wo_use_vectors;

/* Whether use-vectors can spare a select of TYPE on CONDITION its branch.  */
bool wo_can_select_in_lane (const struct wo_value *condition,
                            enum wo_type type);

#endif
