import Queensat.Batches

/-! # Halves

With the top and the bottom rows chosen, a left half's gain is its two entries added, and so is a
right half's. The four entries of a pair can reach the needed gain only if

* the peaks of the top's and the bottom's table rows do, together;
* the best left and the best right do;
* its left does beside the best right, and its right beside the best left.

So `scan` hands on every pair whose four entries reach the needed gain. -/
namespace Queensat

structure Pair where
  rows : Nat
  columns : Nat
  deriving DecidableEq

/-- A batch of sets of columns, with their entries for each top and for each bottom. -/
structure Block where
  sets : Array Nat
  upper : Array Lanes
  lower : Array Lanes

/-- The two tables on one side of the cut of the columns. -/
abbrev Half := List Block

namespace Half

@[inline] def peak (half : Half) (entries : Block → Lanes) : Nat :=
  half.foldl (fun peak block => max peak (entries block).peak.toNat) 0

def best (half : @& Half) (top bottom : @& Nat) : Nat :=
  (half.foldl (fun (best : Lanes) block => best.raiseToSum block.upper[top]! block.lower[bottom]!)
    .zero).peak.toNat

/-- The sets of columns whose gain reaches the limit, each with its gain. -/
def select (half : @& Half) (top bottom limit : @& Nat) : Array (Nat × Nat) :=
  half.foldl (init := #[]) fun found block =>
    let gains := Lanes.zero.raiseToSum block.upper[top]! block.lower[bottom]!
    if gains.peak.toNat < limit then found
    else (gains.reaching limit 0 block.sets.size #[]).foldl (init := found) fun found j =>
      found.push (block.sets[j]!, (gains.get j).toNat)

/-- These are the two entries for that set of columns. -/
def Has (half : Half) (top bottom columns a b : Nat) : Prop :=
  a ≤ 32767 ∧ b ≤ 32767 ∧ ∃ block ∈ half, ∃ j : Fin 128, block.sets[j.val]? = some columns ∧
    (block.upper[top]!.get j).toNat = a ∧ (block.lower[bottom]!.get j).toNat = b

variable {half : Half} {top bottom columns a b : Nat}

theorem Has.le_peak (h : half.Has top bottom columns a b) :
    a ≤ half.peak (·.upper[top]!) ∧ b ≤ half.peak (·.lower[bottom]!) := by
  obtain ⟨_, _, block, listed, j, _, rfl, rfl⟩ := h
  have (entries : Block → Lanes) : ((entries block).get j).toNat ≤ half.peak entries :=
    foldl_keeps (((entries block).get j).toNat ≤ ·) (· = block)
      (fun _ other h => by have := (entries block).get_le_peak j; grind) (.inr ⟨_, listed, rfl⟩)
  exact ⟨this (·.upper[top]!), this (·.lower[bottom]!)⟩

theorem Has.le_best (h : half.Has top bottom columns a b) : a + b ≤ half.best top bottom := by
  obtain ⟨_, _, block, listed, j, _, ha, hb⟩ := h
  refine Nat.le_trans ?_ (Lanes.get_le_peak _ j)
  refine foldl_keeps (fun best : Lanes => a + b ≤ (best.get j).toNat) (· = block)
    (fun _ _ h => ?_) (.inr ⟨_, listed, rfl⟩)
  rw [Lanes.get_raiseToSum, toNat_most, UInt16.toNat_add]
  obtain h | rfl := h <;> omega

theorem Has.mem_select (h : half.Has top bottom columns a b) {limit : Nat}
    (reached : limit ≤ a + b) : (columns, a + b) ∈ half.select top bottom limit := by
  obtain ⟨_, _, block, listed, j, here, ha, hb⟩ := h
  have gain :
      ((Lanes.zero.raiseToSum block.upper[top]! block.lower[bottom]!).get j).toNat = a + b := by
    rw [Lanes.get_raiseToSum, toNat_most, UInt16.toNat_add, Lanes.get_zero, UInt16.toNat_zero]
    omega
  have peak := gain ▸ Lanes.get_le_peak _ j
  refine foldl_keeps ((columns, a + b) ∈ ·) (· = block) (fun found other h => ?_)
    (.inr ⟨_, listed, rfl⟩)
  simp only
  split
  · exact h.resolve_right (by rintro rfl; omega)
  refine array_foldl_keeps ((columns, a + b) ∈ ·) (fun lane => other = block ∧ lane = j)
    (fun _ _ h => Array.mem_push.2 (h.imp id ?_)) (h.imp id ?_)
  · rintro ⟨rfl, rfl⟩
    rw [gain, getElem!_def, here]
  · rintro rfl
    exact ⟨j, Lanes.mem_reaching j (.inr ⟨by omega, lt_size here, by omega⟩), rfl, rfl⟩

end Half

/-- Pairs wait here to be refuted in bulk. One that could not be is `stuck`. -/
structure Queue where
  pairs : Array Pair
  stuck : Option Pair

@[inline] def Queue.add (settle : Array Pair → Option Pair) (queue : Queue) (pair : Pair) : Queue :=
  match queue with
  | ⟨pairs, none⟩ => if pairs.size < 32768 then ⟨pairs.push pair, none⟩ else ⟨#[pair], settle pairs⟩
  | queue => queue

def scanRows (settle : Array Pair → Option Pair) (needed : Nat) (left right : @& Half)
    (top bottom rows : Nat) (queue : Queue) : Queue :=
  let bestLeft := left.best top bottom
  let bestRight := right.best top bottom
  if bestLeft + bestRight < needed then queue else
    let rights := right.select top bottom (needed - bestLeft)
    -- High gains are rare, so most lefts are below the middle, and few rights make up for that.
    let middle := (needed - bestRight + bestLeft) / 2
    let high := rights.filter (needed ≤ middle + ·.2)
    (left.select top bottom (needed - bestRight)).foldl (init := queue) fun queue l =>
      (if l.2 ≤ middle then high else rights).foldl (init := queue) fun queue r =>
        if l.2 + r.2 < needed then queue else queue.add settle ⟨rows, l.1 ||| r.1⟩

/-- Gives `settle` the pairs that the tables do not reject, and returns one that is stuck. -/
def scan (settle : Array Pair → Option Pair) (needed : Nat) (tops bottoms : Array Nat)
    (left right : Half) : Option Pair :=
  let lows := (Array.range bottoms.size).map fun bottom =>
    (bottom, left.peak (·.lower[bottom]!) + right.peak (·.lower[bottom]!))
  let highest := lows.foldl (fun highest low => max highest low.2) 0
  let queue := (List.range tops.size).foldl (init := Queue.mk #[] none) fun queue top =>
    let lacking := needed - (left.peak (·.upper[top]!) + right.peak (·.upper[top]!))
    if highest < lacking then queue else
      lows.foldl (init := queue) fun queue low =>
        if low.2 < lacking ∨ queue.stuck.isSome then queue
        else scanRows settle needed left right top low.1 (tops[top]! ||| bottoms[low.1]!) queue
  queue.stuck.orElse fun _ => settle queue.pairs

theorem scan_finds {settle : Array Pair → Option Pair} {tops bottoms : Array Nat}
    {needed top bottom upper lower l r a b c d : Nat} {left right : Half}
    (ht : tops[top]? = some upper) (hb : bottoms[bottom]? = some lower)
    (hl : left.Has top bottom l a b) (hr : right.Has top bottom r c d)
    (reached : needed ≤ a + b + (c + d))
    (fails : ∀ pairs, ⟨upper ||| lower, l ||| r⟩ ∈ pairs → (settle pairs).isSome) :
    (scan settle needed tops bottoms left right).isSome := by
  let pair : Pair := ⟨upper ||| lower, l ||| r⟩
  let Q (queue : Queue) := pair ∈ queue.pairs ∨ queue.stuck.isSome
  have add (queue : Queue) (next : Pair) (h : Q queue ∨ next = pair) :
      Q (queue.add settle next) := by
    obtain ⟨pairs, _ | _⟩ := queue
    · have := fails pairs
      simp only [Queue.add, Q] at h ⊢
      grind
    · exact .inr rfl
  have rows (i j set : Nat) (queue : Queue) (h : Q queue ∨ i = top ∧ j = bottom ∧ set = pair.rows) :
      Q (scanRows settle needed left right i j set queue) := by
    have := hl.le_best
    have := hr.le_best
    simp only [scanRows]
    split
    · exact h.resolve_right (by rintro ⟨rfl, rfl, _⟩; omega)
    refine array_foldl_keeps Q (fun x => i = top ∧ j = bottom ∧ set = pair.rows ∧ x = (l, a + b))
      (fun queue x h => ?_) (h.imp id ?_)
    · refine array_foldl_keeps Q (fun y => set = pair.rows ∧ x = (l, a + b) ∧ y = (r, c + d))
        (fun queue y h => ?_) (h.imp id ?_)
      · split
        · exact h.resolve_right (by rintro ⟨_, rfl, rfl⟩; omega)
        · exact add _ _ (h.imp id (by rintro ⟨rfl, rfl, rfl⟩; rfl))
      · rintro ⟨rfl, rfl, same, rfl⟩
        refine ⟨_, ?_, same, rfl, rfl⟩
        split
        · exact Array.mem_filter.2 ⟨hr.mem_select (by omega), decide_eq_true (by omega)⟩
        · exact hr.mem_select (by omega)
    · rintro ⟨rfl, rfl, same⟩
      exact ⟨_, hl.mem_select (by omega), rfl, rfl, same, rfl⟩
  have finish (queue : Queue) (h : Q queue) :
      (queue.stuck.orElse fun _ => settle queue.pairs).isSome := by
    obtain ⟨pairs, _ | _⟩ := queue
    · exact fails _ (h.resolve_right (by simp))
    · rfl
  have := hl.le_peak
  have := hr.le_peak
  let low := (bottom, left.peak (·.lower[bottom]!) + right.peak (·.lower[bottom]!))
  have listed : low ∈ (Array.range bottoms.size).map fun bottom =>
      (bottom, left.peak (·.lower[bottom]!) + right.peak (·.lower[bottom]!)) :=
    Array.mem_map_of_mem (Array.mem_range.2 (lt_size hb))
  have highest := array_foldl_keeps (f := fun highest (x : Nat × Nat) => max highest x.2)
    (state := 0) (low.2 ≤ ·) (· = low) (by grind) (.inr ⟨_, listed, rfl⟩)
  refine finish _ (foldl_keeps Q (· = top) (fun queue i h => ?_)
    (.inr ⟨_, List.mem_range.2 (lt_size ht), rfl⟩))
  simp only
  split
  · exact h.resolve_right (by rintro rfl; simp only [low] at highest; omega)
  refine array_foldl_keeps Q (fun x => i = top ∧ x = low) (fun queue x h => ?_)
    (h.imp id fun same => ⟨_, listed, same, rfl⟩)
  split
  next skipped =>
    obtain short | stuck := skipped
    · exact h.resolve_right (by rintro ⟨rfl, rfl⟩; simp only [low] at short; omega)
    · exact .inr stuck
  · refine rows _ _ _ _ (h.imp id ?_)
    rintro ⟨rfl, rfl⟩
    simp only [low, pair, getElem!_def, ht, hb, and_self]

end Queensat
