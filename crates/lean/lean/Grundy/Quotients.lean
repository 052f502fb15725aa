import Grundy.MiserePiles
import Grundy.Monoids
/-!
# Misère quotients

Each pile has an element of a finite monoid, and the guess is that piles are P when their product is
one of the `lost` elements (Plambeck and Siegel). That no move joins two such positions is a matter
of one pile and the product of the rest.

It remains to find a move from every other position that has one. Say that a position *escapes*
beside `z` if its product with `z` is lost, or that of one of its options is. It must escape beside
the identity. Where `x :: xs` escapes follows from the products of `x` and `xs`, and where those two
escape. So a finite list of cases, which is closed under adding a pile, covers all positions.
-/
namespace Grundy.Misere
open Evaluation
noncomputable section

/-- For each product, some cases. A case is a list of elements: a position of that case escapes
beside whatever makes one of them lost. -/
abbrev Cases := List (List (List Nat))

structure Guess extends Monoid where
  lost : List Nat
  /-- Those of one pile that has a move, and those of any piles that have. -/
  (single several : Cases)

def unite (part : Nat → Nat) (xs : List Nat) : Nat := xs.rec 0 fun x _ ih => Nat.lor (forced x part) ih

theorem unite_iff (part : Nat → Nat) (xs : List Nat) (z : Nat) :
    (unite part xs).testBit z ↔ ∃ x ∈ xs, (part x).testBit z := by
  induction xs with
  | nil => show Nat.testBit 0 z ↔ _; simp
  | cons x xs ih => show (forced x part ||| unite part xs).testBit z ↔ _; simp [ih]

namespace Guess
variable (q : Guess)

def Loses (a z : Nat) : Prop := q.times a z ∈ q.lost

/-- The elements beside which `a` is lost, as the bits of a number. -/
def beside (a : Nat) : Nat :=
  unite (fun z => pick (forced (q.times a z) q.lost.contains) (Nat.shiftLeft 1 z) 0) (List.range q.order)

theorem beside_iff (a : Nat) {z : Nat} (less : z < q.order) : (q.beside a).testBit z ↔ q.Loses a z := by
  have bit (c : Bool) y : (pick c (Nat.shiftLeft 1 y) 0).testBit z ↔ y = z ∧ c := by
    cases c <;> simp [pick_eq, Nat.one_shiftLeft, Nat.testBit_two_pow]
  simp only [beside, unite_iff, bit, forced_eq, List.mem_range, List.contains_iff_mem]
  exact ⟨fun ⟨_, _, same, h⟩ => same ▸ h, fun h => ⟨z, less, rfl, h⟩⟩

/-- The same for some member of a case, times `factor`. -/
def besides (case : List Nat) (factor : Nat) : Nat := unite (fun a => forced (q.times a factor) q.beside) case

/-- Piles with the product `a`, which escape beside `escapes`, are of one of the cases. -/
def covers (cases : Cases) (a escapes : Nat) : Bool :=
  forced a fun a => forced (Nat.lor (q.beside a) escapes) fun all =>
    (cases.getD a []).any fun case => (Nat.lor (unite q.beside case) all).beq all

/-- What is asked of a pile with the element `a`. The bits of `options` are its options' products. -/
def law (a options : Nat) : Bool :=
  forced a fun a => forced options fun options => pick (options.beq 0) (a.beq 0) <|
    forced (unite (fun b => pick (options.testBit b) (q.beside b) 0) (List.range q.order)) fun escapes =>
      a.blt q.order && (Nat.land (q.beside a) escapes).beq 0 && q.covers q.single a escapes

/-- The cases with the product `b` escape beside the identity, and lead to cases when a pile is added. -/
def isClosed (b : Nat) : Bool :=
  ((q.several.getD b []).all fun case => (b :: case).any fun a => q.lost.contains (q.times a 0)) &&
    (pick (b.beq 0) [[]] [] ++ q.several.getD b []).all fun case =>
      (List.range q.order).all fun a => forced a fun a => (q.single.getD a []).all fun own =>
        q.covers q.several (q.times a b) (Nat.lor (q.besides own b) (q.besides case a))

