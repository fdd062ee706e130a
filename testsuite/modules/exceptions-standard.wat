;; The tags in the clauses of try_table are numbered again.
;; standard
;; options: --strip
;; count: 2 \n  (tag
(module
  (tag $unthrown (param f32))
  (tag $small (param i32))
  (tag $pair (param i32 i64))
  (func $thrower (export "thrower") (param i32) (result i32)
    (if (i32.eqz (local.get 0)) (then (throw $pair (i32.const 4) (i64.const 5))))
    (if (i32.eq (local.get 0) (i32.const 1)) (then (throw $small (i32.const 6))))
    (local.get 0))
  (func $passing (param i32) (result i32) (local $caught exnref)
    (block $any (result exnref)
      (block $one (result i32 exnref)
        (try_table (catch_ref $small $one) (catch_all_ref $any)
          (return (call $thrower (local.get 0))))
        (unreachable))
      (local.set $caught) (drop) (local.get $caught))
    (throw_ref))
  (func (export "catching") (param i32) (result i32)
    (block $other
      (block $both (result i32 i64)
        (return (try_table (result i32) (catch $pair $both) (catch_all $other)
                  (call $passing (local.get 0)))))
      (return (i32.add (i32.wrap_i64))))
    (i32.const -2)))
