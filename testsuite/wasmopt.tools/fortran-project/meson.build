project('twice', 'c', 'fortran')

twice = library('twice', 'twice.f90')
executable('from-c', 'from-c.c', link_with: twice)
executable('main', 'main.F90', link_with: twice)
