import Grundy.LikeNim
/-!
# Bouton's Nim

A position of Nim, with any number of piles, is P exactly when the xor of the piles is 0.
Under misère play the same is true until no pile has more than one counter; from then on
it is P exactly when the xor is 1.
-/
namespace Grundy

/-- **Bouton's theorem.** -/
theorem bouton (heaps : List Nat) : IsP (piles nimHeap.whole) heaps ↔ nimSum id heaps = 0 := by
  simp [((nimHeap_values.piles nimHeap_on).types rfl heaps fun _ _ => trivial).P]

/-- The game is one pile of Nim, counted in integers. -/
def IsNim (g : Game Int) : Prop := ∀ p n m, g.move p n m ↔ 0 ≤ m ∧ m < n

theorem IsNim.of_moves {move : Int → Int → Prop} {misere} (only : ∀ n m, move n m → 0 ≤ m ∧ m < n)
    (all : ∀ m n, 0 ≤ m ∧ m < n → ∃ y, move n y ∧ y = m) : IsNim (impartial move misere) :=
  fun _ n m => ⟨only n m, fun h => (all m n h).elim fun _ ⟨move, same⟩ => same ▸ move⟩

/-- **Bouton's theorem for misère play.** -/
theorem bouton_misere {g : Game Int} (nim : IsNim g) (xs : List Int) (natural : ∀ x ∈ xs, 0 ≤ x) :
    Types (piles g.whole true) xs (xorAll xs ≠ if maxAll xs ≤ 1 then 1 else 0)
      (xorAll xs ≠ if maxAll xs ≤ 1 then 1 else 0) := by
  have on : g.PlayedOn (0 ≤ ·) :=
    played_on [id] fun p x y m => have ⟨_, _⟩ := (nim ..).mp m; ⟨‹_›, .inl ⟨by simp; omega, ‹_›⟩⟩
  have solves : Solves g (0 ≤ ·) id := ⟨fun _ => id, on.finite, fun p x y _ => on.stays p x y,
    fun p x y _ m => by have := (nim ..).mp m; simp; omega,
    fun p x v _ less => ⟨v, (nim ..).mpr (by simp at less; omega), rfl⟩⟩
  simpa only [List.map_id] using
    test_like_nim on solves (fun p x y m => .inl (by have := (nim ..).mp m; simp; omega)) xs natural

end Grundy
