cmake_minimum_required(VERSION 3.21)
project(twice C Fortran)

add_library(twice twice.f90)
add_executable(from-c from-c.c)
add_executable(main main.F90)
set_target_properties(from-c PROPERTIES LINKER_LANGUAGE C)
target_link_libraries(from-c twice)
target_link_libraries(main twice)
