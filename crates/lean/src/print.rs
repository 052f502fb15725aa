//! Terms in Lean's syntax: as text for people, and as data for the checker. The
//! data means just what the text says.

use num_bigint::BigUint;

use crate::library::chapter_of_operator;
use crate::term::{Goal, Node, Op, Property, Term};

/// Lean's own precedences.
const ARGUMENT: u32 = 1024;
const CALL: u32 = 1000;
const COMPARISON: u32 = 50;

/// Words that are known not to be Lean's, nor the library's.
const PLAIN_NAMES: [&str; 14] = [
    "limit", "rows", "cols", "low", "high", "total", "goal", "top", "bottom", "most", "size",
    "pile", "chips", "count",
];
/// What a definition or the main theorem may refer to, besides operators and names with a capital.
const USED_NAMES: [&str; 14] = [
    "min",
    "max",
    "xorAll",
    "maxAll",
    "product",
    "piles",
    "game",
    "impartial",
    "partizan",
    "none",
    "some",
    "rfl",
    "isTrue",
    "isFalse",
];

/// A user's name, so that Lean takes it for a variable and nothing else.
pub fn name(name: &str) -> String {
    let name: String =
        name.chars().map(|letter| if letter.is_alphanumeric() { letter } else { '_' }).collect();
    let is_letter = name.starts_with(|first: char| first.is_ascii_lowercase())
        && name[1..].bytes().all(|byte| byte.is_ascii_digit());
    let is_used = USED_NAMES.contains(&name.as_str()) || chapter_of_operator(&name).is_some();
    match name.starts_with(char::is_lowercase) && !is_used {
        _ if is_letter || PLAIN_NAMES.contains(&name.as_str()) => name,
        true => format!("«{name}»"),
        false => format!("«{name}'»"),
    }
}

/// A user's text, as a comment that ends with its line.
pub fn comment(text: &str) -> String {
    format!(
        "-- {}",
        text.replace(|letter: char| letter.is_control() || letter.is_whitespace(), " ")
    )
}

/// For the variables of a proof.
pub fn numbered(count: usize) -> Vec<String> {
    (0..count).map(|level| format!("x{level}")).collect()
}

pub fn integer(number: i128) -> String {
    if number < 0 { format!("({number})") } else { number.to_string() }
}

pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
}

pub fn text(term: &Term, names: &[String]) -> String {
    within(term, names, 0)
}

/// In brackets, if it binds less tightly than `least`.
pub fn within(term: &Term, names: &[String], least: u32) -> String {
    let at = |term, least| within(term, names, least);
    let infix = |a, sign: &str, b, (own, left, right)| {
        (format!("{} {sign} {}", at(a, left), at(b, right)), own)
    };
    // A numeral with no variable beside it would be taken for a natural number.
    let typed = |term: &Term, least| match term.find(&|node| matches!(node, Node::Var(_))) {
        None => format!("({} : Int)", text(term, names)),
        Some(_) => within(term, names, least),
    };
    let compare = |a: &Term, sign: &str, b: &Term| {
        let has_variable = b.find(&|node| matches!(node, Node::Var(_))).is_some();
        let left =
            if has_variable { within(a, names, COMPARISON + 1) } else { typed(a, COMPARISON + 1) };
        (format!("{left} {sign} {}", within(b, names, COMPARISON + 1)), COMPARISON)
    };
    let call = |function: &str, arguments: &[&Term]| {
        (
            arguments.iter().fold(function.to_owned(), |call, argument| {
                format!("{call} {}", within(argument, names, ARGUMENT))
            }),
            CALL,
        )
    };
    let has = |property, a, b| match property {
        Property::Prime => call("prime", &[a]),
        Property::Square => call("square", &[a]),
        Property::Digit => {
            (format!("{} ∈ {}", typed(b, COMPARISON + 1), call("digits", &[a]).0), COMPARISON)
        }
    };
    let (text, own) = match term.node() {
        _ if let Some((property, a, b)) = term.as_property() => has(property, a, b),
        Node::Var(level) => (names[*level].clone(), ARGUMENT),
        Node::Num(number) => (integer(*number), ARGUMENT),
        Node::Neg(a) => (format!("-{}", at(a, ARGUMENT)), 0),
        Node::App(op, a, b) => match op {
            Op::Plus => infix(a, "+", b, (65, 65, 66)),
            Op::Minus => infix(a, "-", b, (65, 65, 66)),
            Op::Times => infix(a, "*", b, (70, 70, 71)),
            Op::Over => infix(a, "/", b, (70, 70, 71)),
            Op::Modulo => infix(a, "%", b, (70, 70, 71)),
            Op::Bits => infix(a, "xor", b, (58, 58, 59)),
            Op::Greatest if *b.node() == Node::Neg(a.clone()) => call("abs", &[a]),
            Op::Least | Op::Greatest => (
                format!(
                    "{} {} {}",
                    if *op == Op::Least { "min" } else { "max" },
                    typed(a, ARGUMENT),
                    at(b, ARGUMENT)
                ),
                CALL,
            ),
            Op::Floor => call("Int.fdiv", &[a, b]),
            Op::Power => (format!("{} ^ Int.toNat {}", typed(a, ARGUMENT), at(b, ARGUMENT)), 0),
            Op::Divisor => call("gcd", &[a, b]),
            Op::Digital(function) => {
                let (name, arguments) = function.call(a, b);
                call(&name, &arguments)
            }
            Op::Has(property) => (format!("if {} then 1 else 0", has(*property, a, b).0), 0),
            Op::Lookup(table) => call(&format!("entry {}", table.name), &[a]),
        },
        Node::Choice(c, a, b) => {
            (format!("if {} then {} else {}", at(c, 1), typed(a, 1), at(b, 0)), 0)
        }
        Node::Reads(terms) => {
            (format!("Machine.read {}", list(terms.iter().map(|term| at(term, 0)))), CALL)
        }
        Node::Yes => ("True".to_owned(), ARGUMENT),
        Node::Never => ("False".to_owned(), ARGUMENT),
        Node::No(a) => match a.node() {
            Node::Eq(x, y) if a.as_property().is_none() => compare(x, "≠", y),
            _ => (format!("¬ {}", at(a, ARGUMENT)), 40),
        },
        Node::Eq(a, b) => compare(a, "=", b),
        Node::Le(a, b) => compare(a, "≤", b),
        Node::Lt(a, b) => compare(a, "<", b),
        Node::Conj(a, b) => infix(a, "∧", b, (35, 36, 35)),
        Node::Disj(a, b) => infix(a, "∨", b, (30, 31, 30)),
    };
    if own < least { format!("({text})") } else { text }
}

