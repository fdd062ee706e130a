/* The status of a child, for <stdlib.h> and <sys/wait.h>.  */

#ifndef __WASMOPT_BITS_WAIT - STATUS_H
#define __WASMOPT_BITS_WAIT -STATUS_H

#define WNOHANG 1
#define WUNTRACED 2

#define WTERMSIG(status) ((status) &0x7f)
#define WEXITSTATUS(status) (((status) >> 8) & 0xff)
#define WSTOPSIG(status) WEXITSTATUS (status)
#define WCOREDUMP(status) ((status) &0x80)
#define WIFEXITED(status) (WTERMSIG (status) == 0)
#define WIFSIGNALED(status) (((WTERMSIG (status) + 1) & 0x7e) != 0)
#define WIFSTOPPED(status) (((status) &0xff) == 0x7f)
#define WIFCONTINUED(status) ((status) == 0xffff)

#endif
