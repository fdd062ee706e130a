;; What nothing uses goes, and the rest keeps its names under its new numbers.
;; absent: $dead
;; absent: "dead
;; absent: (param f32 f32)
;; expect: (module $named
;; expect: (func $live_import
;; expect: (param $amount i32)
;; expect: (local $live_local i32)
;; expect: (global $live_global
;; expect: (table $live_table
;; expect: (data $live_data
;; expect: (start $live_start)
;; expect: declare func $live_reference)
(module $named
  (type (func (param f32 f32)))
  (import "host" "dead_import" (func $dead_import (param f32 f32)))
  (import "host" "live_import" (func $live_import (param i32) (result i32)))
  (import "host" "dead_base" (global $dead_base i32))
  (import "host" "live_base" (global $live_base i32))
  (memory (export "memory") 1)
  (table $dead_table 2 funcref)
  (table $live_table 20 funcref)
  (tag $dead_tag (param f32 f32))
  (global $dead_global funcref (ref.func $live_reference))
  (global $live_global (mut i32) (global.get $live_base))
  (elem $dead_elements (table $dead_table) (i32.const 0) func $dead_cycle)
  (elem $dead_passive func $dead_cycle)
  (elem $live_elements (table $live_table) (global.get $live_base) func $live_target)
  (data $dead_data "dead")
  (data $live_data "live")
  (start $live_start)
  (func $dead_cycle (call $dead_partner))
  (func $dead_partner (call $dead_cycle) (call $dead_import (f32.const 0) (f32.const 0)))
  (func $live_start (memory.init $live_data (i32.const 9) (i32.const 0) (i32.const 4)))
  (func $live_target (result i32) (i32.const 11))
  (func $live_reference (result i32) (i32.const 12))
  (func $live_export (export "run") (param $amount i32) (result i32)
    (local $dead_local i64) (local $live_local i32)
    (table.set $live_table (i32.const 7) (ref.func $live_reference))
    (local.set $live_local (call $live_import (local.get $amount)))
    (global.set $live_global (i32.add (global.get $live_global) (i32.const 1)))
    (i32.add (local.get $live_local)
             (i32.add (call_indirect $live_table (result i32) (i32.const 16))
                      (call_indirect $live_table (result i32) (local.get $amount))))
    (return)
    (call $dead_cycle)))
