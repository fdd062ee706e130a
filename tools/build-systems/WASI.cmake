# What CMake needs to know of WASI, for the toolchain file.

set(WASI 1)

# Projects choose their POSIX code by this.
set(UNIX 1)

# A library that asks to be shared is built static.
set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS FALSE)
set(CMAKE_FIND_LIBRARY_PREFIXES lib)
set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
set(CMAKE_DL_LIBS "")
list(APPEND CMAKE_SYSTEM_PREFIX_PATH /)
