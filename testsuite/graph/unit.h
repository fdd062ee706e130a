/* What the tests that need C, not only graph text, share.  */

#ifndef WO_TEST_UNIT_H
#define WO_TEST_UNIT_H

#include "graph/builder.h"
#include "graph/memory-ssa.h"
#include "graph/text.h"

/* Parse the one function in TEXT, which has no version line.  It lasts until
   the next is parsed, and the two below look names up in it.  */
struct wo_function *parse_function (const char *text);
struct wo_value *named_value (const char *name);
struct wo_block *named_block (const char *name);

/* Print the verdict on the test NAME.  DETAIL, for a failure, may be null.  */
void report (bool passed, const char *name, const char *detail);

void test_verifier (void);
void test_updaters (void);
void test_reordering (void);
void test_unwinding (void);

#endif
