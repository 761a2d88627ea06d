; {"capacities": [61, 67], "target": 32}
; Format 2. unsat means that no plan has fewer than 62 moves
(set-logic QF_NIA)
; where it starts, and where it should end
(define-fun start ((A Int) (B Int)) Bool (and (= A 0) (= B 0)))
(define-fun goal ((A Int) (B Int)) Bool (or (= A 32) (= B 32)))
; one move: A+ is A after it
(define-fun step ((A Int) (B Int) (move Int) (A+ Int) (B+ Int)) Bool (or
  (and (= move 0) (< A 61) (= A+ 61) (= B+ B)) ; fill:A
  (and (= move 1) (< B 67) (= B+ 67) (= A+ A)) ; fill:B
  (and (= move 2) (> A 0) (= A+ 0) (= B+ B)) ; empty:A
  (and (= move 3) (> B 0) (= B+ 0) (= A+ A)) ; empty:B
  (and (= move 4) (> A 0) (< B 67) (= (+ A+ B+) (+ A B)) (ite (<= (+ A B) 67) (= A+ 0) (= B+ 67))) ; pour:A:B
  (and (= move 5) (> B 0) (< A 61) (= (+ B+ A+) (+ B A)) (ite (<= (+ B A) 61) (= B+ 0) (= A+ 61))) ; pour:B:A
))
; the witness, which need not be trusted
(define-fun invariant ((A Int) (B Int)) Bool (and (and (>= A 0) (<= A 61) (>= B 0) (<= B 67)) (or (= A 0) (= A 61) (= B 0) (= B 67) (and (= A 0) (= B 0)))))
; the fewest times that a jug enters and leaves U, to net d entries and x jugfuls
(define-fun most ((p Int) (q Int)) Int (ite (< p q) q p))
(define-fun crossings ((d Int) (x Int)) Int
  (most (most d (- d)) (most (- (* 2 x) d) (- d (* 2 x)))))
