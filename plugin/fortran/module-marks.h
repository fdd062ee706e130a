/* Telling our .mod and .smod files from the host's.  Such a file holds kinds
   like that of c_long as numbers, and does not name its target.  */

#ifndef WO_PLUGIN_MODULE_MARKS_H
#define WO_PLUGIN_MODULE_MARKS_H

#include <stdbool.h>

/* Whether PATH is a module's file that exists, and is not one of ours.  */
bool wo_is_foreign_module (const char *path);

/* If PATH is the draft of a module's file, start it with the mark and return
   true.  The rest is then to be appended.  */
bool wo_start_module (const char *path);

#endif
