/* The database of users.  */

#ifndef __WASMOPT_PWD_H
#define __WASMOPT_PWD_H

#define __NEED_gid_t
#define __NEED_size_t
#define __NEED_uid_t
#include <bits/alltypes.h>

struct passwd
{
  char *pw_name, *pw_passwd;
  uid_t pw_uid;
  gid_t pw_gid;
  char *pw_gecos, *pw_dir, *pw_shell;
};

#ifdef __cplusplus
extern "C"
{
#endif

  struct passwd *getpwnam (const char *);
  struct passwd *getpwuid (uid_t);
  int getpwnam_r (const char *, struct passwd *, char *, size_t,
                  struct passwd **);
  int getpwuid_r (uid_t, struct passwd *, char *, size_t, struct passwd **);
  struct passwd *getpwent (void);
  void setpwent (void);
  void endpwent (void);

#ifdef __cplusplus
}
#endif

#endif
