/* Preloaded into GCC under callgrind, this has only the plugin's instructions
   counted: those of its pass, and those that write the object.

   Callgrind starts without instrumentation, which would slow GCC's own passes
   greatly.  It stays on once started, since a change discards all the code
   that Valgrind has translated.  */

#include <valgrind/callgrind.h>

/* Valgrind calls this in place of each function whose mangled name matches
   PATTERN, in which Za stands for any text.  Neither of ours has more than two
   arguments.  */
#define COUNT(PATTERN)                                                        \
  long I_WRAP_SONAME_FNNAME_ZZ (Za, PATTERN) (long first, long second)        \
  {                                                                           \
    OrigFn original;                                                          \
    VALGRIND_GET_ORIG_FN (original);                                          \
    CALLGRIND_START_INSTRUMENTATION;                                          \
    CALLGRIND_TOGGLE_COLLECT;                                                 \
    long result;                                                              \
    CALL_FN_W_WW (result, original, first, second);                           \
    CALLGRIND_TOGGLE_COLLECT;                                                 \
    return result;                                                            \
  }

COUNT (ZawasmoptZaemitZupass7executeEP8function)
COUNT (ZawasmoptL8endZufileEv)