/-- Something with the product `a`, whose options have the products `O`, escapes beside `z`. -/
def Escapes (a : Nat) (O : Nat → Prop) (z : Nat) : Prop := q.Loses a z ∨ ∃ b, O b ∧ q.Loses b z

def Fits (a : Nat) (O : Nat → Prop) (case : List Nat) : Prop :=
  ∀ b ∈ case, ∀ z < q.order, q.Loses b z → q.Escapes a O z

theorem covers_fits {cases a escapes O} (covers : q.covers cases a escapes)
    (sound : ∀ z < q.order, escapes.testBit z → q.Escapes a O z) : ∃ case ∈ cases.getD a [], q.Fits a O case := by
  simp only [Guess.covers, forced_eq, List.any_eq_true, Nat.beq_eq, Nat.lor_eq] at covers
  refine covers.imp fun case ⟨member, within⟩ => ⟨member, fun b h z less loses => ?_⟩
  have := congrArg (·.testBit z) within
  simp only [Nat.testBit_or, (unite_iff ..).mpr ⟨b, h, (q.beside_iff b less).mpr loses⟩, Bool.true_or] at this
  exact ((Bool.or_eq_true ..).mp this.symm).elim (.inl <| (q.beside_iff a less).mp ·) (sound z less)

theorem law_lt {a options} (positive : 0 < q.order) (law : q.law a options) : a < q.order := by
  simp only [Guess.law, forced_eq, pick_eq (options.beq 0)] at law
  split at law <;> simp_all

/-- The law, in words. -/
structure Obeys (a : Nat) (O : Nat → Prop) : Prop where
  less : a < q.order
  still : (∀ b, ¬ O b) → a = 0
  apart : ∀ b, O b → ∀ z < q.order, q.Loses a z → ¬ q.Loses b z
  fits : ∀ b, O b → ∃ case ∈ q.single.getD a [], q.Fits a O case

theorem obeys {a options O} (positive : 0 < q.order) (law : q.law a options)
    (bits : ∀ b, options.testBit b ↔ O b) (within : ∀ b, O b → b < q.order) : q.Obeys a O := by
  simp only [Guess.law, forced_eq, pick_eq (options.beq 0), Nat.beq_eq] at law
  split at law
  · have none b : ¬ O b := by simp [← bits, ‹options = 0›]
    obtain rfl := Nat.eq_of_beq_eq_true law
    exact ⟨positive, fun _ => rfl, fun b h => (none b h).elim, fun b h => (none b h).elim⟩
  generalize same : unite _ _ = escapes at law
  have means z (less : z < q.order) : escapes.testBit z ↔ ∃ b, O b ∧ q.Loses b z := by
    simp only [← same, unite_iff, pick_eq, bits, List.mem_range]
    refine exists_congr fun b => ?_
    by_cases h : O b <;> simp [h, within, q.beside_iff b less, bits]
  simp only [Bool.and_eq_true, Nat.blt_eq, Nat.beq_eq, Nat.land_eq] at law
  refine ⟨law.1.1, fun none => ?_, fun b h z less first second => ?_,
    fun _ _ => q.covers_fits law.2 fun z less h => .inr ((means z less).mp h)⟩
  · have ⟨b, h⟩ := Nat.exists_testBit_of_ne_zero ‹options ≠ 0›
    exact (none b ((bits b).mp h)).elim
  · simpa [(q.beside_iff a less).mpr first, (means z less).mpr ⟨b, h, second⟩] using congrArg (·.testBit z) law.1.2

variable {α : Type} {legal : α → Prop} {move : Player → α → List α → Prop} (element : α → Nat)

def total : List α → Nat
  | [] => 0
  | x :: xs => q.times (element x) (total xs)

/-- The products of what some moves leave. -/
def Left (moves : List α → Prop) (b : Nat) : Prop := ∃ ys, moves ys ∧ q.total element ys = b

variable {q element} (laws : q.Laws)
include laws

theorem total_lt (xs : List α) : q.total element xs < q.order := by
  cases xs
  · exact laws.positive
  · exact laws.lt ..

theorem total_append (xs ys : List α) :
    q.total element (xs ++ ys) = q.times (q.total element xs) (q.total element ys) := by
  induction xs with
  | nil => exact (laws.one (total_lt laws ys)).symm
  | cons x xs ih => simp only [List.cons_append, total, ih, laws.assoc]

