/* C23's wscanf and vwscanf.  */

#include "runtime/rt/binary/scanners.h"

SCANNERS (wscanf, (const wchar_t *format), (format))
