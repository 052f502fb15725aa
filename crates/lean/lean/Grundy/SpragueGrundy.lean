import Grundy.Sums
/-!
# The Sprague–Grundy theorem

The value of a position of an impartial game is the least number that is not the value of
one of its options. A position is P exactly when its value is 0, and the value of a sum is
the xor of its parts' values. So a position of value `v` plays as a Nim heap of `v` does.
-/
namespace Grundy
variable {α β : Type}

theorem xor_cancel (a b : Nat) : a ^^^ b ^^^ b = a := by simp [Nat.xor_assoc]

theorem xor_eq_xor {a b c : Nat} (h : a ^^^ c = b ^^^ c) : a = b := by
  rw [← xor_cancel a c, h, xor_cancel]

theorem xor_eq_zero {a b : Nat} : a ^^^ b = 0 ↔ a = b :=
  ⟨fun h => xor_eq_xor (c := b) (by simp [h]), fun h => by simp [h]⟩

/-- Of two numbers, the larger has the highest bit in which they differ. -/
theorem lt_of_testBit {a b : Nat} (i : Nat) (lacks : a.testBit i = false) (has : b.testBit i)
    (above : ∀ j, i < j → a.testBit j = b.testBit j) : a < b := by
  have high : a / 2 ^ i / 2 = b / 2 ^ i / 2 := Nat.eq_of_testBit_eq fun j => by
    simpa only [Nat.testBit_div_two, Nat.testBit_div_two_pow] using above (j + 1 + i) (by omega)
  simp only [Nat.testBit_eq_decide_div_mod_eq, decide_eq_false_iff_not, decide_eq_true_eq] at lacks has
  exact Nat.lt_of_div_lt_div (c := 2 ^ i) (by omega)

/-- Any smaller xor is reached by lowering one of the two numbers: the one that has the
highest bit that must change. -/
theorem lower_one {a b v : Nat} (h : v < a ^^^ b) : v ^^^ b < a ∨ v ^^^ a < b := by
  have differ : a ^^^ b ^^^ v ≠ 0 := mt xor_eq_zero.mp (Nat.ne_of_gt h)
  let top := (a ^^^ b ^^^ v).log2
  have at_top : (a ^^^ b ^^^ v).testBit top := Nat.testBit_log2 differ
  -- Whichever number has that bit is lowered by making the change.
  have lowers (x : Nat) (has : x.testBit top) : x ^^^ (a ^^^ b ^^^ v) < x := by
    refine lt_of_testBit top (by rw [Nat.testBit_xor, has, at_top]; rfl) has fun j above => ?_
    rw [Nat.testBit_xor, Nat.testBit_lt_two_pow ((Nat.log2_lt differ).mp above), Bool.xor_false]
  have cancel (x y : Nat) : x ^^^ (x ^^^ y) = y := by simp [← Nat.xor_assoc]
  by_cases ha : a.testBit top
  · exact .inl (by simpa only [Nat.xor_assoc, cancel, Nat.xor_comm b] using lowers a ha)
  by_cases hb : b.testBit top
  · have := lowers b hb
    exact .inr (by rwa [Nat.xor_comm a, Nat.xor_assoc, cancel, Nat.xor_comm] at this)
  have := lowers v (by simpa [ha, hb] using at_top)
  rw [Nat.xor_comm v, xor_cancel] at this
  omega

/-- `value` obeys the mex rule on the legal positions, whichever player is to move. -/
structure Values (g : Game α) (legal : α → Prop) (value : α → Nat) : Prop where
  finite : g.Finite
  stays : ∀ p x y, legal x → g.move p x y → legal y
  differs : ∀ p x y, legal x → g.move p x y → value y ≠ value x
  reaches : ∀ p x v, legal x → v < value x → ∃ y, g.move p x y ∧ value y = v

variable {g : Game α} {legal : α → Prop} {value : α → Nat}

/-- The player to move wins exactly when the value is not 0. -/
theorem Values.types (values : Values g legal value) (normal : g.misere = false) (x : α)
    (is_legal : legal x) : Types g x (value x ≠ 0) (value x ≠ 0) := by
  suffices h : ∀ p, Wins g p x ↔ value x ≠ 0 from table_of_types values.finite (h _) (h _)
  induction x using values.finite.induct with | step x ih
  intro p
  have next {y} (move : g.move p x y) : Loses g p.other y ↔ value y = 0 := by
    simp [zermelo values.finite, ih p y move (values.stays p x y is_legal move)]
  constructor
  · rintro (⟨move, lost⟩ | ⟨misere, _⟩)
    · exact (next move).mp lost ▸ (values.differs p x _ is_legal move).symm
    · simp [normal] at misere
  · intro positive
    obtain ⟨y, move, zero⟩ := values.reaches p x 0 is_legal (by omega)
    exact .by_moving move ((next move).mpr zero)

