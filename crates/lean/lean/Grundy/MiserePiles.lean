import Grundy.Sums
/-!
# Misère piles

Under misère play no values add up. So a guess about any number of piles is put to the test for
P-positions as a whole.
-/
namespace Grundy
variable {α : Type} {legal : α → Prop} {move : Player → α → List α → Prop} {Lost : List α → Prop}

/-- **The test for misère piles.** -/
theorem test_for_misere_piles (on : (toParts move).PlayedOn legal)
    (no_move_within : ∀ {p xs ys}, (∀ x ∈ xs, legal x) → (piles move).move p xs ys → Lost xs → ¬ Lost ys)
    (move_into : ∀ {p xs ys}, (∀ x ∈ xs, legal x) → (piles move).move p xs ys → ¬ Lost xs →
      ∃ zs, (piles move).move p xs zs ∧ Lost zs)
    (has_move : ∀ p {xs}, (∀ x ∈ xs, legal x) → Lost xs → ∃ ys, (piles move).move p xs ys)
    (xs : List α) (all : ∀ x ∈ xs, legal x) : Types (piles move true) xs (¬ Lost xs) (¬ Lost xs) := by
  have types := types_by_test (g := piles move true) (finite_piles on.finite) on.piles_stay
    (fun _ xs => ¬ ((∀ x ∈ xs, legal x) ∧ Lost xs)) (fun p => ⟨?_, ?_, ?_⟩) xs all
  · rwa [and_iff_right all] at types
  · exact fun xs ys m => Classical.not_and_iff_not_or_not.mp fun ⟨⟨all, lost⟩, next⟩ =>
      no_move_within all m lost next.2
  · refine fun xs all won => (Classical.em _).imp_right fun none => ⟨rfl, fun ys m => none ?_⟩
    have ⟨zs, m, lost⟩ := move_into all m (won ⟨all, ·⟩)
    exact ⟨zs, m, (· ⟨on.piles_stay p xs zs all m, lost⟩)⟩
  · exact fun _ xs all lost => has_move p all (Classical.not_not.mp lost).2

end Grundy
