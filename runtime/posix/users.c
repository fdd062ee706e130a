/* The databases of users and groups, which are the files in /etc.  They are
   empty for a program that cannot read those.  */

#include <grp.h>
#include <pwd.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>

#include "runtime/posix/layer.h"

struct database
{
  const char *path;

  /* Fill in ENTRY from LINE, which it may change and which SPARE bytes follow.
     Return false if those are too few.  */
  bool (*parse) (char *line, size_t spare, void *entry);

  /* For the functions that keep their result, and that list.  */
  void *entry;
  char *text;
  FILE *listing;
};

/* An entry with NAME; or if that is null, with ID; or any.  */
struct wanted
{
  const char *name;
  id_t id;
  bool is_any;
};

/* Cut off the field at *REST, which is empty after the last.  */
static char *
next_field (char **rest)
{
  char *field = *rest;
  *rest += strcspn (field, ":");
  if (**rest)
    *(*rest)++ = '\0';
  return field;
}

static bool
parse_user (char *line, size_t, void *entry)
{
  struct passwd *user = entry;
  user->pw_name = next_field (&line);
  user->pw_passwd = next_field (&line);
  user->pw_uid = strtoul (next_field (&line), NULL, 10);
  user->pw_gid = strtoul (next_field (&line), NULL, 10);
  user->pw_gecos = next_field (&line);
  user->pw_dir = next_field (&line);
  user->pw_shell = next_field (&line);
  return true;
}

static bool
parse_group (char *line, size_t spare, void *entry)
{
  struct group *group = entry;
  char *end = line + strlen (line) + 1, *limit = end + spare, *name;
  group->gr_name = next_field (&line);
  group->gr_passwd = next_field (&line);
  group->gr_gid = strtoul (next_field (&line), NULL, 10);
  char **member = group->gr_mem
      = (char **) (end + (-(uintptr_t) end & (alignof (char *) - 1)));
  do
    {
      if ((char *) (member + 1) > limit)
        return false;
      *member++ = name = strtok_r (line, ",", &line);
    }
  while (name);
  return true;
}

static struct passwd kept_user;
static struct group kept_group;
static struct database users
    = { .path = "/etc/passwd", .parse = parse_user, .entry = &kept_user };
static struct database groups
    = { .path = "/etc/group", .parse = parse_group, .entry = &kept_group };

/* In both files, the name is the first field and the id the third.  */
static bool
is_wanted (const char *line, struct wanted wanted)
{
  const char *password = strchr (line, ':');
  const char *id = password ? strchr (password + 1, ':') : NULL;
  if (!id || *line == '#')
    return false;
  size_t length = password - line;
  return wanted.is_any
         || (wanted.name ? strlen (wanted.name) == length
                               && memcmp (line, wanted.name, length) == 0
                         : strtoul (id + 1, NULL, 10) == wanted.id);
}

/* The next line of FILE that is WANTED, to be freed; or null.  */
static char *
next_line (FILE *file, struct wanted wanted)
{
  char *line = NULL;
  size_t size = 0;
  while (file && getline (&line, &size, file) >= 0)
    if (is_wanted (line, wanted))
      {
        line[strcspn (line, "\n")] = '\0';
        return line;
      }
  free (line);
  return NULL;
}

/* That there is no such entry is not an error, so these keep errno.  */

static FILE *
open_database (const struct database *database)
{
  int error = errno;
  FILE *file = fopen (database->path, "re");
  errno = error;
  return file;
}

static char *
find_line (const struct database *database, struct wanted wanted)
{
  FILE *file = open_database (database);
  char *line = next_line (file, wanted);
  if (file)
    fclose (file);
  return line;
}

/* *ERROR is 0, or ERANGE if BUFFER is too small.  */
static void *
find_into (const struct database *database, struct wanted wanted, void *entry,
           char *buffer, size_t size, int *error)
{
  char *line = find_line (database, wanted);
  *error = 0;
  if (!line)
    return NULL;
  size_t needed = strlen (line) + 1;
  if (needed > size
      || !database->parse (strcpy (buffer, line), size - needed, entry))
    *error = ERANGE;
  free (line);
  return *error ? NULL : entry;
}

/* This takes over LINE, which may be null.  */
static void *
keep (struct database *database, char *line)
{
  if (!line)
    return NULL;
  size_t size = strlen (line) + 1, spare = (size + 1) * sizeof (char *);
  free (database->text);
  char *text = realloc (line, size + spare);
  if (!text)
    free (line);
  if (!(database->text = text))
    return NULL;
  database->parse (database->text, spare, database->entry);
  return database->entry;
}

static void *
find (struct database *database, struct wanted wanted)
{
  return keep (database, find_line (database, wanted));
}

static void *
list_next (struct database *database)
{
  if (!database->listing)
    database->listing = open_database (database);
  return keep (database, next_line (database->listing,
                                    (struct wanted){ .is_any = true }));
}

static void
end_listing (struct database *database)
{
  if (database->listing)
    fclose (database->listing);
  database->listing = NULL;
}

/* clang-format off */
#define BY(member) (struct wanted){ .member = member }

#define FINDS(function, type, database, key_type, key)                        \
  ANSWERS (type *, function, (key_type key), find (&database, BY (key)))      \
  OFFERED int function##_r (key_type key, type *entry, char *buffer,          \
                            size_t size, type **found)                        \
  {                                                                           \
    int error;                                                                \
    *found = find_into (&database, BY (key), entry, buffer, size, &error);    \
    return error;                                                             \
  }

FINDS (getpwnam, struct passwd, users, const char *, name)
FINDS (getpwuid, struct passwd, users, uid_t, id)
FINDS (getgrnam, struct group, groups, const char *, name)
FINDS (getgrgid, struct group, groups, gid_t, id)

ANSWERS (struct passwd *, getpwent, (void), list_next (&users))
ANSWERS (void, setpwent, (void), end_listing (&users))
ANSWERS (void, endpwent, (void), end_listing (&users))
ANSWERS (struct group *, getgrent, (void), list_next (&groups))
ANSWERS (void, setgrent, (void), end_listing (&groups))
ANSWERS (void, endgrent, (void), end_listing (&groups))
/* clang-format on */
