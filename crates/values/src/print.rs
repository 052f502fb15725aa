//! Values as text, in CGSuite's plain notation or in LaTeX.
//!
//! Written out in full, a value can be exponentially longer than it is stored.
//! A long one gets names for its parts, each written once:
//! `+-{g1,g2} where g1 = …, g2 = …`. Nothing is ever left out.

use grundy_core::{Budget, Player, Result};
use grundy_expr::arithmetic::numeral;
use num_traits::{One, Signed, ToPrimitive, Zero};
use rustc_hash::FxHashMap;

use crate::shape::{Shape, Shapes, Style};
use crate::{Arena, Dyadic, Uptimal, Value};

/// The longest and the deepest value that is written without named parts.
pub(crate) const MAX_LENGTH: usize = 4000;
pub(crate) const MAX_DEPTH: usize = 100;
/// Once there are named parts, anything longer than this is one, and so is
/// anything longer than `SHORT` that is written twice.
pub(crate) const LONG: usize = 160;
pub(crate) const SHORT: usize = 12;
/// Braces come back at this many bars.
const MAX_BARS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// ASCII, which `eval` and CGSuite read back.
    Plain,
    /// For math mode; it needs no package.
    Latex,
}

/// A value as it is written inside another.
struct Text {
    body: String,
    /// The body's longest run of bars; 0 if it needs no braces.
    bars: usize,
    /// Whether it needs no brackets after `+-`.
    is_compact: bool,
    depth: usize,
}

impl Arena {
    /// The value in plain notation, on one line.
    pub fn text(&mut self, value: Value, budget: &Budget) -> Result<String> {
        self.write(value, Notation::Plain, budget)
    }

    pub fn write(&mut self, value: Value, notation: Notation, budget: &Budget) -> Result<String> {
        let mut shapes = Shapes::default();
        shapes.learn(self, value, budget)?;
        let (parts, uses) = written_parts(&shapes, value);
        let mut printer = Printer { notation, texts: FxHashMap::default() };
        let mut fits = true;
        for part in &parts {
            self.tick(budget)?;
            let text = printer.text(&shapes.of[part]);
            fits = text.depth == 0 || text.body.len() <= MAX_LENGTH && text.depth <= MAX_DEPTH;
            if !fits {
                break;
            }
            printer.texts.insert(*part, text);
        }
        let mut definitions = Vec::new();
        for part in parts.iter().filter(|_| !fits) {
            self.tick(budget)?;
            let mut text = printer.text(&shapes.of[part]);
            if *part != value && text.body.len() > if uses[part] > 1 { SHORT } else { LONG } {
                let name = printer.name(definitions.len() + 1);
                definitions.push(format!("{name} = {}", printer.closed(&text)));
                text = Text { body: name, bars: 0, is_compact: false, depth: 0 };
            }
            printer.texts.insert(*part, text);
        }
        let body = printer.closed(&printer.texts[&value]);
        if definitions.is_empty() {
            return Ok(body);
        }
        definitions.reverse();
        let word = printer.pick(" where ", r" \quad\mbox{where}\quad ");
        Ok(format!("{body}{word}{}", definitions.join(printer.pick(", ", r",\allowbreak\ "))))
    }

    /// Puts `values` in the order in which options are written.
    pub fn sort(&mut self, values: &mut [Value], budget: &Budget) -> Result<()> {
        let mut shapes = Shapes::default();
        values.iter().try_for_each(|&value| shapes.learn(self, value, budget))?;
        values.sort_by(|&a, &b| shapes.compare(a, b));
        Ok(())
    }
}

/// What is written of `value`, each after its own parts, and how often. The
/// order depends on the value alone, and so do the names given in that order.
fn written_parts(shapes: &Shapes, value: Value) -> (Vec<Value>, FxHashMap<Value, usize>) {
    let (mut parts, mut uses) = (Vec::new(), FxHashMap::default());
    let mut pending = vec![(value, false)];
    while let Some((part, is_expanded)) = pending.pop() {
        if is_expanded {
            parts.push(part);
        } else if *uses.entry(part).and_modify(|count| *count += 1).or_insert(1) == 1 {
            pending.push((part, true));
            pending.extend(shapes.of[&part].parts().into_iter().rev().map(|inner| (inner, false)));
        }
    }
    (parts, uses)
}

struct Printer {
    notation: Notation,
    texts: FxHashMap<Value, Text>,
}

impl Printer {
    fn pick<T>(&self, plain: T, latex: T) -> T {
        if self.notation == Notation::Plain { plain } else { latex }
    }

