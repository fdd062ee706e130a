/* Compiling the source again, for wasm32, from within the host's compiler.  */

#ifndef WO_SECOND_RUN_H
#define WO_SECOND_RUN_H

#include "support/containers.h"
#include "support/bytes.h"

/* What the second run says of a config.h that was made for the host.  */
#define WO_HOST_ADVICE "--host=wasm32-wasi"

struct wo_second_run
{
  bool is_cxx;
  const char *source; /* "-" for standard input.  */
  WO_VEC (const char *) options;

  /* The object, packed, and the user's files that went into it; or else why
     there is none.  */
  struct wo_bytes object;
  WO_VEC (char *) dependencies;
  const char *reason;
};

/* Let standard input be read again.  Call this before anything reads it.  */
bool wo_keep_standard_input (void);

/* Return null, or what kept the compiler from judging the source.  */
const char *wo_compile_again (struct wo_second_run *run);

#endif
