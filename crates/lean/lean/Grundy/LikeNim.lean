import Grundy.MiserePiles
import Grundy.ValueFormulas
/-!
# Misère games that are played as Nim is

Call some piles small if each has the Grundy value 0 or 1. In many games, misère play differs from
normal play only there: small piles are P when the xor of their values is 1, and other piles when
it is 0. Bouton's argument for Nim shows this, given three provisos about one pile.
-/
namespace Grundy
variable {α : Type} {legal : α → Prop}

/-- The largest of some numbers, and 0 for none. -/
def maxAll : List Int → Int
  | [] => 0
  | a :: rest => rest.foldl max a

theorem maxAll_le_one (xs : List Int) : maxAll xs ≤ 1 ↔ ∀ x ∈ xs, x ≤ 1 := by
  cases xs with
  | nil => decide
  | cons a rest => induction rest generalizing a <;> simp_all [maxAll, Int.max_le, and_assoc]

theorem Values.congr {g : Game α} {value other : α → Nat} (values : Values g legal value)
    (same : ∀ x, legal x → value x = other x) : Values g legal other := by
  refine ⟨values.finite, values.stays, fun p x y is_legal m => ?_, fun p x v is_legal less => ?_⟩
  · rw [← same x is_legal, ← same y (values.stays p x y is_legal m)]
    exact values.differs p x y is_legal m
  · have ⟨y, m, new⟩ := values.reaches p x v is_legal (same x is_legal ▸ less)
    exact ⟨y, m, same y (values.stays p x y is_legal m) ▸ new⟩

namespace LikeNim
variable (value : α → Nat) {move : Player → α → List α → Prop}

abbrev Small (xs : List α) : Prop := ∀ x ∈ xs, value x ≤ 1

/-- The guess for the P-positions. -/
def Lost (xs : List α) : Prop := nimSum value xs = if Small value xs then 1 else 0

structure Provisos (legal : α → Prop) (move : α → List α → Prop) : Prop where
  /-- A pile of value 0 that has a move has one to the value 1. -/
  rises : ∀ x ys, legal x → move x ys → value x = 0 → ∃ zs, move x zs ∧ nimSum value zs = 1
  /-- A move from a small pile to the value 0 or 1 leaves small piles. -/
  stays : ∀ x ys, legal x → move x ys → value x ≤ 1 → nimSum value ys ≤ 1 → Small value ys
  /-- A large pile that can leave small piles can leave either of their values. -/
  chooses : ∀ x ys, legal x → move x ys → 1 < value x → Small value ys →
    ∃ zs, move x zs ∧ Small value zs ∧ nimSum value zs ≠ nimSum value ys

variable {value}

theorem sum_small {xs : List α} (small : Small value xs) : nimSum value xs < 2 := by
  induction xs with
  | nil => exact Nat.two_pos
  | cons x xs ih =>
    have ⟨first, rest⟩ := List.forall_mem_cons.mp small
    exact Nat.xor_lt_two_pow (n := 1) (by omega) (ih rest)

/-- The guess, seen from some piles `ys` and all the others. -/
theorem lost_at (before ys after : List α) : Lost value (before ++ ys ++ after) ↔
    nimSum value ys ^^^ nimSum value (before ++ after) =
      if Small value ys ∧ Small value (before ++ after) then 1 else 0 := by
  simp only [Lost, nimSum_append, Small, List.forall_mem_append, Nat.xor_comm (nimSum value before),
    Nat.xor_assoc, and_assoc, and_left_comm]

theorem lost_at_pile (before after : List α) (x : α) : Lost value (before ++ x :: after) ↔
    value x ^^^ nimSum value (before ++ after) =
      if value x ≤ 1 ∧ Small value (before ++ after) then 1 else 0 := by
  simpa only [nimSum, Nat.xor_zero, Small, List.forall_mem_singleton, List.append_assoc,
    List.singleton_append] using lost_at (value := value) before [x] after

theorem other_bit {a b c : Nat} (_ : a < 2) (_ : b < 2) (_ : c < 2) (_ : a ≠ b) (_ : b ^^^ c ≠ 1) :
    a ^^^ c = 1 := by
  have := Nat.xor_lt_two_pow (n := 1) ‹a < 2› ‹c < 2›
  have := Nat.xor_lt_two_pow (n := 1) ‹b < 2› ‹c < 2›
  have := mt (xor_eq_xor (c := c)) ‹a ≠ b›
  omega

variable (values : Values (piles move) (fun xs => ∀ x ∈ xs, legal x) (nimSum value))
include values

theorem differs {p x ys} (is_legal : legal x) (m : move p x ys) : nimSum value ys ≠ value x := by
  simpa [nimSum] using values.differs p [x] ys (by simpa) ⟨[], x, [], ys, rfl, m, by simp⟩

