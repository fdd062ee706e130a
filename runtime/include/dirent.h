/* Listing directories.  In wasi-libc's own header, d_name has no size for
   programs to take, and opendirat clashes with gnulib's.  */

#ifndef __WASMOPT_DIRENT_H
#define __WASMOPT_DIRENT_H

#include <features.h>

#define __NEED_ino_t
#define __NEED_off_t
#define __NEED_size_t
#include <bits/alltypes.h>

typedef struct _DIR DIR;

struct dirent
{
  ino_t d_ino;
  unsigned char d_type;
  char d_name[256];
};

#define _DIRENT_HAVE_D_TYPE 1
#define d_fileno d_ino

/* WASI's numbers.  It has none for pipes, which take that of sockets.  */
#define DT_UNKNOWN 0
#define DT_BLK 1
#define DT_CHR 2
#define DT_DIR 3
#define DT_REG 4
#define DT_FIFO 6
#define DT_LNK 7
#define DT_SOCK 20

#define IFTODT(mode) __wasilibc_iftodt (mode)
#define DTTOIF(type) __wasilibc_dttoif (type)

#ifdef __cplusplus
extern "C"
{
#endif

  int __wasilibc_iftodt (int);
  int __wasilibc_dttoif (int);

  DIR *opendir (const char *);
  DIR *fdopendir (int);
  int closedir (DIR *);
  int fdclosedir (DIR *);
  int dirfd (DIR *);

  struct dirent *readdir (DIR *);
  int readdir_r (DIR *__restrict, struct dirent *__restrict,
                 struct dirent **__restrict);
  long telldir (DIR *);
  void seekdir (DIR *, long);
  void rewinddir (DIR *);

  int scandir (const char *, struct dirent ***,
               int (*) (const struct dirent *),
               int (*) (const struct dirent **, const struct dirent **));
  int scandirat (int, const char *, struct dirent ***,
                 int (*) (const struct dirent *),
                 int (*) (const struct dirent **, const struct dirent **));
  int alphasort (const struct dirent **, const struct dirent **);
#ifdef _GNU_SOURCE
  int versionsort (const struct dirent **, const struct dirent **);
#endif

#ifdef __cplusplus
}
#endif

#if defined _GNU_SOURCE || defined _LARGEFILE64_SOURCE
#define alphasort64 alphasort
#define dirent64 dirent
#define ino64_t ino_t
#define off64_t off_t
#define readdir64 readdir
#define scandir64 scandir
#define versionsort64 versionsort
#endif

#endif
