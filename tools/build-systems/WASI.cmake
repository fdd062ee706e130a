# What CMake needs to know of WASI, for the toolchain file.

set(WASI 1)

# Projects choose their POSIX code by this.
set(UNIX 1)

# The link folds shared libraries into the program, so only it looks for them:
# there is a path for the link, and none for run time.
set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS TRUE)
set(CMAKE_SHARED_LIBRARY_SONAME_C_FLAG -Wl,-soname,)
set(CMAKE_SHARED_LIBRARY_RPATH_LINK_C_FLAG -Wl,-rpath-link,)

set(CMAKE_LINK_LIBRARY_USING_WHOLE_ARCHIVE
  LINKER:--push-state,--whole-archive <LINK_ITEM> LINKER:--pop-state)
set(CMAKE_LINK_LIBRARY_USING_WHOLE_ARCHIVE_SUPPORTED TRUE)
set(CMAKE_LINK_GROUP_USING_RESCAN LINKER:--start-group LINKER:--end-group)
set(CMAKE_LINK_GROUP_USING_RESCAN_SUPPORTED TRUE)

set(CMAKE_FIND_LIBRARY_PREFIXES lib)
set(CMAKE_FIND_LIBRARY_SUFFIXES .so .a)
set(CMAKE_DL_LIBS "")
list(APPEND CMAKE_SYSTEM_PREFIX_PATH /)
