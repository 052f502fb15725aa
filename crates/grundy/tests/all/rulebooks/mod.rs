//! Rule files for lists, words and boards, with goals and draws.

mod catalogue;
mod mistakes;
mod plain;
mod problems;
mod proofs;
mod random_cells;
mod random_lists;
mod unrolled;
mod users;
