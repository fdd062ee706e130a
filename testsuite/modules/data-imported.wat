;; An imported memory need not start as zeros.
;; expect: "\00\00a\00"
(module
  (import "host" "memory" (memory 1))
  (export "memory" (memory 0))
  (data (i32.const 16) "\00\00a\00"))
