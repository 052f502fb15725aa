import Grundy.Tables
import Grundy.ValueFormulas
/-!
# Octal games

A move takes one of a few amounts from a pile, and leaves no pile, one or two. If the values
repeat up to twice as far as the end of their first period, and a little more, they repeat for
ever (Guy and Smith): of two piles that a later move leaves, the larger is in the part that repeats.

Up to there, the piles of each value are the bits of one number. Shifting those by each size of
the other pile gives, all at once, every pile from which some value can be reached.
-/
namespace Grundy.Octal
open Evaluation

/-- The amounts that may be taken so as to leave no pile, one, and two. -/
structure Code where
  (none one two : List Nat)

def Among (x : Int) : List Nat → Prop
  | [] => False
  | k :: rest => x = k ∨ Among x rest

theorem among_iff (x : Int) (ks : List Nat) : Among x ks ↔ ∃ k ∈ ks, x = k := by
  induction ks <;> simp [Among, *]

/-- A move from `n` leaves piles of `a` and `b`, the smaller first. -/
def Code.Leaves (c : Code) (n a b : Int) : Prop :=
  a = 0 ∧ b = 0 ∧ Among n c.none ∨ a = 0 ∧ 0 < b ∧ Among (n - b) c.one ∨
    0 < a ∧ a ≤ b ∧ Among (n - a - b) c.two

def Code.Allows (c : Code) (n : Int) : List Int → Prop
  | [y] => c.Leaves n 0 y
  | [y, z] => c.Leaves n y z ∨ c.Leaves n z y
  | _ => False

def Pair (a b : Int) : List Int → Prop
  | [y] => a = 0 ∧ b = y
  | [y, z] => a = y ∧ b = z ∨ a = z ∧ b = y
  | _ => False

/-- The moves are those of the code. -/
structure Code.Describes (c : Code) (move : Int → List Int → Prop) (legal : Int → Prop) : Prop where
  natural : ∀ n, legal n → 0 ≤ n
  only : ∀ n parts, move n parts → c.Allows n parts
  all : ∀ n a b, c.Leaves n a b → ∃ parts, move n parts ∧ Pair a b parts

variable (c : Code) (G : Nat → Nat) (join : Nat → Nat → Nat)

/-- `join` gives the value of two piles; in normal play it is the xor. -/
def Splits (m v : Nat) : Prop := ∃ a b, 0 < a ∧ a ≤ b ∧ m = a + b ∧ join (G a) (G b) = v

/-- Some move from `n` leaves the value `v`. -/
def Code.Reaches (n v : Nat) : Prop :=
  v = 0 ∧ n ∈ c.none ∨ (∃ k ∈ c.one, k < n ∧ G (n - k) = v) ∨ ∃ k ∈ c.two, k ≤ n ∧ Splits G join (n - k) v

def Code.Obeyed (n : Nat) : Prop := ¬ c.Reaches G Nat.xor n (G n) ∧ ∀ v < G n, c.Reaches G Nat.xor n v

theorem Code.reaches_iff (zero : G 0 = 0) (unit : ∀ n, join 0 (G n) = G n) (n v : Nat) :
    c.Reaches G join n v ↔ ∃ a b : Nat, c.Leaves n a b ∧ join (G a) (G b) = v := by
  have unit n : join (G 0) (G n) = G n := zero.symm ▸ unit n
  simp only [Leaves, among_iff]
  constructor
  · rintro (⟨rfl, h⟩ | ⟨k, h, _, rfl⟩ | ⟨k, h, _, a, b, _, _, _, rfl⟩)
    · exact ⟨0, 0, .inl ⟨rfl, rfl, n, h, rfl⟩, (unit 0).trans zero⟩
    · exact ⟨0, n - k, .inr (.inl ⟨rfl, by omega, k, h, by omega⟩), unit _⟩
    · exact ⟨a, b, .inr (.inr ⟨by omega, by omega, k, h, by omega⟩), rfl⟩
  · rintro ⟨a, b, ⟨_, _, k, h, _⟩ | ⟨_, _, k, h, _⟩ | ⟨_, _, k, h, _⟩, rfl⟩
    · exact .inl ⟨by rw [show a = 0 by omega, show b = 0 by omega, unit, zero], (show k = n by omega) ▸ h⟩
    · exact .inr (.inl ⟨k, h, by omega, by rw [show a = 0 by omega, unit, show n - k = b by omega]⟩)
    · exact .inr (.inr ⟨k, h, by omega, a, b, by omega, by omega, by omega, rfl⟩)

