;; Scalar and vector arithmetic, and every shape of access.
;; remark: $scalars goes from
;; remark: $vectors goes from
(module
  (memory (export "memory") 1)
  (global $lanes (mut v128) (v128.const i32x4 1 2 3 4))
  (global (export "wide") i64 (i64.const -0x123456789a))
  (global (export "half") f32 (f32.const 0.5))
  (global $scale f64 (f64.const 1e10))
  (data (i32.const 0) "\81\02\83\04\85\06\87\08\89\0a\8b\0c\8d\0e\8f\10")
  (func $scalars (export "scalars") (param i32 i64) (result f64)
    (i64.store32 offset=32 align=1 (i32.const 1)
      (i64.rotl (i64.load16_s (local.get 0)) (i64.extend8_s (local.get 1))))
    (i32.store16 (i32.const 40)
      (i32.shl (i32.clz (local.get 0)) (i32.add (i32.const 30) (i32.const 3))))
    (f32.store (i32.const 44) (f32.nearest (f32.convert_i64_u (local.get 1))))
    (f64.copysign
      (f64.min (global.get $scale)
               (f64.convert_i32_s (i32.trunc_sat_f32_u (f32.load (i32.const 44)))))
      (f64.promote_f32 (f32.neg (f32.convert_i32_s (local.get 0))))))
  (func $vectors (export "vectors") (param i32 i32) (result i32) (local $v v128)
    (local.set $v (v128.load8x8_s (i32.add (local.get 0) (i32.const 0))))
    (local.set $v (i16x8.add_sat_u (local.get $v) (v128.load16_splat (i32.const 2))))
    (local.set $v (v128.load32_lane 3 (i32.const 4) (local.get $v)))
    (local.set $v (i8x16.shuffle 0 17 2 19 4 21 6 23 8 25 10 27 12 29 14 31
                                 (local.get $v) (global.get $lanes)))
    (global.set $lanes (i32x4.replace_lane 1 (local.get $v) (local.get 1)))
    (v128.store (i32.const 64) (i64x2.shl (local.get $v) (local.get 1)))
    (v128.store8_lane 15 (local.get 1) (v128.bitselect (local.get $v) (global.get $lanes)
                                                       (v128.load64_zero (i32.const 8))))
    (i32.add (v128.any_true (local.get $v)) (i8x16.extract_lane_s 9 (local.get $v)))))
