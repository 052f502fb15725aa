import Grundy.Octal
import Grundy.Quotients
/-!
# Misère quotients of octal games

The theorem of Guy and Smith asks no more of the xor than that it is commutative. So it also shows
that the elements of a quotient repeat for ever.
-/
namespace Grundy.Misere
open Evaluation Octal
noncomputable section
variable (c : Code) (G : Nat → Nat) (join : Nat → Nat → Nat)

/-- The values of two piles that add up to `m`, as the bits of a number. -/
def halves (m : Nat) : Nat :=
  union (m.div 2) fun i => Nat.shiftLeft 1 (join (forced i.succ G) (forced (m.sub i.succ) G))

/-- The same for all that a move from `n` leaves. -/
def reached (n : Nat) : Nat :=
  Nat.lor (unite (fun k => pick (k.beq n) 1 0) c.none) <|
    Nat.lor (unite (fun k => pick (k.blt n) (Nat.shiftLeft 1 (forced (n.sub k) G)) 0) c.one)
      (unite (fun k => pick (k.ble n) (forced (n.sub k) (halves G join)) 0) c.two)

theorem reached_iff (n v : Nat) : (reached c G join n).testBit v ↔ c.Reaches G join n v := by
  have bit a : (Nat.shiftLeft 1 a).testBit v ↔ a = v := by simp [Nat.one_shiftLeft, Nat.testBit_two_pow]
  have when (holds : Bool) set : (pick holds set 0 : Nat).testBit v ↔ holds ∧ set.testBit v := by
    cases holds <;> simp [pick_eq]
  have splits m : (halves G join m).testBit v ↔ Splits G join m v := by
    simp only [halves, union_iff, bit, forced_eq, show m.div 2 = m / 2 from rfl, Nat.sub_eq]
    constructor
    · exact fun ⟨i, _, same⟩ => ⟨_, _, by omega, by omega, by omega, same⟩
    · rintro ⟨_ | a, b, _, _, rfl, rfl⟩
      · omega
      · exact ⟨a, by omega, by rw [Nat.add_sub_cancel_left]⟩
  simp only [reached, Code.Reaches, Nat.lor_eq, Nat.testBit_or, Bool.or_eq_true, unite_iff, when, bit, splits,
    forced_eq, Nat.beq_eq, Nat.blt_eq, Nat.ble_eq, Nat.sub_eq, Nat.testBit_one_eq_true_iff_self_eq_zero]
  exact or_congr ⟨fun ⟨_, h, same, zero⟩ => ⟨zero, same ▸ h⟩, fun ⟨zero, h⟩ => ⟨n, h, rfl, zero⟩⟩ .rfl

variable {c} {q : Guess} {table : List (List Nat)} {legal : Int → Prop} {f : Int → Int} {t : Packed}

/-- **The test for the quotient of an octal game.** -/
theorem test_for_octal {move} (checked : q.Checked table) (on : (toParts fun _ => move).PlayedOn legal)
    (code : c.Describes move legal) (gives : t.Gives f) (bound : Nat)
    (fits : t.get 0 = 0 ∧ 0 < t.period ∧ ∀ k ∈ 0 :: (c.none ++ c.one ++ c.two), 2 * (t.late + 1 + t.period) + k ≤ bound)
    (round : Chunks (fun n => q.law (t.get n) (reached c t.get q.times n)) bound 0) (xs : List Int)
    (all : ∀ x ∈ xs, legal x) : Types (piles (fun _ => move) true) xs
      (product table (xs.map f) ∉ q.lost) (product table (xs.map f) ∉ q.lost) := by
  have laws := checked.laws
  have lawful := c.for_ever t.get q.times (fun a O => ∃ options, q.law a options ∧ ∀ b, options.testBit b ↔ O b)
    fits.2.1 laws.comm (fun _ late => t.get_later late (Nat.mod_self _)) fits.2.2
    fun n less => ⟨_, round.holds n.zero_le less, reached_iff c _ _ n⟩
  have less n : t.get n < q.order := (lawful n).elim fun _ h => q.law_lt laws.positive h.1
  have reaches_iff := c.reaches_iff t.get q.times fits.1 fun n => laws.one (less n)
  have element (n : Nat) : (f n).toNat = t.get n := by rw [gives]; rfl
  have total {a b : Nat} {parts} : Pair a b parts →
      q.total (fun x => (f x).toNat) parts = q.times (t.get a) (t.get b) := by
    fun_cases Pair a b parts
    · rintro ⟨h, rfl⟩; simp only [Guess.total, element, show a = 0 by omega, fits.1, laws.comm 0]
    · rintro (⟨rfl, rfl⟩ | ⟨rfl, rfl⟩) <;> simp only [Guess.total, element, laws.unit _ (less _)]
      exact laws.comm ..
    · nofun
  refine checked.types on (fun _ n is_legal => ?_) xs all
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le (code.natural n is_legal)
  refine (lawful n).imp fun options ⟨law, bits⟩ => ⟨element n ▸ law, fun v => ?_⟩
  rw [bits, reaches_iff]
  constructor
  · exact fun ⟨a, b, leaves, same⟩ => (code.all n a b leaves).imp fun _ h => ⟨h.1, (total h.2).trans same⟩
  · rintro ⟨parts, m, rfl⟩
    have ⟨_, a, b, same, leaves, pair⟩ := code.leaves m
    exact ⟨a, b, same ▸ leaves, (total pair).symm⟩

/-- One pile is P when its element is lost. -/
theorem lone_pile {g : Game (List Int)} {n : Int} (checked : q.Checked table) (gives : t.Gives f)
    (within : ∀ a ∈ q.lost, a < q.order) (natural : 0 ≤ n)
    (types : Types g [n] (product table [f n] ∉ q.lost) (product table [f n] ∉ q.lost)) :
    Types g [n] (¬ Among (f n) q.lost) (¬ Among (f n) q.lost) := by
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le natural
  have same : Among (f n) q.lost ↔ product table [f n] ∈ q.lost := by
    simp only [among_iff, gives n, Int.natCast_inj, exists_eq_right']
    by_cases less : t.get n < q.order
    · have := Guess.product_eq (f := id) checked.laws [(t.get n : Int)] (by simpa)
      simp only [checked.rows, List.map, id, Guess.total, Int.toNat_natCast, checked.laws.unit _ less] at this
      rw [this]
    · simpa [product, ← checked.rows, Monoid.rows, less, checked.won] using mt (within _) less
  simpa only [same] using types

end
end Grundy.Misere
