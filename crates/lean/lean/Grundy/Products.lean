/-!
# Products by a table

The elements of a monoid are numbered, and 0 is the identity.
-/
namespace Grundy

/-- The product of some elements, where the row `a` of the table has `a * b` at the place `b`. -/
def product (table : List (List Nat)) : List Int → Nat
  | [] => 0
  | a :: rest => (table.getD a.toNat []).getD (product table rest) 0

end Grundy
