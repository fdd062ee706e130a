/* The size of a terminal, which programs ask for and ioctl refuses.  */

#ifndef __WASMOPT_SYS_IOCTL_H
#define __WASMOPT_SYS_IOCTL_H

#include_next <sys/ioctl.h>

#define __NEED_struct_winsize
#include <bits/alltypes.h>

#define TIOCGWINSZ 3

#endif
