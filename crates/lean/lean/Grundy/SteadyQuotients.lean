import Grundy.Periodicity
import Grundy.Quotients
/-!
# Misère quotients where no move splits a pile

If the moves repeat, and the elements do, then one round settles all piles.
-/
namespace Grundy.Misere
open Evaluation
variable {q : Guess} {table : List (List Nat)} {legal : Int → Prop} {f : Int → Int} {t : Packed}

/-- **The test for a quotient, by a period.** -/
theorem test_by_period [DecidablePred legal] {move : Int → Int → Prop} {start first shift options}
    (checked : q.Checked table) (on : (impartial move true).PlayedOn legal)
    (r : Repeats move legal (Shifted start shift) first shift options) (periodic : Periodic f start shift)
    (gives : t.Gives f) (early : start ≤ first)
    (round : Chunks (fun n => !decide (legal n) || q.law (t.quick f n).toNat
      (seen (fun y => q.times (t.quick f y).toNat 0) (options n).list)) (first + shift).toNat 0)
    (xs : List Int) (all : ∀ x ∈ xs, legal x) : Types (piles (impartial move true).whole true) xs
      (product table (xs.map f) ∉ q.lost) (product table (xs.map f) ∉ q.lost) := by
  rw [gives.quick_eq] at round
  refine checked.types on.whole (fun _ n is_legal => ?_) xs all
  have ⟨codes, law, bits⟩ := r.for_ever f (fun y => q.times (f y).toNat 0) (q.law ·.toNat)
    (fun n _ => periodic n (by omega)) (fun y z h => by rw [periodic.shifted y z h]) round n is_legal
  refine ⟨codes, law, fun b => (bits b).trans ⟨fun ⟨y, m, same⟩ => ⟨[y], ⟨y, m, rfl⟩, same⟩, ?_⟩⟩
  rintro ⟨_, ⟨y, m, rfl⟩, same⟩
  exact ⟨y, m, same⟩

end Grundy.Misere
