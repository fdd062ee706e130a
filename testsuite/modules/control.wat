;; Blocks with several values, tables of branches, and tail calls.
;; remark: $classify goes from
;; remark: $even goes from
;; remark: $swap keeps its body: it takes references or gives several results
;; expect: return_call $odd
;; expect: return_call_indirect
;; absent: nop
;; absent: 123456
(module
  (type $unary (func (param i32) (result i32)))
  (import "host" "log" (func $log (param i32) (result i32)))
  (table 4 funcref)
  (elem (i32.const 1) $even $odd $swap)
  (func $swap (export "swap") (param i32 i64) (result i64 i32) (local $unread f64)
    nop (local.set $unread (f64.const 2)) (local.get 1) (local.get 0) return
    (block (drop (i32.const 123456))))
  (func (export "pairs") (param i32 i32) (result i32)
    (local.get 0) (local.get 1)
    (block (param i32 i32) (result i32 i32) (br_if 0 (local.get 0)) drop (i32.const 5))
    (if (param i32 i32) (result i32) (local.get 1) (then i32.add) (else i32.sub)))
  (func $classify (export "classify") (param i32) (result i32) (local $kind i32)
    (block $done
      (block $two
        (block $one
          (block $zero (br_table $zero $one $two $one $done (local.get 0)))
          (local.set $kind (i32.mul (i32.const 5000) (i32.div_u (i32.const 4000) (i32.const 2000))))
          (br $done))
        (local.set $kind (call $log (i32.const 20))))
      (local.set $kind (i32.add (local.get $kind) (i32.const 30))))
    (local.get $kind))
  (func (export "sum") (param i32) (result i64) (local $total i64)
    (local.set 0 (i32.and (local.get 0) (i32.const 63)))
    (loop $again
      (local.set $total (i64.add (local.get $total) (i64.extend_i32_u (local.get 0))))
      (br_if $again (i32.ge_s (local.tee 0 (i32.sub (local.get 0) (i32.const 1)))
                              (i32.const 0))))
    (local.get $total))
  (func $even (type $unary)
    (if (i32.eq (local.get 0) (i32.const 0)) (then (return (i32.const 1))))
    (return_call $odd (i32.sub (local.get 0) (i32.add (i32.const 0) (i32.const 1)))))
  (func $odd (type $unary)
    (if (i32.eq (local.get 0) (i32.const 0)) (then (return (i32.const 0))))
    (return_call_indirect (type $unary) (i32.sub (local.get 0) (i32.const 1)) (i32.const 1)))
  (func (export "deep") (result i32) (call $even (i32.const 1000001)))
  (func (export "indirect") (param i32) (result i32)
    (call_indirect (type $unary) (i32.const 4) (i32.and (local.get 0) (i32.const 7)))))
