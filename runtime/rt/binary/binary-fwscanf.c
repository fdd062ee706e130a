/* C23's fwscanf and vfwscanf.  */

#include "runtime/rt/binary/scanners.h"

SCANNERS (fwscanf, (FILE * stream, const wchar_t *format), (stream, format))
