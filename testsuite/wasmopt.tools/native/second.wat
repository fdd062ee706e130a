;; For embedding.c: a module that works on the memory of another.
(module
  (import "env" "memory" (memory 1))
  (func (export "poke") (param i32 i32) (i32.store8 (local.get 0) (local.get 1))))
