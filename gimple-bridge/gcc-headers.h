/* GCC's headers, in an order that they accept.  No other file includes
   them.  */

#ifndef WO_GCC_HEADERS_H
#define WO_GCC_HEADERS_H

#include "gcc-plugin.h"

#include "backend.h"
#include "target.h"
#include "rtl.h"
#include "tree.h"
#include "gimple.h"
#include "cfghooks.h"
#include "memmodel.h"
#include "tm_p.h"
#include "tree-pass.h"
#include "ssa.h"
#include "stringpool.h"
#include "attribs.h"
#include "alias.h"
#include "cgraph.h"
#ifdef WANT_FRONT_END
#include "c-family/c-common.h"
#include "c-family/c-pragma.h"
#endif
#include "diagnostic.h"
#include "fold-const.h"
#include "stor-layout.h"
#include "varasm.h"
#include "builtins.h"
#include "cfganal.h"
#include "context.h"
#include "gimple-iterator.h"
#include "gimplify.h"
#include "internal-fn.h"
#include "tree-cfg.h"
#include "tree-dfa.h"
#include "tree-eh.h"
#include "except.h"
#include "value-query.h"
#include "sreal.h"
#include "output.h"
#include "langhooks.h"
#include "hooks.h"
#include "targhooks.h"
#include "toplev.h"
#include "timevar.h"
#include "opts.h"
#include "version.h"
#include "calls.h"
#include "cfgloop.h"
#include "debug.h"
#include "file-prefix-map.h"
#include "gimple-fold.h"
#include "gimple-predict.h"
#include "gimple-walk.h"
#include "tree-cfgcleanup.h"
#include "tree-into-ssa.h"
#include "tree-ssa.h"
#include "tree-ssa-address.h"
#include "tree-ssa-dce.h"
#ifdef WANT_RTL
#include "insn-config.h"
#include "recog.h"
#endif

/* These macros would hide the fields of a wo_function.  */
#undef optimize
#undef optimize_size

#ifdef WANT_FRONT_END
/* Weak, so that the plugin also loads where there is no C front end.  */
extern tree c_global_trees[CTI_MAX] __attribute__ ((weak));
extern cpp_reader *parse_in __attribute__ ((weak));
extern tree identifier_global_value (tree) __attribute__ ((weak));

inline bool
has_c_family ()
{
  return &parse_in != nullptr;
}
#endif

#include "gimple-bridge/gcc-versions.h"

#ifdef WANT_SANITIZERS
#include "asan.h"
#include "ubsan.h"
#endif

#endif
