/* Child processes that leave nothing behind, however their parent ends.  */

#ifndef WASMOPT_SUPPORT_KEEPER_H
#define WASMOPT_SUPPORT_KEEPER_H

#define WO_IN_CHILD (-2)

/* Fork, and return WO_IN_CHILD in the child.  In the parent, wait and return
   the status as waitpid has it, or set errno and return -1.

   If either is killed, all that the child started is ended.  In any case TIDY,
   unless it is null, is then called in a third process with the child's
   status.  The child's TMPDIR is a new folder, which is removed last.  */
int wo_fork_and_wait (void (*tidy) (int status));

/* In the child, that folder; or null and errno if it could not be made.  */
const char *wo_temporary_folder (void);

/* End this process as another did, whose STATUS waitpid gave.  */
void wo_end_like (int status) __attribute__ ((noreturn));

#endif