/-- **The theorem of Guy and Smith**, for any `law` that ties the value of a pile to those that it reaches. -/
theorem Code.for_ever (law : Nat → (Nat → Prop) → Prop) {late period bound : Nat} (positive : 0 < period)
    (comm : ∀ a b, join a b = join b a)
    (repeats : ∀ n, late ≤ n → G (n + period) = G n)
    (far : ∀ k ∈ 0 :: (c.none ++ c.one ++ c.two), 2 * (late + 1 + period) + k ≤ bound)
    (round : ∀ n < bound, law (G n) (c.Reaches G join n)) (n : Nat) : law (G n) (c.Reaches G join n) := by
  induction n using Nat.strongRecOn with | _ n ih
  refine (Nat.lt_or_ge n bound).elim (round n) fun _ => ?_
  simp only [List.forall_mem_cons, List.forall_mem_append] at far
  obtain ⟨n, rfl⟩ : ∃ m, n = m + period := ⟨n - period, by omega⟩
  have splits m v (_ : 2 * (late + 1) + period ≤ m) : Splits G join (m + period) v ↔ Splits G join m v := by
    constructor <;> rintro ⟨a, b, _, _, _, rfl⟩
    · obtain ⟨b, rfl⟩ : ∃ m, b = m + period := ⟨b - period, by omega⟩
      rw [repeats b (by omega)]
      exact (Nat.le_total a b).elim (fun h => ⟨a, b, ‹_›, h, by omega, rfl⟩)
        fun h => ⟨b, a, by omega, h, by omega, comm ..⟩
    · exact ⟨a, b + period, ‹_›, by omega, by omega, by rw [repeats b (by omega)]⟩
  have same v : c.Reaches G join (n + period) v ↔ c.Reaches G join n v := by
    refine or_congr (and_congr_right fun _ => ?_) (or_congr ?_ ?_)
    · exact ⟨fun h => by have := far.2.1.1 _ h; omega, fun h => by have := far.2.1.1 _ h; omega⟩
    · refine exists_congr fun k => and_congr_right fun h => ?_
      have := far.2.1.2 k h
      rw [Nat.sub_add_comm (by omega), repeats _ (by omega)]
      exact and_congr_left fun _ => by omega
    · refine exists_congr fun k => and_congr_right fun h => ?_
      have := far.2.2 k h
      rw [Nat.sub_add_comm (by omega), splits _ _ (by omega)]
      exact and_congr_left fun _ => by omega
  rw [repeats n (by omega), funext fun v => propext (same v)]
  exact ih n (by omega)

theorem Code.Describes.leaves {c : Code} {move legal n parts} (code : c.Describes move legal) (m : move n parts) :
    ∃ k a b : Nat, n = k ∧ c.Leaves k a b ∧ Pair a b parts := by
  have ⟨a, b, leaves, pair⟩ : ∃ a b, c.Leaves n a b ∧ Pair a b parts := by
    have allowed := code.only n parts m
    revert allowed
    fun_cases Code.Allows c n parts
    · exact fun h => ⟨_, _, h, rfl, rfl⟩
    · exact fun h => h.elim (⟨_, _, ·, .inl ⟨rfl, rfl⟩⟩) (⟨_, _, ·, .inr ⟨rfl, rfl⟩⟩)
    · nofun
  have ⟨hn, ha, hb⟩ : 0 ≤ n ∧ 0 ≤ a ∧ 0 ≤ b := by
    simp only [Code.Leaves, among_iff] at leaves
    rcases leaves with ⟨_, _, _, _, _⟩ | ⟨_, _, _, _, _⟩ | ⟨_, _, _, _, _⟩ <;> omega
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le hn
  obtain ⟨a, rfl⟩ := Int.eq_ofNat_of_zero_le ha
  obtain ⟨b, rfl⟩ := Int.eq_ofNat_of_zero_le hb
  exact ⟨n, a, b, rfl, leaves, pair⟩

noncomputable section

def union (count : Nat) (part : Nat → Nat) : Nat := count.rec 0 fun i ih => Nat.lor ih (part i)

theorem union_iff (count : Nat) (part : Nat → Nat) (n : Nat) :
    (union count part).testBit n ↔ ∃ i < count, (part i).testBit n := by
  induction count with
  | zero => show Nat.testBit 0 n ↔ _; simp
  | succ count ih =>
    show (union count part ||| part count).testBit n ↔ _
    rw [Nat.testBit_or, Bool.or_eq_true, ih, Nat.exists_lt_succ_right]

