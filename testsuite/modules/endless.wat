;; A loop that does nothing and never ends stays.  No number that observe.js
;; passes leads there.
;; remark: $spin goes from
;; expect: loop
(module
  (func $spin (export "spin") (param i32) (result i32) (local $turns i32)
    (if (i32.eq (local.get 0) (i32.add (i32.const 20000) (i32.const 22)))
      (then (loop (local.set $turns (i32.add (local.get $turns) (i32.const 2)))
                  (br_if 0 (i32.ne (local.get $turns) (i32.const 1))))))
    (i32.const 1)))
