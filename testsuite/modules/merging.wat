;; Equal functions merge, and then so do their callers, in a private table too.
;; Exported ones stay distinct, as do ones that differ in type alone.
;; options: --strip --skip=inline-tiny,inline-once
;; count: 1 i32.const 1111
;; count: 1 i32.const 2222
;; count: 2 i32.const 3333
;; count: 2 i32.const 4444
(module
  (table 4 funcref)
  (elem (i32.const 0) $caller_a $caller_b $of_i32 $of_f32)
  (func $leaf_a (param i32) (result i32) (i32.mul (local.get 0) (i32.const 1111)))
  (func $leaf_b (param i32) (result i32) (i32.mul (local.get 0) (i32.const 1111)))
  (func $caller_a (param i32) (result i32) (i32.xor (call $leaf_a (local.get 0)) (i32.const 2222)))
  (func $caller_b (param i32) (result i32) (i32.xor (call $leaf_b (local.get 0)) (i32.const 2222)))
  (func (export "a") (result i32) (i32.const 3333))
  (func (export "b") (result i32) (i32.const 3333))
  (func $hidden (result i32) (i32.const 3333))
  (func $of_i32 (param i32) (result i32) (i32.const 4444))
  (func $of_f32 (param f32) (result i32) (i32.const 4444))
  (func (export "run") (param i32) (result i32)
    (i32.add (call $hidden)
             (call_indirect (param i32) (result i32) (i32.const 5)
                            (i32.and (local.get 0) (i32.const 3))))))
