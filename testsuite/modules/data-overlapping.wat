;; Zeros that overwrite another segment stay.
;; expect: "\00\00"
(module
  (memory (export "memory") 1)
  (data (i32.const 16) "abcd")
  (data (i32.const 15) "\00\00"))