def spread (set : Nat) (amounts : List Nat) : Nat := amounts.foldr (fun k rest => set <<< k ||| rest) 0

theorem spread_iff (set n : Nat) (amounts : List Nat) :
    (spread set amounts).testBit n ↔ ∃ k ∈ amounts, k ≤ n ∧ set.testBit (n - k) := by
  unfold spread; induction amounts <;> simp [*]

/-- The piles below `bound` that split into two with the value `v`. -/
def sums (set : Nat → Nat) (bound v : Nat) : Nat :=
  union (bound / 128 + 1) fun i => union 64 fun j =>
    let a := ((i.mul 64).add j).succ
    (forced (v.xor (G a)) set).shiftLeft a

def Code.reaching (set : Nat → Nat) (bound v : Nat) : Nat :=
  spread (if v = 0 then 1 else 0) c.none ||| (spread (set v) c.one ||| spread (sums G set bound v) c.two)

theorem Code.reaching_iff {set : Nat → Nat} {bound n : Nat} (v : Nat) (less : n < bound)
    (sets : ∀ v, ∀ n < bound, (set v).testBit n ↔ 0 < n ∧ G n = v) :
    (c.reaching G set bound v).testBit n ↔ c.Reaches G Nat.xor n v := by
  have splits m (_ : m < bound) : (sums G set bound v).testBit m ↔ Splits G Nat.xor m v := by
    have shifted a := sets (v ^^^ G a) (m - a) (by omega)
    have cancel (a b : Nat) : b = v ^^^ a ↔ a ^^^ b = v := by
      constructor <;> rintro rfl <;> simp [Nat.xor_comm _ a, ← Nat.xor_assoc]
    simp only [Splits, sums, union_iff, forced_eq, Nat.shiftLeft_eq', Nat.testBit_shiftLeft, Bool.and_eq_true,
      decide_eq_true_eq, Nat.xor_eq, shifted, cancel, Nat.mul_eq, Nat.add_eq, Nat.succ_eq_add_one]
    constructor
    · rintro ⟨i, _, j, _, _, _, rfl⟩
      exact (Nat.le_total ..).elim (fun h => ⟨_, _, by omega, h, by omega, rfl⟩)
        fun h => ⟨_, _, by omega, h, by omega, Nat.xor_comm ..⟩
    · rintro ⟨a, b, _, _, rfl, rfl⟩
      refine ⟨(a - 1) / 64, by omega, (a - 1) % 64, by omega, ?_⟩
      rw [show (a - 1) / 64 * 64 + (a - 1) % 64 + 1 = a by omega, Nat.add_sub_cancel_left]
      exact ⟨by omega, by omega, rfl⟩
  simp only [reaching, Nat.testBit_or, Bool.or_eq_true, spread_iff]
  refine or_congr ?_ (or_congr ?_ ?_)
  · split <;> simp only [Nat.testBit_one_eq_true_iff_self_eq_zero, Nat.zero_testBit, *] <;> simp
    exact ⟨fun ⟨k, h, _⟩ => (show k = n by omega) ▸ h, fun h => ⟨n, h, by omega⟩⟩
  · refine exists_congr fun k => and_congr_right fun _ => ?_
    rw [sets v _ (by omega), ← and_assoc]
    exact and_congr_left fun _ => by omega
  · exact exists_congr fun k => by rw [splits _ (by omega)]

def Code.fits (t : Packed) (sets : List Nat) (bound : Nat) : Bool :=
  t.get 0 = 0 ∧ 0 < t.period ∧ 0 ∉ c.none ∧ (∀ k ∈ 0 :: (c.none ++ c.one ++ c.two), 2 * (t.late + 1 + t.period) + k ≤ bound) ∧
    (∀ set ∈ sets, set % 2 = 0) ∧ sets.Pairwise (· &&& · = 0)

/-- No pile of the value `v` reaches it, and every pile of a greater value does. -/
def Code.passes (t : Packed) (sets : List Nat) (bound v : Nat) : Bool :=
  let reaching := c.reaching t.get (sets.getD · 0) bound v
  sets.getD v 0 &&& reaching == 0 && (sets.drop (v + 1)).all fun set => set &&& reaching == set