pub fn argument(term: &Term, names: &[String]) -> String {
    within(term, names, ARGUMENT)
}

pub fn conjunct(term: &Term, names: &[String]) -> String {
    within(term, names, 36)
}

/// `names` has those of the variables that the goal binds too.
pub fn goal_text(goal: &Goal, variables: usize, names: &[String]) -> String {
    match goal {
        Goal::Just(term) => text(term, names),
        Goal::Either(a, b) => {
            format!("({}) ∨ {}", goal_text(a, variables, names), goal_text(b, variables, names))
        }
        Goal::Some(inner) => {
            format!("∃ {} : Int, {}", names[variables], goal_text(inner, variables + 1, names))
        }
    }
}

/// The number that has these bits.
pub fn bits(places: impl Iterator<Item = usize>) -> String {
    let mut number = BigUint::ZERO;
    places.for_each(|place| number.set_bit(place as u64, true));
    format!("{number:#x}")
}

/// Of chunks of about `size`, up to `count`.
pub fn ends(count: usize, size: usize) -> impl Iterator<Item = usize> {
    (0..count).step_by(size.max(1)).skip(1).chain([count])
}

/// A proof of the library's `Chunks`, given where each ends.
pub fn chunks(ends: impl IntoIterator<Item = usize>) -> String {
    let each = ends.into_iter().map(|end| format!(".upTo {end} (by decide +kernel) <| "));
    format!("({}.done)", each.collect::<String>())
}

pub fn op_data(op: &Op) -> String {
    match op {
        Op::Lookup(table) => format!("(.lookup {})", table.name),
        Op::Digital(function) => format!("(.digital {})", function.data()),
        Op::Has(property) => format!("(.has .{property:?})").to_lowercase(),
        op => format!(".{op:?}").to_lowercase(),
    }
}

/// An `Expr`, under so many variables.
pub fn data(term: &Term, variables: usize) -> String {
    data_with(term, variables, &mut |child| data(child, variables))
}

/// The same, with each child as `of` writes it.
pub fn data_with(term: &Term, variables: usize, of: &mut dyn FnMut(&Term) -> String) -> String {
    if let Some((property, a, b)) = term.as_property() {
        return format!("(.has .{} {} {})", format!("{property:?}").to_lowercase(), of(a), of(b));
    }
    let children: Vec<String> = term.children().into_iter().map(of).collect();
    let node = |name: &str| format!("(.{name} {})", children.join(" "));
    match term.node() {
        Node::Var(level) => format!("(.var {})", variables - 1 - level),
        Node::Num(number) => format!("(.num {})", integer(*number)),
        Node::App(op, ..) => node(&format!("app {}", op_data(op))),
        Node::Reads(_) => format!(
            "(.reads Machine {})",
            children.iter().rfold(".yes".to_owned(), |rest, term| format!("(.pair {term} {rest})"))
        ),
        Node::Yes => ".yes".to_owned(),
        Node::Never => ".never".to_owned(),
        Node::Neg(_) => node("neg"),
        Node::Choice(..) => node("choice"),
        Node::No(_) => node("no"),
        Node::Eq(..) => node("eq"),
        Node::Le(..) => node("le"),
        Node::Lt(..) => node("lt"),
        Node::Conj(..) => node("conj"),
        Node::Disj(..) => node("disj"),
    }
}
