/* C23's swscanf and vswscanf.  */

#include "runtime/rt/binary/scanners.h"

SCANNERS (swscanf, (const wchar_t *text, const wchar_t *format),
          (text, format))
