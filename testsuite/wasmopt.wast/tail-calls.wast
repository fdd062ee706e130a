;; Tail calls use no stack: ten million frames would not fit.

(module $parity
  (type $test (func (param i32) (result i32)))
  (table (export "table") 3 funcref)
  (elem (i32.const 0) $even $odd)
  (func $even (export "even") (type $test)
    (if (i32.eqz (local.get 0)) (then (return (i32.const 1))))
    (return_call $odd (i32.sub (local.get 0) (i32.const 1))))
  (func $odd (type $test)
    (if (i32.eqz (local.get 0)) (then (return (i32.const 0))))
    (return_call_indirect (type $test) (i32.sub (local.get 0) (i32.const 1)) (i32.const 0)))
  (func (export "jump") (param i32 i32) (result i32)
    (return_call_indirect (type $test) (local.get 0) (local.get 1)))

  ;; The callee has more arguments than the caller, and than there are registers.
  (func $few (export "few") (param i64 i64) (result i64 i64)
    (if (i64.eqz (local.get 0)) (then (return (local.get 1) (i64.const -1))))
    (return_call $many (i64.const 0) (i64.const 0) (i64.const 0) (i64.const 0) (i64.const 0)
      (i64.const 0) (i64.const 3) (local.get 0) (local.get 1)))
  (func $many (param i64 i64 i64 i64 i64 i64 i64 i64 i64) (result i64 i64)
    (return_call $few (i64.sub (local.get 7) (i64.const 1)) (i64.add (local.get 8) (local.get 6)))))
(assert_return (invoke "even" (i32.const 10000000)) (i32.const 1))
(assert_return (invoke "even" (i32.const 10000001)) (i32.const 0))
(assert_return (invoke "few" (i64.const 10000000) (i64.const 1)) (i64.const 30000001) (i64.const -1))
(assert_trap (invoke "jump" (i32.const 0) (i32.const 2)) "uninitialized element")
(assert_trap (invoke "jump" (i32.const 0) (i32.const 3)) "undefined element")
(register "parity")

;; Back and forth between two modules.
(module
  (import "parity" "table" (table 3 funcref))
  (import "parity" "jump" (func $jump (param i32 i32) (result i32)))
  (elem (i32.const 2) $bounce)
  (func $bounce (export "bounce") (param i32) (result i32)
    (if (i32.eqz (local.get 0)) (then (return (i32.const 77))))
    (return_call $jump (i32.sub (local.get 0) (i32.const 1)) (i32.const 2))))
(assert_return (invoke "bounce" (i32.const 10000000)) (i32.const 77))