    fn name(&self, number: usize) -> String {
        self.pick(format!("g{number}"), format!("g_{{{number}}}"))
    }

    fn in_braces(&self, body: &str) -> String {
        self.pick("{", r"\{").to_owned() + body + self.pick("}", r"\}")
    }

    fn closed(&self, text: &Text) -> String {
        if text.bars == 0 { text.body.clone() } else { self.in_braces(&text.body) }
    }

    fn list(&self, options: &[Value]) -> String {
        let texts: Vec<String> =
            options.iter().map(|option| self.closed(&self.texts[option])).collect();
        texts.join(",")
    }

    /// The text of a value whose parts have theirs.
    fn text(&self, shape: &Shape) -> Text {
        let depth = shape.parts().iter().map(|part| self.texts[part].depth + 1).max().unwrap_or(0);
        let whole = |body, is_compact| Text { body, bars: 0, is_compact, depth };
        match (&shape.style, &shape.uptimal) {
            (Style::Named, Some(uptimal)) => {
                let present =
                    [!uptimal.number.is_zero(), !uptimal.ups.is_empty(), !uptimal.nimber.is_zero()];
                whole(self.uptimal(uptimal), present.into_iter().filter(|&is| is).count() <= 1)
            }
            (Style::Switch, _) => {
                let list = self.list(&shape.sides[0]);
                let operand = match shape.sides[0][..] {
                    [only] if self.texts[&only].is_compact => list,
                    [_] => format!("({list})"),
                    _ => self.in_braces(&list),
                };
                whole(self.pick("+-", r"{\pm}").to_owned() + &operand, true)
            }
            (Style::Tiny { favours, number, threat }, _) => {
                let number = if number.is_zero() { String::new() } else { self.number(number) };
                let (word, sign) =
                    if *favours == Player::Left { ("Tiny", '+') } else { ("Miny", '-') };
                let threat = self.list(&[*threat]);
                let tiny =
                    self.pick(format!("{word}({threat})"), format!("{{{sign}}}_{{{threat}}}"));
                whole(number + &tiny, false)
            }
            _ => {
                let [(left, left_bars), (right, right_bars)] =
                    shape.sides.each_ref().map(|side| match side[..] {
                        [only] => (self.texts[&only].body.clone(), self.texts[&only].bars),
                        _ => (self.list(side), 0),
                    });
                let bars = left_bars.max(right_bars) + 1;
                let run = "|".repeat(bars);
                let body = left + &self.pick(run.clone(), format!(r"\mathrel{{{run}}}")) + &right;
                if bars == MAX_BARS {
                    whole(self.in_braces(&body), true)
                } else {
                    Text { body, bars, is_compact: true, depth }
                }
            }
        }
    }

    fn number(&self, number: &Dyadic) -> String {
        let plain = number.to_string();
        let (sign, size) = plain.split_at(usize::from(number.is_negative()));
        match size.split_once('/') {
            _ if self.notation == Notation::Plain => plain,
            Some((above, below)) => format!(r"{sign}\frac{{{above}}}{{{below}}}"),
            None => plain,
        }
    }

    fn uptimal(&self, Uptimal { number, ups, nimber }: &Uptimal) -> String {
        let mut text = String::new();
        if !number.is_zero() || ups.is_empty() && nimber.is_zero() {
            text = self.number(number);
        }
        if let Some(last) = ups.last() {
            let (arrow, double, script) = if last.is_positive() {
                (self.pick("^", r"{\uparrow}"), self.pick("^^", r"{\Uparrow}"), '^')
            } else {
                (self.pick("v", r"{\downarrow}"), self.pick("vv", r"{\Downarrow}"), '_')
            };
            text += &match (ups.len(), last.magnitude().to_u8()) {
                (1, Some(1)) => arrow.to_owned(),
                (1, Some(2)) => double.to_owned(),
                (1, _) => format!("{arrow}{}", numeral(last.magnitude())),
                (n, _) if ups[0].is_zero() => {
                    self.pick(format!("{arrow}<{n}>"), format!("{arrow}{script}{{{n}}}"))
                }
                (n, _) => self.pick(format!("{arrow}[{n}]"), format!("{arrow}{script}{{[{n}]}}")),
            };
        }
        if !nimber.is_zero() {
            text += self.pick("*", r"{\ast}");
            if !nimber.is_one() {
                text += &numeral(nimber);
            }
        }
        text
    }
}
