/* The database of groups.  */

#ifndef __WASMOPT_GRP_H
#define __WASMOPT_GRP_H

#define __NEED_gid_t
#define __NEED_size_t
#include <bits/alltypes.h>

struct group
{
  char *gr_name, *gr_passwd;
  gid_t gr_gid;
  char **gr_mem;
};

#ifdef __cplusplus
extern "C"
{
#endif

  struct group *getgrnam (const char *);
  struct group *getgrgid (gid_t);
  int getgrnam_r (const char *, struct group *, char *, size_t,
                  struct group **);
  int getgrgid_r (gid_t, struct group *, char *, size_t, struct group **);
  struct group *getgrent (void);
  void setgrent (void);
  void endgrent (void);

#ifdef __cplusplus
}
#endif

#endif