(define-fun share_A ((A Int) (uA Int) (kA Int) (xA Int) (aim Int)) Int (+ (ite (= uA 1) A 0) (* 61 xA)))
(define-fun rank_A ((A Int) (uA Int) (kA Int) (xA Int) (aim Int)) Int (crossings (- (ite (= aim 0) 1 0) uA) xA))
(define-fun fits_A ((A Int) (uA Int) (kA Int) (xA Int) (aim Int)) Bool (and (<= 0 aim 1) (<= 0 uA 1)))
(define-fun share_B ((B Int) (uB Int) (kB Int) (xB Int) (aim Int)) Int (+ (ite (= uB 1) B 0) (* 67 xB)))
(define-fun rank_B ((B Int) (uB Int) (kB Int) (xB Int) (aim Int)) Int (crossings (- (ite (= aim 1) 1 0) uB) xB))
(define-fun fits_B ((B Int) (uB Int) (kB Int) (xB Int) (aim Int)) Bool (and (<= 0 aim 1) (<= 0 uB 1)))
(define-fun earlier_uA ((A Int) (B Int) (move Int) (A+ Int) (B+ Int) (aim Int) (uA Int) (uB Int) (kA Int) (kB Int) (xA Int) (xB Int)) Int (ite (and (= move 5) (not (and (= B+ 0) (not (and false (= kA 1)))))) uB (ite (and (= move 4) (and (= A+ 0) (not (and false (= kB 1))))) uB (ite (and (= move 2) true) 0 (ite (and (= move 0) (not false)) 0 uA)))))
(define-fun earlier_kA ((A Int) (B Int) (move Int) (A+ Int) (B+ Int) (aim Int) (uA Int) (uB Int) (kA Int) (kB Int) (xA Int) (xB Int)) Int (ite (and (= move 5) (not (and (= B+ 0) (not (and false (= kA 1)))))) 0 (ite (and (= move 4) (and (= A+ 0) (not (and false (= kB 1))))) 0 (ite (and (= move 2) true) 0 (ite (and (= move 0) (not false)) 0 kA)))))
(define-fun earlier_xA ((A Int) (B Int) (move Int) (A+ Int) (B+ Int) (aim Int) (uA Int) (uB Int) (kA Int) (kB Int) (xA Int) (xB Int)) Int (ite (and (= move 5) (not (and (= B+ 0) (not (and false (= kA 1)))))) (+ xA (- uA uB)) (ite (and (= move 0) (not false)) (+ xA (- uA 0)) xA)))
(define-fun earlier_uB ((A Int) (B Int) (move Int) (A+ Int) (B+ Int) (aim Int) (uA Int) (uB Int) (kA Int) (kB Int) (xA Int) (xB Int)) Int (ite (and (= move 5) (and (= B+ 0) (not (and false (= kA 1))))) uA (ite (and (= move 4) (not (and (= A+ 0) (not (and false (= kB 1)))))) uA (ite (and (= move 3) true) 0 (ite (and (= move 1) (not false)) 0 uB)))))
(define-fun earlier_kB ((A Int) (B Int) (move Int) (A+ Int) (B+ Int) (aim Int) (uA Int) (uB Int) (kA Int) (kB Int) (xA Int) (xB Int)) Int (ite (and (= move 5) (and (= B+ 0) (not (and false (= kA 1))))) 0 (ite (and (= move 4) (not (and (= A+ 0) (not (and false (= kB 1)))))) 0 (ite (and (= move 3) true) 0 (ite (and (= move 1) (not false)) 0 kB)))))
(define-fun earlier_xB ((A Int) (B Int) (move Int) (A+ Int) (B+ Int) (aim Int) (uA Int) (uB Int) (kA Int) (kB Int) (xA Int) (xB Int)) Int (ite (and (= move 4) (not (and (= A+ 0) (not (and false (= kB 1)))))) (+ xB (- uB uA)) (ite (and (= move 1) (not false)) (+ xB (- uB 0)) xB)))
(define-fun mover ((A Int) (B Int) (move Int) (A+ Int) (B+ Int) (aim Int) (uA Int) (uB Int) (kA Int) (kB Int) (xA Int) (xB Int)) Int (ite (= move 4) (ite (and (= A+ 0) (not (and false (= kB 1)))) 0 1) (ite (= move 3) (ite true 1 (- 1)) (ite (= move 2) (ite true 0 (- 1)) (ite (= move 1) (ite false (- 1) 1) (ite (= move 0) (ite false (- 1) 0) (ite (and (= B+ 0) (not (and false (= kA 1)))) 1 0)))))))
(define-fun amount ((aim Int)) Int 32)
(define-fun last_aim ((A Int) (B Int)) Int (ite (= B 32) 1 (ite (= A 32) 0 0)))
(define-fun last_uA ((A Int) (B Int)) Int (ite (= (last_aim A B) 0) 1 0))
(define-fun last_kA ((A Int) (B Int)) Int 1)
(define-fun last_xA ((A Int) (B Int)) Int 0)
(define-fun last_uB ((A Int) (B Int)) Int (ite (= (last_aim A B) 0) 0 1))
(define-fun last_kB ((A Int) (B Int)) Int 1)
(define-fun last_xB ((A Int) (B Int)) Int 0)
(define-fun decoded_xA ((xA Int) (xB Int)) Int (+ (* 11 xA) (* 67 xB)))
(define-fun decoded_xB ((xA Int) (xB Int)) Int (+ (* (- 10) xA) (* (- 61) xB)))
(define-fun encoded_xA ((xA Int) (xB Int)) Int (+ (* 61 xA) (* 67 xB)))
(define-fun encoded_xB ((xA Int) (xB Int)) Int (+ (* (- 10) xA) (* (- 11) xB)))
; how the proof could fail
; the invariant fails at the start
(define-fun failure1 ((A Int) (B Int) (move Int) (A+ Int) (B+ Int) (aim Int) (uA Int) (uB Int) (kA Int) (kB Int) (xA Int) (xB Int)) Bool (and (start A B) (not (invariant A B))))
(declare-const A.1 Int) (declare-const B.1 Int) (declare-const move.1 Int) (declare-const A+.1 Int) (declare-const B+.1 Int) (declare-const aim.1 Int) (declare-const uA.1 Int) (declare-const uB.1 Int) (declare-const kA.1 Int) (declare-const kB.1 Int) (declare-const xA.1 Int) (declare-const xB.1 Int)
; a move breaks it
(define-fun failure2 ((A Int) (B Int) (move Int) (A+ Int) (B+ Int) (aim Int) (uA Int) (uB Int) (kA Int) (kB Int) (xA Int) (xB Int)) Bool (and (invariant A B) (step A B move A+ B+) (not (invariant A+ B+))))
(declare-const A.2 Int) (declare-const B.2 Int) (declare-const move.2 Int) (declare-const A+.2 Int) (declare-const B+.2 Int) (declare-const aim.2 Int) (declare-const uA.2 Int) (declare-const uB.2 Int) (declare-const kA.2 Int) (declare-const kB.2 Int) (declare-const xA.2 Int) (declare-const xB.2 Int)
; a goal is not ranked 0
(define-fun failure3 ((A Int) (B Int) (move Int) (A+ Int) (B+ Int) (aim Int) (uA Int) (uB Int) (kA Int) (kB Int) (xA Int) (xB Int)) Bool (and (invariant A B) (goal A B) (not (and (and (fits_A A (last_uA A B) (last_kA A B) (last_xA A B) (last_aim A B)) (fits_B B (last_uB A B) (last_kB A B) (last_xB A B) (last_aim A B))) (= (+ (share_A A (last_uA A B) (last_kA A B) (last_xA A B) (last_aim A B)) (share_B B (last_uB A B) (last_kB A B) (last_xB A B) (last_aim A B))) (amount (last_aim A B))) (<= (+ (rank_A A (last_uA A B) (last_kA A B) (last_xA A B) (last_aim A B)) (rank_B B (last_uB A B) (last_kB A B) (last_xB A B) (last_aim A B))) 0)))))
(declare-const A.3 Int) (declare-const B.3 Int) (declare-const move.3 Int) (declare-const A+.3 Int) (declare-const B+.3 Int) (declare-const aim.3 Int) (declare-const uA.3 Int) (declare-const uB.3 Int) (declare-const kA.3 Int) (declare-const kB.3 Int) (declare-const xA.3 Int) (declare-const xB.3 Int)
; going back a move adds to a rank, but for 1 to one jug's
(define-fun failure4 ((A Int) (B Int) (move Int) (A+ Int) (B+ Int) (aim Int) (uA Int) (uB Int) (kA Int) (kB Int) (xA Int) (xB Int)) Bool (and (and (invariant A B) (step A B move A+ B+) (and (fits_A A+ uA kA xA aim) (fits_B B+ uB kB xB aim))) (or 
    (not (and (fits_A A (earlier_uA A B move A+ B+ aim uA uB kA kB xA xB) (earlier_kA A B move A+ B+ aim uA uB kA kB xA xB) (earlier_xA A B move A+ B+ aim uA uB kA kB xA xB) aim) (<= (rank_A A (earlier_uA A B move A+ B+ aim uA uB kA kB xA xB) (earlier_kA A B move A+ B+ aim uA uB kA kB xA xB) (earlier_xA A B move A+ B+ aim uA uB kA kB xA xB) aim) (+ (rank_A A+ uA kA xA aim) (ite (= (mover A B move A+ B+ aim uA uB kA kB xA xB) 0) 1 0))))) 
    (not (and (fits_B B (earlier_uB A B move A+ B+ aim uA uB kA kB xA xB) (earlier_kB A B move A+ B+ aim uA uB kA kB xA xB) (earlier_xB A B move A+ B+ aim uA uB kA kB xA xB) aim) (<= (rank_B B (earlier_uB A B move A+ B+ aim uA uB kA kB xA xB) (earlier_kB A B move A+ B+ aim uA uB kA kB xA xB) (earlier_xB A B move A+ B+ aim uA uB kA kB xA xB) aim) (+ (rank_B B+ uB kB xB aim) (ite (= (mover A B move A+ B+ aim uA uB kA kB xA xB) 1) 1 0))))))))
