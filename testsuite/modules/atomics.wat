;; Atomic instructions stay as they are.  In a shared memory, so does each load.
;; remark: $modify goes from
;; count: 2 i32.load offset=24
;; expect: atomic.fence
(module
  (memory (export "memory") 1 1 shared)
  (func $modify (export "modify") (param i32 i64) (result i64)
    (i32.atomic.store8 offset=1 (local.get 0) (i32.add (i32.const 1) (i32.const 2)))
    (drop (i32.atomic.rmw16.add_u (i32.const 2) (local.get 0)))
    (drop (i64.atomic.rmw.xchg offset=8 (local.get 0) (local.get 1)))
    (drop (i64.atomic.rmw.xchg offset=16 (local.get 0) (local.get 1)))
    (atomic.fence)
    (i64.add (i64.atomic.rmw32.cmpxchg_u (i32.const 8) (local.get 1) (i64.const 9))
             (i64.atomic.load (i32.const 8))))
  (func (export "twice") (param i32) (result i32)
    (i32.sub (i32.load offset=24 (local.get 0)) (i32.load offset=24 (local.get 0))))
  (func (export "wait") (param i32) (result i32)
    (i32.add (memory.atomic.notify (local.get 0) (i32.const 1))
             (i32.add (memory.atomic.wait32 (local.get 0) (i32.const 0) (i64.const 0))
                      (memory.atomic.wait64 (i32.const 8) (i64.const 5) (i64.const 0))))))
