//! Hackenbush as it is taught: the sign rule, the colon principle and the fusion principle.

use grundy_core::text::{count, list};
use grundy_games::hackenbush::{Colour, Drawing, Edge, Limb, Tree, lift};
use grundy_search::Board;
use grundy_values::{Arena, Dyadic, NumberUpStar, Value};

use crate::part::WorkedStep;

/// A longer sum or list has its middle left out, and a larger drawing is not drawn.
const MOST_TERMS: usize = 12;
const MOST_DRAWN: usize = 40;

const STALK: &str = "A green stalk is a nim heap: a move leaves any smaller number of edges.";
const SIGN_RULE: &str = "From the ground up, each edge counts 1 until the colour first changes. \
    From there on, each counts half as much as the one below. Blue is positive, and red negative.";
const FUSION: &str = "The vertices of a green cycle can be fused into one, without changing \
    the value. Its edges become loops, and a loop is as good as an edge with a free end.";
const GREEN_COLON: &str = "Green branches that meet at a vertex can be replaced by one stalk, \
    whose length is the nim-sum (xor) of their lengths. So work from the tips down.";
const COLON: &str = "What stands on an edge matters only by its value, so work from the tips \
    down. Branches that meet at a vertex add up. A blue edge under x is the ordinal sum \
    1 : x = (x + p)/2^(p - 1), for the least p ≥ 1 with x + p ≥ 1. A red edge is the same with \
    the signs changed. A loop is an edge with nothing on it.";

fn drawing(board: &Board) -> Option<Drawing> {
    if board.is_negated() { Drawing::of(&board.negated()) } else { Drawing::of(board) }
}

/// If `board` is Hackenbush, and the principles reach all of it.
pub(super) fn value(board: &Board, arena: &mut Arena) -> Option<Value> {
    Some(arena.number_up_star(drawing(board)?.value()?).negated_if(board.is_negated()))
}

/// Likewise, the way to that value.
pub(super) fn working(board: &Board) -> Option<Vec<WorkedStep>> {
    let (drawing, mut steps, mut values) = (drawing(board)?, Vec::new(), Vec::new());
    for piece in drawing.pieces() {
        let tree = Tree::of(&piece)?;
        values.push(written(&tree.value));
        if is_stalk(&tree) {
            steps.push(stalk(&piece, &tree));
        } else if tree.fused.is_empty() {
            steps.push(colon(&piece, &tree));
        } else {
            steps.extend([fusion(&piece, &tree), colon(&tree.drawing(&piece), &tree)]);
        }
    }
    let total = written(&drawing.value()?);
    let step = |principle, rule, line| WorkedStep {
        principle,
        rule,
        position: board.text(),
        pictures: Vec::new(),
        lines: vec![line],
    };
    if values.len() > 1 {
        let rule = "Pieces that meet only at the ground add up. Nimbers add by xor.";
        steps.push(step("sum", rule, format!("{} = {total}", sum(values))));
    }
    if board.is_negated() {
        let rule = "The minus sign exchanges blue and red, and so changes the value's sign.";
        let value = drawing.value()?;
        let negative = written(&NumberUpStar { number: -&value.number, ..value });
        steps.push(step("negative", rule, format!("-({total}) = {negative}")));
    }
    Some(steps).filter(|_| !drawing.edges.is_empty())
}

fn is_stalk(tree: &Tree) -> bool {
    let has_loop = tree.limbs.iter().any(|limb| limb.edge.from == limb.edge.to);
    !has_loop && tree.limbs.windows(2).all(|pair| pair[0].edge.from == pair[1].edge.to)
}

fn step(
    (principle, rule): (&'static str, &'static str),
    equal: &[&Drawing],
    lines: Vec<String>,
) -> WorkedStep {
    let drawn = equal.iter().take_while(|drawing| drawing.edges.len() <= MOST_DRAWN);
    let picture = |(at, drawing): (usize, &&Drawing)| match (at, rule) {
        (0, FUSION) => drawing.picture(),
        _ => drawing.picture_without_loops(),
    };
    let pictures = drawn.enumerate().map(picture).collect();
    WorkedStep { principle, rule, position: equal[0].text(), pictures, lines }
}

fn stalk(piece: &Drawing, tree: &Tree) -> WorkedStep {
    let value = written(&tree.value);
    if piece.is_green() {
        let line = format!("{}: {value}", count(piece.edges.len(), "edge"));
        return step(("green stalk", STALK), &[piece], vec![line]);
    }
    let colours: Vec<_> = tree.limbs.iter().rev().map(|limb| limb.edge.colour).collect();
    let whole = colours.iter().take_while(|&&colour| colour == colours[0]).count();
    let term = |(at, &colour): (usize, &Colour)| {
        let sign = if colour == Colour::Red { "-" } else { "" };
        match (at + 1).saturating_sub(whole) {
            0 => format!("{sign}1"),
            halvings @ ..=10 => format!("{sign}1/{}", 1 << halvings),
            halvings => format!("{sign}1/2^{halvings}"),
        }
    };
    let terms = sum(colours.iter().enumerate().map(term).collect());
    let line = if colours.len() == 1 { value } else { format!("{terms} = {value}") };
    step(("sign rule", SIGN_RULE), &[piece], vec![line])
}