theorem reaches (p) {x} (is_legal : legal x) (positive : 0 < value x) :
    ∃ ys, move p x ys ∧ nimSum value ys = 0 := by
  obtain ⟨_, step, zero⟩ := values.reaches p [x] 0 (by simpa) (by simpa [nimSum])
  obtain ⟨ys, m, rfl⟩ | ⟨_, m, _⟩ := piles_cons.mp step
  · exact ⟨ys, m, by simpa using zero⟩
  · simp [piles] at m

theorem no_move_within {p} (provisos : Provisos value legal (move p)) {xs ys} (all : ∀ x ∈ xs, legal x)
    (m : (piles move).move p xs ys) (lost : Lost value xs) : ¬ Lost value ys := by
  obtain ⟨before, x, after, ys, rfl, m, rfl⟩ := m
  have changes := mt (xor_eq_xor (c := nimSum value (before ++ after))) (differs values (all x (by simp)) m)
  rw [lost_at_pile] at lost
  rw [lost_at]
  intro next
  -- The xor changes, so just one of the two positions is small. The other has the xor 0.
  split at lost <;> split at next <;> rename_i old new
  · omega
  · have := sum_small old.2
    exact new ⟨provisos.stays x ys (all x (by simp)) m old.1 (by have := xor_eq_zero.mp next; omega), old.2⟩
  · have := sum_small new.2
    exact old ⟨by have := xor_eq_zero.mp lost; omega, new.2⟩
  · omega

theorem move_into {p} (provisos : Provisos value legal (move p)) {xs ys} (all : ∀ x ∈ xs, legal x)
    (m : (piles move).move p xs ys) (won : ¬ Lost value xs) :
    ∃ zs, (piles move).move p xs zs ∧ Lost value zs := by
  by_cases small : Small value xs
  -- Any pile that has a move can be turned from 0 to 1, or from 1 to 0.
  · obtain ⟨before, x, after, ys, rfl, m, rfl⟩ := m
    have own := small x (by simp)
    have others : Small value (before ++ after) := fun y _ => small y (by grind)
    have ⟨zs, m, bit⟩ : ∃ zs, move p x zs ∧ nimSum value zs ≤ 1 := by
      rcases (value x).eq_zero_or_pos with zero | positive
      · exact (provisos.rises x ys (all x (by simp)) m zero).imp fun _ h => ⟨h.1, by omega⟩
      · exact (reaches values p (all x (by simp)) positive).imp fun _ h => ⟨h.1, by omega⟩
    refine ⟨_, ⟨before, x, after, zs, rfl, m, rfl⟩, ?_⟩
    rw [lost_at_pile, if_pos ⟨own, others⟩] at won
    rw [lost_at, if_pos ⟨provisos.stays x zs (all x (by simp)) m own bit, others⟩]
    exact other_bit (by omega) (by omega) (sum_small others) (differs values (all x (by simp)) m) won
  -- The move of normal play wins, unless it leaves small piles; then another move there does.
  · rw [Lost, if_neg small] at won
    obtain ⟨ys, m, zero⟩ := values.reaches p xs 0 all (by omega)
    by_cases left : Small value ys
    · have wrong : ¬ Lost value ys := by rw [Lost, if_pos left]; omega
      obtain ⟨before, x, after, ys, rfl, m, rfl⟩ := m
      have own : Small value ys := fun y _ => left y (by grind)
      have others : Small value (before ++ after) := fun y _ => left y (by grind)
      obtain ⟨zs, m, new, differ⟩ := provisos.chooses x ys (all x (by simp)) m (by grind) own
      refine ⟨_, ⟨before, x, after, zs, rfl, m, rfl⟩, ?_⟩
      rw [lost_at, if_pos ⟨‹_›, others⟩] at wrong ⊢
      exact other_bit (sum_small new) (sum_small own) (sum_small others) differ wrong
    · exact ⟨ys, m, by rwa [Lost, if_neg left]⟩

theorem has_move (p) {xs} (all : ∀ x ∈ xs, legal x) (lost : Lost value xs) :
    ∃ ys, (piles move).move p xs ys := by
  by_cases small : Small value xs
  · rw [Lost, if_pos small] at lost
    exact (values.reaches p xs 0 all (by omega)).imp fun _ h => h.1
  · have ⟨x, member, _⟩ : ∃ x ∈ xs, 1 < value x := by simpa [Small] using small
    have ⟨before, after, same⟩ := List.append_of_mem member
    have ⟨ys, m, _⟩ := reaches values p (all x member) (by omega)
    exact ⟨_, before, x, after, ys, same, m, rfl⟩

end LikeNim
open LikeNim
variable {formula : α → Int}