theorem Code.round {t : Packed} {sets : List Nat} {bound : Nat} (fits : c.fits t sets bound)
    (sorted : Chunks (t.sorted sets) bound 1)
    (passes : Chunks (c.passes t sets bound) sets.length 0) (n : Nat) (less : n < bound) : c.Obeyed t.get n := by
  obtain ⟨zero, _, takes, _, even, apart⟩ := of_decide_eq_true fits
  have own {n} (positive : 0 < n) (less : n < bound) : (sets.getD (t.get n) 0).testBit n := by
    simpa only [Packed.sorted, forced_eq] using sorted.holds positive less
  have listed {v n} (h : (sets.getD v 0).testBit n) : ∃ less : v < sets.length, sets[v].testBit n := by
    by_cases less : v < sets.length <;> simp_all [-Nat.testBit_zero]
  have exact v n (less : n < bound) : (sets.getD v 0).testBit n ↔ 0 < n ∧ t.get n = v := by
    refine ⟨fun h => ?_, fun h => h.2 ▸ own h.1 less⟩
    have ⟨inside, member⟩ := listed h
    have positive : 0 < n := Nat.pos_of_ne_zero fun zero => by
      simp [zero, even _ (List.getElem_mem inside)] at member
    exact ⟨positive, t.sorted_once apart (sorted.holds positive less) h⟩
  rcases n.eq_zero_or_pos with rfl | positive
  · simp only [Obeyed, Reaches, Splits, zero]
    exact ⟨by rintro (h | ⟨_, _, _, _⟩ | ⟨_, _, _, _, _, _, _, _, _⟩) <;> first | omega | exact takes h.2, nofun⟩
  have ⟨inside, member⟩ := listed (own positive less)
  have law v (h : v < sets.length) := passes.holds v.zero_le h
  simp only [Code.passes, Bool.and_eq_true, beq_iff_eq, List.all_eq_true] at law
  simp only [Obeyed, ← c.reaching_iff t.get _ less exact]
  refine ⟨?_, fun v smaller => ?_⟩
  · have := congrArg (·.testBit n) (law _ inside).1
    simpa only [Nat.testBit_and, own positive less, Bool.true_and, Nat.zero_testBit, Bool.not_eq_true] using this
  · have := congrArg (·.testBit n) ((law v (by omega)).2 sets[t.get n]
      (List.mem_drop_iff_getElem.mpr ⟨t.get n - (v + 1), by omega, by congr 1; omega⟩))
    simpa only [Nat.testBit_and, member, Bool.true_and] using this

/-- **The mex rule for an octal game.** `sets` has the piles of each value below `bound`. -/
theorem Code.Describes.mex {c : Code} {move legal f} {t : Packed} (code : c.Describes move legal)
    (gives : t.Gives f) (sets : List Nat) (bound : Nat) (fits : c.fits t sets bound)
    (sorted : Chunks (t.sorted sets) bound 1)
    (passes : Chunks (c.passes t sets bound) sets.length 0) :
    Mex move legal f fun parts => xorAll (parts.map f) := by
  obtain ⟨zero, positive, _, far, _⟩ := of_decide_eq_true fits
  have obeyed := c.for_ever t.get Nat.xor (fun own reaches => ¬ reaches own ∧ ∀ v < own, reaches v) positive
    Nat.xor_comm (fun _ late => t.get_later late (Nat.mod_self _)) far (c.round fits sorted passes)
  have reaches_iff := c.reaches_iff t.get Nat.xor zero fun _ => Nat.zero_xor _
  have total {a b : Nat} {parts} : Pair a b parts → xorAll (parts.map f) = (t.get a ^^^ t.get b : Nat) := by
    fun_cases Pair a b parts
    · rintro ⟨h, rfl⟩; rw [show a = 0 by omega, zero, Nat.zero_xor]; exact gives b
    · rintro (⟨rfl, rfl⟩ | ⟨rfl, rfl⟩) <;> simp only [List.map, gives _]
      · rfl
      · rw [Nat.xor_comm]; rfl
    · nofun
  refine ⟨fun n is_legal => ?_, fun n parts m same => ?_, fun v n ⟨is_legal, natural, less⟩ => ?_⟩
  · obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le (code.natural n is_legal)
    exact gives n ▸ Int.natCast_nonneg _
  · obtain ⟨n, a, b, rfl, leaves, pair⟩ := code.leaves m
    exact (obeyed n).1 ((reaches_iff ..).mpr
      ⟨a, b, leaves, Int.ofNat_inj.mp ((total pair).symm.trans (same.trans (gives n)))⟩)
  · obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le (code.natural n is_legal)
    rw [gives] at less
    have ⟨a, b, leaves, value⟩ := (reaches_iff ..).mp ((obeyed n).2 v.toNat (by omega))
    exact (code.all n a b leaves).imp fun _ h => ⟨h.1, (total h.2).trans (by rw [Nat.xor_eq] at value; omega)⟩

end
end Grundy.Octal
