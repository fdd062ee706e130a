cmake_minimum_required(VERSION 3.24)
project(kinds C)

add_library(count SHARED count.c)

# libkind.so and libkind.a.  Only the first knows of libcount.so.
add_library(kind SHARED kind.c)
set_target_properties(kind PROPERTIES VERSION 1.2.3 SOVERSION 1
  C_VISIBILITY_PRESET hidden)
target_compile_definitions(kind PRIVATE KIND="shared")
add_library(kind_static STATIC kind.c)
set_target_properties(kind_static PROPERTIES OUTPUT_NAME kind)
target_compile_definitions(kind_static PRIVATE KIND="static")
target_link_libraries(kind PRIVATE count)
target_link_libraries(kind_static PRIVATE count)

add_executable(shared main.c)
target_link_libraries(shared kind)
add_executable(static main.c)
target_link_libraries(static $<LINK_LIBRARY:WHOLE_ARCHIVE,kind_static>)
install(TARGETS shared static kind kind_static count)
