;; A segment that does not fit still traps, though it is unused or all zeros.
;; expect: (elem
;; expect: (data
(module
  (table 1 funcref)
  (memory 1)
  (func $only)
  (elem (i32.const 1) $only)
  (data (i32.const 65535) "\00\00"))
