;; A function that has a name is neither merged nor inlined.
;; expect: (func $tiny
;; expect: (func $twin
;; expect: (func $once
(module
  (func $tiny (result i32) (i32.const 1))
  (func $twin (result i32) (i32.const 1))
  (func $once (param i32) (result i32) (i32.sub (call $tiny) (local.get 0)))
  (func (export "run") (result i32) (call $once (call $twin))))
