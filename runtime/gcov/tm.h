/* All that libgcov asks of the target's description: that it can lock a file
   of counts, and make the folders that lead to it.  */

#define TARGET_POSIX_IO
