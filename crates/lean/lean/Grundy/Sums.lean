import Grundy.Test
/-!
# Sums and mirroring

In a sum, two games lie side by side, and a turn is a move in one of them. Any number of
copies of one game make a game of piles, where a move may also split a pile.
-/
namespace Grundy
variable {α β : Type}

/-- A move in either game. The play is normal. -/
def Game.sum (g : Game α) (h : Game β) : Game (α × β) where
  move p x y := g.move p x.1 y.1 ∧ y.2 = x.2 ∨ y.1 = x.1 ∧ h.move p x.2 y.2

/-- The game with the players' roles exchanged. -/
def Game.neg (g : Game α) : Game α where
  move p := g.move p.other

theorem Game.Finite.sum {g : Game α} {h : Game β} (first : g.Finite) (second : h.Finite) :
    (g.sum h).Finite := by
  refine ⟨fun ⟨a, b⟩ => ?_⟩
  induction a using first.induct generalizing b with | step a after_a
  induction b using second.induct with | step b after_b
  refine ⟨_, ?_⟩
  rintro ⟨c, d⟩ ⟨p, ⟨move, rfl⟩ | ⟨rfl, move⟩⟩
  · exact after_a p _ move _
  · exact after_b p _ move

/-- **Mirroring.** In a game plus its negative, the second player wins by copying each move
in the other part. -/
theorem mirroring {g : Game α} (finite : g.Finite) (x : α) : IsP (g.sum g.neg) (x, x) := by
  suffices h : ∀ p, Loses (g.sum g.neg) p (x, x) from ⟨h .left, h .right⟩
  induction x using finite.induct with | step x ih
  refine fun p => .always ?_ nofun
  rintro ⟨a, b⟩ (⟨move, rfl⟩ | ⟨rfl, move⟩)
  · exact .by_moving (y := (a, a)) (.inr ⟨rfl, by simpa only [Game.neg, Player.other_other]⟩)
      (ih p a move _)
  · exact .by_moving (y := (b, b)) (.inl ⟨move, rfl⟩) (ih _ b move _)

/-- Any number of piles: a move replaces one pile `x` by the `parts` that it leaves. -/
def piles (move : Player → α → List α → Prop) (misere := false) : Game (List α) where
  misere := misere
  move p xs ys := ∃ before x after parts,
    xs = before ++ x :: after ∧ move p x parts ∧ ys = before ++ parts ++ after

/-- The moves of a game that never splits a pile, in the form that `piles` takes. -/
def Game.whole (g : Game α) (p : Player) (x : α) (parts : List α) : Prop :=
  ∃ y, g.move p x y ∧ parts = [y]

variable {move : Player → α → List α → Prop}

/-- Piles are a sum: a move is in the first pile, or among the others. -/
theorem piles_cons {p x xs ys} : (piles move).move p (x :: xs) ys ↔
    (∃ parts, move p x parts ∧ ys = parts ++ xs) ∨ ∃ zs, (piles move).move p xs zs ∧ ys = x :: zs := by
  constructor
  · rintro ⟨_ | ⟨_, before⟩, z, after, parts, same, m, rfl⟩ <;> cases same
    · exact .inl ⟨parts, m, rfl⟩
    · exact .inr ⟨_, ⟨before, z, after, parts, rfl, m, rfl⟩, rfl⟩
  · rintro (⟨parts, m, rfl⟩ | ⟨_, ⟨before, z, after, parts, rfl, m, rfl⟩, rfl⟩)
    · exact ⟨[], x, xs, parts, rfl, m, rfl⟩
    · exact ⟨x :: before, z, after, parts, rfl, m, rfl⟩

/-- Each part that a move leaves, as a move of its own. -/
def toParts (move : Player → α → List α → Prop) : Game α where
  move p x y := ∃ parts, move p x parts ∧ y ∈ parts

theorem played_on_parts {legal : α → Prop} (measures : List (α → Int))
    (falls : ∀ p x parts, move p x parts → Each (fun y => legal y ∧ Falls measures x y) parts) :
    (toParts move).PlayedOn legal :=
  played_on measures fun p x y ⟨parts, m, member⟩ => (falls p x parts m).member y member

theorem Game.PlayedOn.piles_stay {legal : α → Prop} (on : (toParts move).PlayedOn legal) :
    ∀ p xs ys, (∀ x ∈ xs, legal x) → (piles move).move p xs ys → ∀ y ∈ ys, legal y := by
  rintro p _ _ all ⟨before, x, after, parts, rfl, m, rfl⟩ y member
  simp only [List.mem_append] at member
  obtain (h | h) | h := member
  · exact all y (by simp [h])
  · exact on.stays p x y ⟨parts, m, h⟩
  · exact all y (by simp [h])

/-- Play on piles ends if no pile can be broken down for ever. -/
theorem finite_piles (finite : (toParts move).Finite) : (piles move).Finite := by
  let Ends := Acc fun ys xs => ∃ p, (piles move).move p xs ys
  have add (x : α) : ∀ xs, Ends xs → Ends (x :: xs) := by
    induction x using finite.induct with | step x smaller
    intro xs ends
    induction ends with | intro xs options later
    refine ⟨_, fun ys => ?_⟩
    rintro ⟨p, step⟩
    obtain ⟨parts, m, rfl⟩ | ⟨zs, m, rfl⟩ := piles_cons.mp step
    · have each y (h : y ∈ parts) := smaller p y ⟨parts, m, h⟩
      clear m step
      induction parts with
      | nil => exact ⟨xs, options⟩
      | cons y rest ih => exact each y (.head _) _ (ih fun z h => each z (.tail _ h))
    · exact later zs ⟨p, m⟩
  refine ⟨fun xs => ?_⟩
  induction xs with
  | nil => exact ⟨_, by simp [piles]⟩
  | cons x xs ih => exact add x xs ih

theorem Game.PlayedOn.whole {g : Game α} {legal} (on : g.PlayedOn legal) :
    (toParts g.whole).PlayedOn legal := by
  have same p x y : (toParts g.whole).move p x y → g.move p x y := by
    rintro ⟨_, ⟨z, m, rfl⟩, h⟩
    exact List.mem_singleton.mp h ▸ m
  exact ⟨Subrelation.wf (fun ⟨p, m⟩ => ⟨p, same _ _ _ m⟩) on.finite,
    fun p x y m => on.stays p x y (same p x y m)⟩

end Grundy