/-- **Bouton's argument**, for values that a formula gives. -/
theorem like_nim {move : Player → α → List α → Prop} (on : (toParts move).PlayedOn legal)
    (natural : ∀ x, legal x → 0 ≤ formula x)
    (values : Values (piles move) (fun xs => ∀ x ∈ xs, legal x) (nimSum fun x => (formula x).toNat))
    (provisos : ∀ p, Provisos (fun x => (formula x).toNat) legal (move p)) (xs : List α) (all : ∀ x ∈ xs, legal x) :
    Types (piles move true) xs (xorAll (xs.map formula) ≠ if maxAll (xs.map formula) ≤ 1 then 1 else 0)
      (xorAll (xs.map formula) ≠ if maxAll (xs.map formula) ≤ 1 then 1 else 0) := by
  have same : (xorAll (xs.map formula) = if maxAll (xs.map formula) ≤ 1 then 1 else 0) ↔
      Lost (fun x => (formula x).toNat) xs := by
    simp only [xorAll_map xs fun x h => natural x (all x h), maxAll_le_one, List.forall_mem_map, Lost, Small,
      Int.toNat_le, Int.cast_ofNat_Int]
    split <;> omega
  simp only [ne_eq, same]
  exact test_for_misere_piles on (no_move_within values (provisos _)) (move_into values (provisos _))
    (has_move values) xs all

/-- **The test where no move splits a pile.** Only the first proviso can fail. -/
theorem test_like_nim {g : Game α} (on : g.PlayedOn legal) (solves : Solves g legal formula)
    (rises : ∀ p x y, g.move p x y → formula x ≠ 0 ∨ ∃ z, g.move p x z ∧ formula z = 1) (xs : List α)
    (all : ∀ x ∈ xs, legal x) :
    Types (piles g.whole true) xs (xorAll (xs.map formula) ≠ if maxAll (xs.map formula) ≤ 1 then 1 else 0)
      (xorAll (xs.map formula) ≠ if maxAll (xs.map formula) ≤ 1 then 1 else 0) := by
  refine like_nim on.whole solves.natural (solves.values.piles on) (fun p => ⟨?_, ?_, ?_⟩) xs all
  · rintro x _ is_legal ⟨y, m, rfl⟩ zero
    have ⟨z, m, one⟩ := (rises p x y m).resolve_left (by have := solves.natural x is_legal; omega)
    exact ⟨[z], ⟨z, m, rfl⟩, by simp [nimSum, one]⟩
  · rintro x _ _ ⟨y, _, rfl⟩
    simp [nimSum, Small]
  · rintro x _ is_legal ⟨y, _, rfl⟩ large small
    have ⟨z, m, other⟩ := solves.values.reaches p x (1 - (formula y).toNat) is_legal (by omega)
    refine ⟨[z], ⟨z, m, rfl⟩, List.forall_mem_singleton.mpr (by dsimp only; omega), ?_⟩
    simp only [nimSum, Nat.xor_zero]
    omega

/-- **The test where a move may split a pile.** -/
theorem test_like_nim_for_parts {move : α → List α → Prop} (on : (toParts fun _ => move).PlayedOn legal)
    (solves : Solves (piles fun _ => move) (fun xs => ∀ x ∈ xs, legal x) fun xs => xorAll (xs.map formula))
    (rises : ∀ x ys, move x ys → formula x ≠ 0 ∨ ∃ zs, move x zs ∧ xorAll (zs.map formula) = 1)
    (stays : ∀ x ys, move x ys → 1 < formula x ∨ 1 < xorAll (ys.map formula) ∨ Each (formula · ≤ 1) ys)
    (chooses : ∀ x ys, move x ys → (formula x ≤ 1 ∨ ¬ Each (formula · ≤ 1) ys) ∨
      ∃ zs, move x zs ∧ Each (formula · ≤ 1) zs ∧ xorAll (zs.map formula) ≠ xorAll (ys.map formula))
    (xs : List α) (all : ∀ x ∈ xs, legal x) :
    Types (piles (fun _ => move) true) xs (xorAll (xs.map formula) ≠ if maxAll (xs.map formula) ≤ 1 then 1 else 0)
      (xorAll (xs.map formula) ≠ if maxAll (xs.map formula) ≤ 1 then 1 else 0) := by
  have natural x (is_legal : legal x) : 0 ≤ formula x := solves.natural [x] (by simpa)
  have same xs (all : ∀ x ∈ xs, legal x) := xorAll_map xs fun x h => natural x (all x h)
  have left {x ys} (m : move x ys) := same ys fun y h => on.stays .left x y ⟨ys, m, h⟩
  have small ys : Each (formula · ≤ 1) ys ↔ Small (fun x => (formula x).toNat) ys := by
    induction ys <;> simp [Each, Small, *]
  refine like_nim on natural (solves.values.congr fun xs all => by simp [same xs all]) (fun _ => ⟨?_, ?_, ?_⟩) xs all
  · intro x ys is_legal m zero
    have ⟨zs, m, one⟩ := (rises x ys m).resolve_left (by have := natural x is_legal; omega)
    exact ⟨zs, m, by have := left m; omega⟩
  · intro x ys _ m _ _
    have := left m
    exact (small ys).mp (((stays x ys m).resolve_left (by omega)).resolve_left (by omega))
  · intro x ys _ m _ own
    have ⟨zs, other, each, _⟩ := (chooses x ys m).resolve_left (not_or.mpr ⟨by omega, (· ((small ys).mpr own))⟩)
    exact ⟨zs, other, (small zs).mp each, by have := left m; have := left other; omega⟩

end Grundy
