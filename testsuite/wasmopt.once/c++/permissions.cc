// <filesystem> sets permissions, copies them, and tells the free space.
// { dg-options "-std=c++17" }

#include <filesystem>
#include <fstream>

#include <stdlib.h>

namespace fs = std::filesystem;

int
main ()
{
  char name[] = "permissions-XXXXXX";
  const fs::path folder = mkdtemp (name);
  const fs::perms wanted = fs::perms::owner_all | fs::perms::group_read;
  std::ofstream (folder / "a") << "text";
  fs::permissions (folder / "a", wanted, fs::perm_options::replace | fs::perm_options::nofollow);
  fs::copy_file (folder / "a", folder / "b");
  bool holds = fs::status (folder / "b").permissions () == wanted
               && fs::space (folder).capacity > 0;
  fs::remove_all (folder);
  return !holds;
}
