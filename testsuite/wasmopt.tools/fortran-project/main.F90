program main
  use doubling
#ifdef __wasi__
  call print_twice(factor)
#endif
end program