/-- Where some piles escape, they do beside other piles too, whose product is `c`. -/
theorem fits_beside {a c O case z} {O' : Nat → Prop} (fits : q.Fits a O case) (more : ∀ b, O b → O' (q.times b c))
    (less : z < q.order) (bit : (q.besides case c).testBit z) : q.Escapes (q.times a c) O' z := by
  simp only [besides, unite_iff, forced_eq, q.beside_iff _ less] at bit
  have moved a : q.Loses (q.times a c) z ↔ q.Loses a (q.times c z) := by simp only [Loses, laws.assoc]
  have ⟨b, member, loses⟩ := bit
  exact (fits b member _ (laws.lt ..) ((moved b).mp loses)).imp (moved a).mpr
    fun ⟨b, h, loses⟩ => ⟨_, more b h, (moved b).mpr loses⟩

/-- Piles have no move and the identity, or are of one of the cases. -/
theorem covered {p} (closed : Chunks q.isClosed q.order 0) (xs : List α)
    (each : ∀ x ∈ xs, q.Obeys (element x) (q.Left element (move p x))) :
    (q.total element xs = 0 ∧ ∀ ys, ¬ (piles move).move p xs ys) ∨ (∃ ys, (piles move).move p xs ys) ∧
      ∃ case ∈ q.several.getD (q.total element xs) [],
        q.Fits (q.total element xs) (q.Left element ((piles move).move p xs)) case := by
  induction xs with
  | nil => exact .inl ⟨rfl, by simp [piles]⟩
  | cons x xs ih =>
    have ⟨own, rest⟩ := List.forall_mem_cons.mp each
    have later b : q.Left element ((piles move).move p xs) b →
        q.Left element ((piles move).move p (x :: xs)) (q.times b (element x)) :=
      fun ⟨ys, m, same⟩ => ⟨_, piles_cons.mpr (.inr ⟨ys, m, rfl⟩), same ▸ laws.comm ..⟩
    by_cases can : ∃ ys, move p x ys
    · have ⟨ys, m⟩ := can
      have ⟨first, listed, fits⟩ := own.fits _ ⟨ys, m, rfl⟩
      have step := closed.holds (Nat.zero_le _) (total_lt (element := element) laws xs)
      simp only [isClosed, Bool.and_eq_true, List.all_eq_true, forced_eq, List.mem_range] at step
      have step case member (others : q.Fits _ (q.Left element ((piles move).move p xs)) case) :=
        q.covers_fits (O := q.Left element ((piles move).move p (x :: xs)))
          (step.2 case member _ own.less first listed) fun z less bit =>
          ((Bool.or_eq_true ..).mp (Nat.testBit_or .. ▸ bit)).elim
            (fits_beside laws fits (fun _ ⟨ys, m, same⟩ =>
              ⟨_, piles_cons.mpr (.inl ⟨ys, m, rfl⟩), same ▸ total_append laws ..⟩) less)
            fun bit => laws.comm (q.total element xs) _ ▸ fits_beside laws others later less bit
      refine .inr ⟨⟨_, piles_cons.mpr (.inl ⟨ys, m, rfl⟩)⟩, ?_⟩
      obtain ⟨zero, _⟩ | ⟨_, case, member, others⟩ := ih rest
      · exact step [] (by simp [zero, pick_eq]) nofun
      · exact step case (List.mem_append_right _ member) others
    · have zero := own.still fun _ ⟨ys, m, _⟩ => can ⟨ys, m⟩
      have same ys : q.total element (x :: ys) = q.total element ys := by
        rw [total, zero, laws.one (total_lt laws ys)]
      rw [same]
      refine (ih rest).imp (And.imp_right fun none ys m => ?_) fun ⟨⟨ys, m⟩, case, member, fits⟩ => ?_
      · exact (piles_cons.mp m).elim (fun ⟨ys, m, _⟩ => can ⟨ys, m⟩) fun ⟨ys, m, _⟩ => none ys m
      · refine ⟨⟨_, piles_cons.mpr (.inr ⟨ys, m, rfl⟩)⟩, case, member, fun b h z less loses => ?_⟩
        exact (fits b h z less loses).imp_right fun ⟨b, ⟨ys, m, total⟩, loses⟩ =>
          ⟨b, ⟨_, piles_cons.mpr (.inr ⟨ys, m, rfl⟩), (same ys).trans total⟩, loses⟩

