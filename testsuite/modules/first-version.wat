;; A module of WebAssembly's first version is given no later instruction.
;; remark: $narrow goes from
;; absent: extend8_s
;; absent: extend16_s
;; absent: extend32_s
(module
  (func $narrow (export "narrow") (param i32 i64) (result i64)
    (i64.add
      (i64.extend_i32_u
        (i32.shr_s (i32.shl (local.get 0) (i32.sub (i32.const 100024) (i32.const 100000))) (i32.const 24)))
      (i64.xor (i64.shr_s (i64.shl (local.get 1) (i64.const 48)) (i64.const 48))
               (i64.extend_i32_s (i32.wrap_i64 (local.get 1)))))))
