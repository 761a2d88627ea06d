; {"capacities": [59, 11], "target": 19, "forbid": ["fill:A"], "first": "fill:B"}
; Format 2. with table.json, unsat means that no plan has fewer than 118 moves
(set-logic QF_NIA)
; where it starts, and where it should end
(define-fun start ((A Int) (B Int) (opened0 Int)) Bool (and (= A 0) (= B 0) (= opened0 0)))
(define-fun goal ((A Int) (B Int) (opened0 Int)) Bool (or (= A 19) (= B 19)))
; one move: A+ is A after it
(define-fun step ((A Int) (B Int) (opened0 Int) (move Int) (A+ Int) (B+ Int) (opened0+ Int)) Bool (or
  (and (= move 0) (< B 11) (= B+ 11) (= A+ A) (= opened0+ 1)) ; fill:B
  (and (= move 1) (> A 0) (= A+ 0) (= B+ B) (= opened0+ opened0) (= opened0 1)) ; empty:A
  (and (= move 2) (> B 0) (= B+ 0) (= A+ A) (= opened0+ opened0) (= opened0 1)) ; empty:B
  (and (= move 3) (> A 0) (< B 11) (= (+ A+ B+) (+ A B)) (ite (<= (+ A B) 11) (= A+ 0) (= B+ 11)) (= opened0+ opened0) (= opened0 1)) ; pour:A:B
  (and (= move 4) (> B 0) (< A 59) (= (+ B+ A+) (+ B A)) (ite (<= (+ B A) 59) (= B+ 0) (= A+ 59)) (= opened0+ opened0) (= opened0 1)) ; pour:B:A
))
; the witness, which need not be trusted
(define-fun invariant ((A Int) (B Int) (opened0 Int)) Bool (and (and (>= A 0) (<= A 59) (>= B 0) (<= B 11) (>= opened0 0) (<= opened0 1)) (or (= A 0) (= A 59) (= B 0) (= B 11) (and (= A 0) (= B 0)))))
; how the proof could fail
; the invariant fails at the start
(define-fun failure1 ((A Int) (B Int) (opened0 Int) (move Int) (A+ Int) (B+ Int) (opened0+ Int)) Bool (and (start A B opened0) (not (invariant A B opened0))))
(declare-const A.1 Int) (declare-const B.1 Int) (declare-const opened0.1 Int) (declare-const move.1 Int) (declare-const A+.1 Int) (declare-const B+.1 Int) (declare-const opened0+.1 Int)
; a move breaks it
(define-fun failure2 ((A Int) (B Int) (opened0 Int) (move Int) (A+ Int) (B+ Int) (opened0+ Int)) Bool (and (invariant A B opened0) (step A B opened0 move A+ B+ opened0+) (not (invariant A+ B+ opened0+))))
(declare-const A.2 Int) (declare-const B.2 Int) (declare-const opened0.2 Int) (declare-const move.2 Int) (declare-const A+.2 Int) (declare-const B+.2 Int) (declare-const opened0+.2 Int)
; a goal has no node at distance 0
(define-fun failure3 ((A Int) (B Int) (opened0 Int) (move Int) (A+ Int) (B+ Int) (opened0+ Int)) Bool (and (invariant A B opened0) (goal A B opened0) (not (and true (<= 19 A 19)))))
(declare-const A.3 Int) (declare-const B.3 Int) (declare-const opened0.3 Int) (declare-const move.3 Int) (declare-const A+.3 Int) (declare-const B+.3 Int) (declare-const opened0+.3 Int)
; a move has no edge
(define-fun failure4 ((A Int) (B Int) (opened0 Int) (move Int) (A+ Int) (B+ Int) (opened0+ Int)) Bool (and (invariant A B opened0) (invariant A+ B+ opened0+) (step A B opened0 move A+ B+ opened0+) (or 
    (and true (not (or (= A A+) (and (<= 0 A+ 0) (= 0 A+)) (and (<= 0 A+ 59) (= (+ A B) A+)) (and (<= 0 A+ 59) (= (+ A B) (+ A+ 11))) (and (<= 59 A+ 59) (= 0 (+ A+ (- 59))))))) 
    (and true (not (= 0 0))) 
    (and true (not (or (= (+ A B) (+ A+ B+)) (and (<= 0 (+ A+ B+) 11) (= B (+ A+ B+))) (and (<= 0 (+ A+ B+) 59) (= A (+ A+ B+))) (and (<= 11 (+ A+ B+) 70) (= A (+ (+ A+ B+) (- 11))))))) 
    (and true (not (or (= B B+) (and (<= 0 B+ 0) (= 0 B+)) (and (<= 0 B+ 11) (= (+ A B) B+)) (and (<= 0 B+ 11) (= (+ A B) (+ B+ 59))) (and (<= 11 B+ 11) (= 0 (+ B+ (- 11))))))))))
(declare-const A.4 Int) (declare-const B.4 Int) (declare-const opened0.4 Int) (declare-const move.4 Int) (declare-const A+.4 Int) (declare-const B+.4 Int) (declare-const opened0+.4 Int)
(assert (or (failure1 A.1 B.1 opened0.1 move.1 A+.1 B+.1 opened0+.1) (failure2 A.2 B.2 opened0.2 move.2 A+.2 B+.2 opened0+.2) (failure3 A.3 B.3 opened0.3 move.3 A+.3 B+.3 opened0+.3) (failure4 A.4 B.4 opened0.4 move.4 A+.4 B+.4 opened0+.4)))
(check-sat)