(declare-const A.4 Int) (declare-const B.4 Int) (declare-const move.4 Int) (declare-const A+.4 Int) (declare-const B+.4 Int) (declare-const aim.4 Int) (declare-const uA.4 Int) (declare-const uB.4 Int) (declare-const kA.4 Int) (declare-const kB.4 Int) (declare-const xA.4 Int) (declare-const xB.4 Int)
; going back a move loses the amount
(define-fun failure5 ((A Int) (B Int) (move Int) (A+ Int) (B+ Int) (aim Int) (uA Int) (uB Int) (kA Int) (kB Int) (xA Int) (xB Int)) Bool (and (and (invariant A B) (step A B move A+ B+) (and (fits_A A+ uA kA xA aim) (fits_B B+ uB kB xB aim))) (or 
    (and (= move 0) (not (and (= B B+) (= (earlier_uB A B move A+ B+ aim uA uB kA kB xA xB) uB) (= (earlier_kB A B move A+ B+ aim uA uB kA kB xA xB) kB) (= (earlier_xB A B move A+ B+ aim uA uB kA kB xA xB) xB) (= (share_A A (earlier_uA A B move A+ B+ aim uA uB kA kB xA xB) (earlier_kA A B move A+ B+ aim uA uB kA kB xA xB) (earlier_xA A B move A+ B+ aim uA uB kA kB xA xB) aim) (share_A A+ uA kA xA aim))))) 
    (and (= move 1) (not (and (= A A+) (= (earlier_uA A B move A+ B+ aim uA uB kA kB xA xB) uA) (= (earlier_kA A B move A+ B+ aim uA uB kA kB xA xB) kA) (= (earlier_xA A B move A+ B+ aim uA uB kA kB xA xB) xA) (= (share_B B (earlier_uB A B move A+ B+ aim uA uB kA kB xA xB) (earlier_kB A B move A+ B+ aim uA uB kA kB xA xB) (earlier_xB A B move A+ B+ aim uA uB kA kB xA xB) aim) (share_B B+ uB kB xB aim))))) 
    (and (= move 2) (not (and (= B B+) (= (earlier_uB A B move A+ B+ aim uA uB kA kB xA xB) uB) (= (earlier_kB A B move A+ B+ aim uA uB kA kB xA xB) kB) (= (earlier_xB A B move A+ B+ aim uA uB kA kB xA xB) xB) (= (share_A A (earlier_uA A B move A+ B+ aim uA uB kA kB xA xB) (earlier_kA A B move A+ B+ aim uA uB kA kB xA xB) (earlier_xA A B move A+ B+ aim uA uB kA kB xA xB) aim) (share_A A+ uA kA xA aim))))) 
    (and (= move 3) (not (and (= A A+) (= (earlier_uA A B move A+ B+ aim uA uB kA kB xA xB) uA) (= (earlier_kA A B move A+ B+ aim uA uB kA kB xA xB) kA) (= (earlier_xA A B move A+ B+ aim uA uB kA kB xA xB) xA) (= (share_B B (earlier_uB A B move A+ B+ aim uA uB kA kB xA xB) (earlier_kB A B move A+ B+ aim uA uB kA kB xA xB) (earlier_xB A B move A+ B+ aim uA uB kA kB xA xB) aim) (share_B B+ uB kB xB aim))))) 
    (and (= move 4) (not (= (+ (share_A A (earlier_uA A B move A+ B+ aim uA uB kA kB xA xB) (earlier_kA A B move A+ B+ aim uA uB kA kB xA xB) (earlier_xA A B move A+ B+ aim uA uB kA kB xA xB) aim) (share_B B (earlier_uB A B move A+ B+ aim uA uB kA kB xA xB) (earlier_kB A B move A+ B+ aim uA uB kA kB xA xB) (earlier_xB A B move A+ B+ aim uA uB kA kB xA xB) aim)) (+ (share_A A+ uA kA xA aim) (share_B B+ uB kB xB aim))))) 
    (and (= move 5) (not (= (+ (share_B B (earlier_uB A B move A+ B+ aim uA uB kA kB xA xB) (earlier_kB A B move A+ B+ aim uA uB kA kB xA xB) (earlier_xB A B move A+ B+ aim uA uB kA kB xA xB) aim) (share_A A (earlier_uA A B move A+ B+ aim uA uB kA kB xA xB) (earlier_kA A B move A+ B+ aim uA uB kA kB xA xB) (earlier_xA A B move A+ B+ aim uA uB kA kB xA xB) aim)) (+ (share_B B+ uB kB xB aim) (share_A A+ uA kA xA aim))))))))
