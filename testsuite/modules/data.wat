;; Long runs of zeros go, short ones stay, and neighbours join.
;; expect: (i32.const 18) "ab\00\00cd")
;; expect: (i32.const 44) "ef\00gh")
;; count: 2 (data
(module
  (memory (export "memory") 1)
  (data (i32.const 47) "gh\00\00")
  (data (i32.const 16) "\00\00ab\00\00cd\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00ef")
  (data (i32.const 500) "\00\00\00"))