fn fusion(piece: &Drawing, tree: &Tree) -> WorkedStep {
    let line = |group: &Vec<usize>| {
        let names: Vec<_> = group.iter().map(|&vertex| piece.name(vertex).to_owned()).collect();
        let is_loop = |limb: &&Limb| [limb.edge.from, limb.edge.to] == [group[0]; 2];
        let loops = count(tree.limbs.iter().filter(is_loop).count(), "loop");
        format!(
            "{} fuse into {}, with {loops}",
            list(&abridged(names), "and"),
            piece.name(group[0])
        )
    };
    let lines = tree.fused.iter().map(line).collect();
    step(("fusion principle", FUSION), &[piece, &tree.drawing(piece)], lines)
}

fn colon(piece: &Drawing, tree: &Tree) -> WorkedStep {
    let (is_green, mut lines) = (piece.is_green(), Vec::new());
    for fork in tree.limbs.chunk_by(|one, next| one.edge.from == next.edge.from) {
        let (loops, stems): (Vec<_>, Vec<_>) =
            fork.iter().partition(|limb| is_green && limb.edge.from == limb.edge.to);
        let (vertex, mut terms) = (fork[0].edge.from, Vec::new());
        for limb in stems {
            lines.push(limb_line(piece, limb));
            terms.push(if is_green { limb.value.nimber.to_string() } else { written(&limb.value) });
        }
        if !loops.is_empty() {
            let (name, left) = (piece.name(vertex), loops.len() % 2);
            lines.push(match loops.len() {
                1 => format!("the loop at {name}: 1"),
                many => format!("{many} loops at {name}, which cancel in pairs: {left}"),
            });
            terms.push(left.to_string());
        }
        if terms.len() > 1 {
            let is_stem = |limb: &&Limb| limb.edge.to == vertex && limb.edge.from != vertex;
            let total = tree.limbs.iter().find(is_stem).map_or(&tree.value, |stem| &stem.load);
            let (terms, total) = match is_green {
                true => (abridged(terms).join(" xor "), total.nimber.to_string()),
                false => (sum(terms), written(total)),
            };
            lines.push(format!("at {}: {terms} = {total}", piece.name(vertex)));
        }
    }
    let stalk = stalk_worth(&tree.value);
    lines.push(format!("So it equals {}, which is {}.", stalk.text(), written(&tree.value)));
    let rule = if is_green { GREEN_COLON } else { COLON };
    step(("colon principle", rule), &[piece, &stalk], lines)
}

fn limb_line(piece: &Drawing, Limb { edge, load, value }: &Limb) -> String {
    let Edge { from, to, colour } = *edge;
    let edge = format!("{} -{}- {}", piece.name(from), colour.name(), piece.name(to));
    let (x, is_blue) = (&load.number, colour == Colour::Blue);
    let working = match colour {
        Colour::Green if load.nimber == 0u8.into() => "1".to_owned(),
        Colour::Green => format!("1 + {} = {}", load.nimber, value.nimber),
        _ if x.is_zero() => written(value),
        _ => {
            let (base, sign, lift) = if is_blue { (1, '+', lift(x)) } else { (-1, '-', lift(&-x)) };
            let formula = match lift {
                1 => format!("{x} {sign} 1"),
                2 => format!("({x} {sign} 2)/2"),
                _ => format!("({x} {sign} {lift})/2^{}", lift - 1),
            };
            format!("{base} : {x} = {formula} = {}", value.number)
        }
    };
    format!("edge {edge} gives {working}")
}

/// The stalk whose value is `value`, a nimber or a number.
fn stalk_worth(value: &NumberUpStar) -> Drawing {
    let mut colours = vec![Colour::Green; usize::try_from(&value.nimber).unwrap_or_default()];
    let (mut rest, mut weight) = (value.number.clone(), Dyadic::ONE);
    while !rest.is_zero() {
        let colour = if rest.is_negative() { Colour::Red } else { Colour::Blue };
        if weight != Dyadic::ONE || colours.last().is_some_and(|&last| last != colour) {
            weight = weight.half();
        }
        rest = if rest.is_negative() { &rest + &weight } else { &rest - &weight };
        colours.push(colour);
    }
    Drawing::stalk(colours)
}

fn written(NumberUpStar { number, nimber, .. }: &NumberUpStar) -> String {
    let star = match nimber.bits() {
        0 => return number.to_string(),
        1 => "*".to_owned(),
        _ => format!("*{nimber}"),
    };
    if number.is_zero() { star } else { format!("{number}{star}") }
}

fn sum(terms: Vec<String>) -> String {
    abridged(terms).join(" + ").replace("+ -", "- ")
}

fn abridged(mut terms: Vec<String>) -> Vec<String> {
    if terms.len() > MOST_TERMS {
        terms.splice(MOST_TERMS - 3..terms.len() - 2, ["…".to_owned()]);
    }
    terms
}
