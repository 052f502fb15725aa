//! The names in a sentence about a list. No rule file can declare one of them.

use grundy_expr::Expr;

/// Any one member of the rest: its place from 1, its number or letter, and what `choices` has
/// chosen for it.
pub const INDEX: &str = "·i";
pub const MEMBER: &str = "·x";
pub const CHOSEN: &str = "·y";
/// In a plan, the length of the list.
pub const LENGTH: &str = "·n";

/// The same three of a member that is set aside.
pub fn place(member: usize) -> Expr {
    Expr::name(format!("·p{member}"))
}

pub fn value(member: usize) -> Expr {
    Expr::name(format!("·a{member}"))
}

pub fn chosen(member: usize) -> Expr {
    Expr::name(format!("·c{member}"))
}

/// In a plan, one of its quantities; and the same of the members that a move leaves alone.
pub fn whole(quantity: usize) -> Expr {
    Expr::name(format!("·q{quantity}"))
}

pub fn of_others(quantity: usize) -> Expr {
    Expr::name(format!("·o{quantity}"))
}

/// One of a sentence's definitions.
pub fn defined(at: usize) -> Expr {
    Expr::name(format!("·t{at}"))
}

/// A choice after `for`.
pub fn choice(at: usize) -> Expr {
    Expr::name(format!("·k{at}"))
}

/// The number in `name`, if `kind` makes such names.
pub fn number_in(name: &str, kind: fn(usize) -> Expr) -> Option<usize> {
    let number = name.trim_start_matches(|it: char| !it.is_ascii_digit()).parse().ok()?;
    (kind(number).as_name() == Some(name)).then_some(number)
}

/// What `general` says of any member, said of one that is set aside.
pub fn said_of(general: &Expr, member: usize) -> Expr {
    general
        .substitute_all(&[INDEX, MEMBER, CHOSEN], &[place(member), value(member), chosen(member)])
}

/// The place and the value of the member that the loop at this depth has reached.
pub(super) fn in_loop(depth: usize) -> [String; 2] {
    [format!("·?i{depth}"), format!("·?x{depth}")]
}

pub(super) fn is_in_loop(name: &str) -> bool {
    name.starts_with("·?")
}
