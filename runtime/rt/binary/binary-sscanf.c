/* C23's sscanf and vsscanf.  */

#include "runtime/rt/binary/scanners.h"

SCANNERS (sscanf, (const char *text, const char *format), (text, format))