/-- **Sprague–Grundy.** The value of a sum is the xor of the values. -/
theorem Values.sum {h : Game β} {legal' value'} (first : Values g legal value)
    (second : Values h legal' value') :
    Values (g.sum h) (fun x => legal x.1 ∧ legal' x.2) fun x => value x.1 ^^^ value' x.2 where
  finite := first.finite.sum second.finite
  stays := by
    rintro p ⟨a, b⟩ ⟨c, d⟩ ⟨la, lb⟩ (⟨move, rfl⟩ | ⟨rfl, move⟩)
    · exact ⟨first.stays p _ _ la move, lb⟩
    · exact ⟨la, second.stays p _ _ lb move⟩
  differs := by
    rintro p ⟨a, b⟩ ⟨c, d⟩ ⟨la, lb⟩ (⟨move, rfl⟩ | ⟨rfl, move⟩) same
    · exact first.differs p _ _ la move (xor_eq_xor same)
    · rw [Nat.xor_comm, Nat.xor_comm (value c)] at same
      exact second.differs p _ _ lb move (xor_eq_xor same)
  reaches := by
    rintro p ⟨a, b⟩ v ⟨la, lb⟩ less
    obtain less | less := lower_one less
    · obtain ⟨c, move, new⟩ := first.reaches p a _ la less
      exact ⟨(c, b), .inl ⟨move, rfl⟩, by simp only [new, xor_cancel]⟩
    · obtain ⟨d, move, new⟩ := second.reaches p b _ lb less
      exact ⟨(a, d), .inr ⟨rfl, move⟩, by simp only [new, Nat.xor_comm (value a), xor_cancel]⟩

/-- One heap of Nim: take any positive number. -/
def nimHeap : Game Nat := impartial fun n m => m < n

theorem nimHeap_on : nimHeap.PlayedOn fun _ => True :=
  ⟨Subrelation.wf (fun ⟨_, less⟩ => less) Nat.lt_wfRel.wf, fun _ _ _ _ => trivial⟩

theorem nimHeap_values : Values nimHeap (fun _ => True) id :=
  ⟨nimHeap_on.finite, fun _ _ _ _ _ => trivial, fun _ _ _ _ less => Nat.ne_of_lt less,
    fun _ _ v _ less => ⟨v, less, rfl⟩⟩

/-- `x` has the Grundy value `v`, said in terms of winning alone: beside a Nim heap, it is a
P-position exactly when the heap has `v` counters. -/
def HasValue (g : Game α) (x : α) (v : Int) : Prop :=
  0 ≤ v ∧ ∀ heap : Nat, IsP (g.sum nimHeap) (x, heap) ↔ heap = v

theorem Values.hasValue (values : Values g legal value) (x : α) (is_legal : legal x) {v : Int}
    (same : value x = v) : HasValue g x v := by
  refine ⟨by omega, fun heap => ?_⟩
  rw [((values.sum nimHeap_values).types rfl (x, heap) ⟨is_legal, trivial⟩).P]
  simp only [ne_eq, xor_eq_zero, id]
  omega

/-- The xor of the values of some piles. -/
def nimSum (value : α → Nat) : List α → Nat
  | [] => 0
  | x :: xs => value x ^^^ nimSum value xs

theorem nimSum_append (xs ys : List α) :
    nimSum value (xs ++ ys) = nimSum value xs ^^^ nimSum value ys := by
  induction xs <;> simp [nimSum, Nat.xor_assoc, *]

/-- **Sprague–Grundy for any number of piles.** If one pile obeys the mex rule, where the
parts that a move leaves count as their xor, then so do many. -/
theorem piles_values {move : Player → α → List α → Prop} (on : (toParts move).PlayedOn legal)
    (differs : ∀ p x parts, legal x → move p x parts → nimSum value parts ≠ value x)
    (reaches : ∀ p x v, legal x → v < value x → ∃ parts, move p x parts ∧ nimSum value parts = v) :
    Values (piles move) (fun xs => ∀ x ∈ xs, legal x) (nimSum value) where
  finite := finite_piles on.finite
  stays := on.piles_stay
  differs := by
    rintro p _ _ all ⟨before, x, after, parts, rfl, m, rfl⟩ same
    simp only [nimSum_append, nimSum, Nat.xor_assoc, Nat.xor_comm (nimSum value before)] at same
    exact differs p x parts (all x (by simp)) m (xor_eq_xor same)
  reaches := by
    intro p xs
    induction xs with
    | nil => nofun
    | cons x xs ih =>
      intro v all less
      obtain less | less := lower_one less
      · obtain ⟨parts, m, new⟩ := reaches p x _ (all x (.head _)) less
        exact ⟨_, piles_cons.mpr (.inl ⟨parts, m, rfl⟩), by rw [nimSum_append, new, xor_cancel]⟩
      · obtain ⟨zs, m, new⟩ := ih _ (fun y h => all y (.tail _ h)) less
        exact ⟨_, piles_cons.mpr (.inr ⟨zs, m, rfl⟩), by rw [nimSum, new, Nat.xor_comm, xor_cancel]⟩

/-- The same, where no move splits a pile. -/
theorem Values.piles (values : Values g legal value) (on : g.PlayedOn legal) :
    Values (piles g.whole) (fun xs => ∀ x ∈ xs, legal x) (nimSum value) := by
  refine piles_values on.whole ?_ fun p x v is_legal less => ?_
  · rintro p x _ is_legal ⟨y, m, rfl⟩
    simpa [nimSum] using values.differs p x y is_legal m
  · obtain ⟨y, m, new⟩ := values.reaches p x v is_legal less
    exact ⟨[y], ⟨y, m, rfl⟩, by simp [nimSum, new]⟩

end Grundy
