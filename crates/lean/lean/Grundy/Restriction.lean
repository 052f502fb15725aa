import Grundy.SpragueGrundy
/-!
# Positions that play never leaves

If two games have the same moves inside a set of positions, and no move leaves that set,
then they have the same winners and values there. What happens outside does not matter:
play there need not even end.
-/
namespace Grundy
variable {α β : Type} {g h : Game α} {inside : α → Prop}

structure Game.Agrees (g h : Game α) (inside : α → Prop) : Prop where
  misere : g.misere = h.misere
  same : ∀ p x y, inside x → (g.move p x y ↔ h.move p x y)
  stays : ∀ p x y, inside x → g.move p x y → inside y

theorem Game.Agrees.symm (a : g.Agrees h inside) : h.Agrees g inside :=
  ⟨a.misere.symm, fun p x y i => (a.same p x y i).symm,
    fun p x y i m => a.stays p x y i ((a.same p x y i).mpr m)⟩

theorem Game.Agrees.wins (a : g.Agrees h inside) {p x} (wins : Wins g p x) : inside x → Wins h p x :=
  Wins.rec (motive_1 := fun p x _ => inside x → Wins h p x)
    (motive_2 := fun p x _ => inside x → Loses h p x)
    (fun m _ later i => .by_moving ((a.same _ _ _ i).mp m) (later (a.stays _ _ _ i m)))
    (fun misere stuck i => .by_misere (a.misere ▸ misere) fun y m => stuck y ((a.same _ _ _ i).mpr m))
    (fun _ can_move later i => .always
      (fun y m => have m := (a.same _ _ _ i).mpr m; later y m (a.stays _ _ _ i m))
      fun misere => (can_move (a.misere ▸ misere)).imp fun _ => (a.same _ _ _ i).mp)
    wins

theorem Game.Agrees.loses (a : g.Agrees h inside) {p x} : Loses g p x → inside x → Loses h p x
  | .always all can_move, i => .always
    (fun y m => have m := (a.same _ _ _ i).mpr m; a.wins (all y m) (a.stays _ _ _ i m))
    fun misere => (can_move (a.misere ▸ misere)).imp fun _ => (a.same _ _ _ i).mp

section
variable (a : g.Agrees h inside) {x : α} (i : inside x)
include a i
theorem Game.Agrees.wins_iff {p} : Wins h p x ↔ Wins g p x := ⟨(a.symm.wins · i), (a.wins · i)⟩
theorem Game.Agrees.loses_iff {p} : Loses h p x ↔ Loses g p x := ⟨(a.symm.loses · i), (a.loses · i)⟩
theorem Game.Agrees.P : IsP h x ↔ IsP g x := and_congr (a.loses_iff i) (a.loses_iff i)
theorem Game.Agrees.N : IsN h x ↔ IsN g x := and_congr (a.wins_iff i) (a.wins_iff i)
theorem Game.Agrees.L : IsL h x ↔ IsL g x := and_congr (a.wins_iff i) (a.loses_iff i)
theorem Game.Agrees.R : IsR h x ↔ IsR g x := and_congr (a.loses_iff i) (a.wins_iff i)
end

theorem Game.Agrees.sum (a : g.Agrees h inside) (other : Game β) :
    (g.sum other).Agrees (h.sum other) fun x => inside x.1 :=
  ⟨rfl, fun p x y i => or_congr_left (and_congr_left' (a.same p x.1 y.1 i)),
    fun p _ _ i m => m.elim (fun m => a.stays p _ _ i m.1) fun m => m.1 ▸ i⟩

theorem Game.Agrees.hasValue (a : g.Agrees h inside) {x v} (i : inside x) (value : HasValue g x v) :
    HasValue h x v :=
  ⟨value.1, fun heap => ((a.sum nimHeap).P (x := (x, heap)) i).trans (value.2 heap)⟩

/-- `narrow` is the moves of `move` from `inside`, and `after` holds of what they leave. -/
structure Narrows (narrow move : α → β → Prop) (inside : α → Prop) (after : β → Prop) : Prop where
  keeps : ∀ x y, move x y → inside x → narrow x y
  only : ∀ x y, narrow x y → move x y ∧ after y

theorem Narrows.iff {narrow move : α → β → Prop} {after} (n : Narrows narrow move inside after)
    {x y} (i : inside x) : narrow x y ↔ move x y :=
  ⟨fun m => (n.only x y m).1, fun m => n.keeps x y m i⟩

theorem agrees_impartial {narrow move : α → α → Prop} {misere}
    (n : Narrows narrow move inside inside) :
    (impartial narrow misere).Agrees (impartial move misere) inside :=
  ⟨rfl, fun _ _ _ i => n.iff i, fun _ x y _ m => (n.only x y m).2⟩

theorem agrees_partizan {left right left' right' : α → α → Prop} {misere}
    (l : Narrows left' left inside inside) (r : Narrows right' right inside inside) :
    (partizan left' right' misere).Agrees (partizan left right misere) inside :=
  ⟨rfl, fun | .left, _, _, i => l.iff i | .right, _, _, i => r.iff i,
    fun | .left, x, y, _, m => (l.only x y m).2 | .right, x, y, _, m => (r.only x y m).2⟩

theorem agrees_piles {narrow move : α → List α → Prop} (n : Narrows narrow move inside (Each inside)) :
    (piles fun _ => narrow).Agrees (piles fun _ => move) fun xs => ∀ x ∈ xs, inside x := by
  refine ⟨rfl, fun _ xs ys all => ⟨?_, ?_⟩, ?_⟩
  · rintro ⟨before, x, after, parts, from_, m, to⟩
    exact ⟨before, x, after, parts, from_, (n.only _ _ m).1, to⟩
  · rintro ⟨before, x, after, parts, rfl, m, to⟩
    exact ⟨before, x, after, parts, rfl, n.keeps _ _ m (all x (by simp)), to⟩
  · rintro _ _ _ all ⟨before, x, after, parts, rfl, m, rfl⟩ y member
    simp only [List.mem_append] at member
    rcases member with (member | member) | member
    · exact all y (by simp [member])
    · exact (n.only _ _ m).2.member y member
    · exact all y (by simp [member])

end Grundy
