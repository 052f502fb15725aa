import Grundy.Products
import Grundy.Tables
/-!
# Appendix: finite commutative monoids

Each row of a table of products is a map of the elements. If all those maps commute, the product is
commutative and associative. They do if a few of them do, and each other is made of two earlier ones.
-/
namespace Grundy
open Evaluation
noncomputable section

/-- A table of products, row after row. -/
structure Monoid where
  order : Nat
  packed : Packed

namespace Monoid
variable (m : Monoid)

def cell (a b : Nat) : Nat := (m.packed.lane ((m.order.mul (a.mod m.order)).add (b.mod m.order))).mod m.order

def times (a b : Nat) : Nat := forced a fun a => forced b fun b => m.cell a b

theorem times_eq (a b : Nat) :
    m.times a b = m.packed.lane (m.order * (a % m.order) + b % m.order) % m.order := by
  simp only [times, forced_eq]; rfl

def rows : List (List Nat) := (List.range m.order).map fun a => (List.range m.order).map (m.cell a)

structure Laws : Prop where
  positive : 0 < m.order
  unit : ∀ a < m.order, m.times a 0 = a
  swap : ∀ a b c, m.times a (m.times b c) = m.times b (m.times a c)

/-- `factors` has two earlier elements for each that is not `basic`. -/
def isMade (basic : List Nat) (factors : List (Nat × Nat)) (a : Nat) : Bool :=
  (m.times a 0).beq a && pick (basic.contains a)
    (basic.all fun b => b.ble a || allFrom (fun c => (m.times a (m.times b c)).beq (m.times b (m.times a c))) 40 0 m.order)
    (forced (factors.getD a (a, a)).1 fun i => forced (factors.getD a (a, a)).2 fun j =>
      i.blt a && j.blt a && allFrom (fun c => (m.times a c).beq (m.times i (m.times j c))) 40 0 m.order)

theorem laws (basic : List Nat) (factors : List (Nat × Nat)) (positive : 0 < m.order)
    (made : Chunks (m.isMade basic factors) m.order 0) : m.Laws := by
  have made a (less : a < m.order) := made.holds a.zero_le less
  simp only [isMade, pick_eq, forced_eq, Bool.and_eq_true, Nat.beq_eq] at made
  have left a b : m.times (a % m.order) b = m.times a b := by simp only [times_eq, Nat.mod_mod]
  have right a b : m.times a (b % m.order) = m.times a b := by simp only [times_eq, Nat.mod_mod]
  have each {ok} (all : allFrom ok 40 0 m.order) c : ok (c % m.order) :=
    allFrom_holds all (Nat.zero_le _) (by have := Nat.mod_lt c positive; omega)
  have commute n : ∀ a < m.order, ∀ b < m.order, a + b = n →
      ∀ c, m.times a (m.times b c) = m.times b (m.times a c) := by
    induction n using Nat.strongRecOn with | _ n ih
    have composed a (ha : a < m.order) b (hb : b < m.order) (_ : a + b = n) (not : ¬ basic.contains a) c :
        m.times a (m.times b c) = m.times b (m.times a c) := by
      have h := (made a ha).2
      generalize factors.getD a (a, a) = pair at h
      simp only [if_neg not, Bool.and_eq_true, Nat.blt_eq] at h
      have same c := Nat.eq_of_beq_eq_true (each h.2 c)
      simp only [right] at same
      rw [same, same, ih _ (by omega) pair.2 (by omega) b hb rfl, ih _ (by omega) pair.1 (by omega) b hb rfl]
    have given a (ha : a < m.order) b (_ : a < b) (first : basic.contains a) (second : basic.contains b) c :
        m.times a (m.times b c) = m.times b (m.times a c) := by
      have h := (made a ha).2
      simp only [if_pos first, List.all_eq_true, Bool.or_eq_true, Nat.ble_eq] at h
      simpa only [right, Nat.beq_eq] using each ((h b (by simpa using second)).resolve_left (by omega)) c
    intro a ha b hb sum c
    by_cases first : basic.contains a
    · by_cases second : basic.contains b
      · obtain less | rfl | less := Nat.lt_trichotomy a b
        · exact given a ha b less first second c
        · rfl
        · exact (given b hb a less second first c).symm
      · exact (composed b hb a ha (by omega) second c).symm
    · exact composed a ha b hb sum first c
  refine ⟨positive, fun a less => (made a less).1, fun a b c => ?_⟩
  simpa only [left] using commute _ _ (Nat.mod_lt a positive) _ (Nat.mod_lt b positive) rfl c

variable {m} (laws : m.Laws)
include laws

theorem Laws.lt (a b : Nat) : m.times a b < m.order := m.times_eq a b ▸ Nat.mod_lt _ laws.positive

theorem Laws.comm (a b : Nat) : m.times a b = m.times b a := by
  have same a b : m.times a (m.times b 0) = m.times a b := by
    have := laws.unit _ (Nat.mod_lt b laws.positive)
    rw [times_eq, Nat.mod_mod, ← times_eq] at this
    simp only [this, m.times_eq a, Nat.mod_mod]
  rw [← same, laws.swap, same]

theorem Laws.assoc (a b c : Nat) : m.times (m.times a b) c = m.times a (m.times b c) := by
  rw [laws.comm, laws.swap, laws.comm c]

theorem Laws.one {a : Nat} (less : a < m.order) : m.times 0 a = a := laws.comm .. ▸ laws.unit a less

end Monoid
end
end Grundy