theorem types (on : (toParts move).PlayedOn legal) (won : 0 ∉ q.lost) (closed : Chunks q.isClosed q.order 0)
    (obeys : ∀ p x, legal x → q.Obeys (element x) (q.Left element (move p x))) (xs : List α)
    (all : ∀ x ∈ xs, legal x) :
    Types (piles move true) xs (q.total element xs ∉ q.lost) (q.total element xs ∉ q.lost) := by
  have cases p xs (all : ∀ x ∈ xs, legal x) := covered laws closed xs fun x h => obeys p x (all x h)
  refine test_for_misere_piles (Lost := (q.total element · ∈ q.lost)) on ?_ ?_ ?_ xs all
  · rintro p _ _ all ⟨before, x, after, ys, rfl, m, rfl⟩
    simpa only [Loses, total_append laws, total, laws.assoc, laws.swap (q.total element before)] using
      (obeys p x (all x (by simp))).apart _ ⟨ys, m, rfl⟩ _ (total_lt (element := element) laws (before ++ after))
  · intro p xs ys all m no
    have ⟨_, case, member, fits⟩ := (cases p xs all).resolve_left fun h => h.2 ys m
    have step := closed.holds (Nat.zero_le _) (total_lt (element := element) laws xs)
    simp only [isClosed, Bool.and_eq_true, List.all_eq_true, List.any_eq_true, List.contains_iff_mem] at step
    have alone ys : q.Loses (q.total element ys) 0 ↔ q.total element ys ∈ q.lost := by
      rw [Loses, laws.unit _ (total_lt laws ys)]
    obtain ⟨b, _ | ⟨_, h⟩, loses⟩ := step.1 case member
    · exact (no ((alone xs).mp loses)).elim
    obtain ⟨_, ⟨zs, m, rfl⟩, loses⟩ := (fits b h 0 laws.positive loses).resolve_left (mt (alone xs).mp no)
    exact ⟨zs, m, (alone zs).mp loses⟩
  · exact fun p xs all lost => ((cases p xs all).resolve_left fun h => won (h.1 ▸ lost)).1

theorem product_eq {f : α → Int} (xs : List α) (less : ∀ x ∈ xs, (f x).toNat < q.order) :
    product q.rows (xs.map f) = q.total (fun x => (f x).toNat) xs := by
  induction xs with
  | nil => rfl
  | cons x xs ih =>
    have ⟨own, rest⟩ := List.forall_mem_cons.mp less
    rw [List.map, product, ih rest]
    simp [Monoid.rows, own, total_lt laws xs, total, Monoid.times]

end Guess

/-- All that is asked of the monoid and the cases, whatever the game. -/
structure Guess.Checked (q : Guess) (table : List (List Nat)) : Prop where
  laws : q.Laws
  rows : q.rows = table
  won : 0 ∉ q.lost
  closed : Chunks q.isClosed q.order 0

/-- **The test for a quotient.** -/
theorem Guess.Checked.types {α : Type} {legal : α → Prop} {move : Player → α → List α → Prop} {f : α → Int}
    {q : Guess} {table} (checked : q.Checked table) (on : (toParts move).PlayedOn legal)
    (lawful : ∀ p x, legal x → ∃ options, q.law (f x).toNat options ∧
      ∀ b, options.testBit b ↔ q.Left (fun x => (f x).toNat) (move p x) b) (xs : List α) (all : ∀ x ∈ xs, legal x) :
    Types (piles move true) xs (product table (xs.map f) ∉ q.lost) (product table (xs.map f) ∉ q.lost) := by
  obtain ⟨laws, rfl, won, closed⟩ := checked
  have obeys p x (is_legal : legal x) := (lawful p x is_legal).elim fun _ ⟨law, bits⟩ =>
    q.obeys laws.positive law bits fun _ ⟨ys, _, same⟩ => same ▸ total_lt laws ys
  rw [product_eq laws xs fun x h => (obeys .left x (all x h)).less]
  exact Guess.types laws on won closed obeys xs all

end
end Grundy.Misere
