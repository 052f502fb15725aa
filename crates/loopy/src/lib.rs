//! Values of games with cycles, in which endless play is a draw.
//!
//! A *stopper* is a game in which no play by turns goes on for ever. Like a short game,
//! it has one simplest form. Any other game has two *sides*: the onside, which it equals
//! when Left is given the draws, and the offside, when Right is. The sides are nearly
//! always stoppers. One that is not found to be is kept as a graph, and still adds,
//! compares and prints.
//!
//! A [`Loopy`] is such a value, and may be short. [`Loops`] stores the forms, beside the
//! one [`Arena`](grundy_values::Arena) that holds their short parts, and lends an
//! [`Algebra`], which has every operation:
//!
//! | To | Use |
//! |---|---|
//! | make a value | `Loopy::from(Value)`, [`Algebra::named`], [`from_options`](Algebra::from_options), [`from_graph`](Algebra::from_graph) (for `pass`, labels and games), [`sided`](Algebra::sided) (`&`), [`tiny`](Algebra::tiny) |
//! | calculate | [`add`](Algebra::add), [`sum`](Algebra::sum), [`negative`](Algebra::negative), [`times`](Algebra::times), [`side_of_sum`](Algebra::side_of_sum) (upsum, downsum), [`degree`](Algebra::degree) |
//! | compare | [`le`](Algebra::le), [`compare`](Algebra::compare), [`verdict`](Algebra::verdict), [`type_name`](Algebra::type_name) |
//! | look inside | [`Loopy::as_short`], [`side`](Algebra::side), [`options`](Algebra::options), [`stop`](Algebra::stop), [`is_stopper`](Algebra::is_stopper) |
//! | print | [`text`](Algebra::text), [`write`](Algebra::write) |
//!
//! ```
//! use grundy_core::Budget;
//! use grundy_loopy::{Link, Loops, Name};
//! use grundy_values::{Arena, Value};
//!
//! let (mut loops, mut arena, budget) = (Loops::default(), Arena::new(), Budget::default());
//! let mut algebra = loops.algebra(&mut arena, &budget);
//! // {0|pass}
//! let over = algebra.from_graph(&[[vec![Link::Value(Value::ZERO.into())], vec![Link::Node(0)]]])?[0];
//! let under = algebra.named(Name::Under)?;
//! let sum = algebra.add(over, under)?;
//! assert_eq!(algebra.text(sum)?, "over & under");
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod arithmetic;
mod build;
mod components;
mod draft;
mod names;
mod order;
mod print;
mod sidle;
mod simplify;
mod stops;
mod store;
mod survival;
mod tangle;

pub use build::{Link, Position};
pub use components::components;
pub use names::Name;
pub use print::label;
pub use store::{Algebra, Loops, Loopy};
