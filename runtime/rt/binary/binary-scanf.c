/* C23's scanf and vscanf.  */

#include "runtime/rt/binary/scanners.h"

SCANNERS (scanf, (const char *format), (format))