(declare-const A.5 Int) (declare-const B.5 Int) (declare-const move.5 Int) (declare-const A+.5 Int) (declare-const B+.5 Int) (declare-const aim.5 Int) (declare-const uA.5 Int) (declare-const uB.5 Int) (declare-const kA.5 Int) (declare-const kB.5 Int) (declare-const xA.5 Int) (declare-const xB.5 Int)
; the change of basis misses some coefficients
(define-fun failure6 ((A Int) (B Int) (move Int) (A+ Int) (B+ Int) (aim Int) (uA Int) (uB Int) (kA Int) (kB Int) (xA Int) (xB Int)) Bool (not (and (= xA (decoded_xA (encoded_xA xA xB) (encoded_xB xA xB))) (= xB (decoded_xB (encoded_xA xA xB) (encoded_xB xA xB))))))
(declare-const A.6 Int) (declare-const B.6 Int) (declare-const move.6 Int) (declare-const A+.6 Int) (declare-const B+.6 Int) (declare-const aim.6 Int) (declare-const uA.6 Int) (declare-const uB.6 Int) (declare-const kA.6 Int) (declare-const kB.6 Int) (declare-const xA.6 Int) (declare-const xB.6 Int)
; the start is ranked lower than is claimed
(define-fun failure7 ((A Int) (B Int) (move Int) (A+ Int) (B+ Int) (aim Int) (uA Int) (uB Int) (kA Int) (kB Int) (xA Int) (xB Int)) Bool (and (start A B) (and (and (fits_A A uA kA (decoded_xA xA xB) aim) (fits_B B uB kB (decoded_xB xA xB) aim)) (= (+ (share_A A uA kA (decoded_xA xA xB) aim) (share_B B uB kB (decoded_xB xA xB) aim)) (amount aim)) (<= (+ (rank_A A uA kA (decoded_xA xA xB) aim) (rank_B B uB kB (decoded_xB xA xB) aim)) 61))))
(declare-const A.7 Int) (declare-const B.7 Int) (declare-const move.7 Int) (declare-const A+.7 Int) (declare-const B+.7 Int) (declare-const aim.7 Int) (declare-const uA.7 Int) (declare-const uB.7 Int) (declare-const kA.7 Int) (declare-const kB.7 Int) (declare-const xA.7 Int) (declare-const xB.7 Int)
(assert (or (failure1 A.1 B.1 move.1 A+.1 B+.1 aim.1 uA.1 uB.1 kA.1 kB.1 xA.1 xB.1) (failure2 A.2 B.2 move.2 A+.2 B+.2 aim.2 uA.2 uB.2 kA.2 kB.2 xA.2 xB.2) (failure3 A.3 B.3 move.3 A+.3 B+.3 aim.3 uA.3 uB.3 kA.3 kB.3 xA.3 xB.3) (failure4 A.4 B.4 move.4 A+.4 B+.4 aim.4 uA.4 uB.4 kA.4 kB.4 xA.4 xB.4) (failure5 A.5 B.5 move.5 A+.5 B+.5 aim.5 uA.5 uB.5 kA.5 kB.5 xA.5 xB.5) (failure6 A.6 B.6 move.6 A+.6 B+.6 aim.6 uA.6 uB.6 kA.6 kB.6 xA.6 xB.6) (failure7 A.7 B.7 move.7 A+.7 B+.7 aim.7 uA.7 uB.7 kA.7 kB.7 xA.7 xB.7)))
(check-sat)
