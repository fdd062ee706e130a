/* C23's fscanf and vfscanf.  */

#include "runtime/rt/binary/scanners.h"

SCANNERS (fscanf, (FILE * stream, const char *format), (stream, format))
