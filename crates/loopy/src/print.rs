//! Values with cycles as text, in CGSuite's plain notation or in LaTeX.
//!
//! A move back to the same position is `pass`, and one further back is that position's
//! label. As with short games, a long value gets names for its parts.

use std::cmp::Ordering;

use grundy_core::{Error, Player, Result, deeper};
use grundy_values::{Notation, Value};
use rustc_hash::FxHashMap;

use crate::names::Named;
use crate::stops::Level;
use crate::store::Form;
use crate::{Algebra, Loopy, Name};

/// The longest and the deepest value that is written without named parts.
const MAX_LENGTH: usize = 4000;
const MAX_DEPTH: usize = 100;
/// Once there are named parts, anything longer than this is one.
const LONG: usize = 60;
/// Positions that share cycles cannot be named apart, and are written along every path.
const MAX_CYCLES_LENGTH: usize = 1 << 20;
/// Braces come back at this many bars.
const MAX_BARS: usize = 4;
/// `v` is down, and `g` begins the names of parts.
const LABELS: &[u8] = b"abcdefhjkmnpqrstuwxyz";

/// The name of the label with this number: `a`, `b`, …, and then `a1`.
pub fn label(number: usize) -> String {
    let (round, letter) = (number / LABELS.len(), char::from(LABELS[number % LABELS.len()]));
    if round == 0 { letter.to_string() } else { format!("{letter}{round}") }
}

#[derive(Clone)]
struct Text {
    body: String,
    /// The body's longest run of bars; 0 if it needs no braces.
    bars: usize,
    /// Whether it needs no brackets after `+-`.
    is_compact: bool,
    depth: usize,
}

impl Text {
    fn word(body: String, is_compact: bool) -> Self {
        Self { body, bars: 0, is_compact, depth: 0 }
    }
}

struct Printer<'a, 'b> {
    algebra: &'a mut Algebra<'b>,
    notation: Notation,
    /// The texts that use no label from outside.
    texts: FxHashMap<Form, Text>,
    /// The positions being written, outermost first, with the labels that they need.
    path: Vec<(Form, Option<String>)>,
    label_count: usize,
    /// `None` while parts get no names.
    definitions: Option<Vec<String>>,
    is_too_long: bool,
}

impl Algebra<'_> {
    /// The value in plain notation, on one line.
    pub fn text(&mut self, value: Loopy) -> Result<String> {
        self.write(value, Notation::Plain)
    }

    pub fn write(&mut self, value: Loopy, notation: Notation) -> Result<String> {
        if let Some(short) = value.as_short() {
            return self.arena.write(short, notation, self.budget);
        }
        let mut printer = Printer {
            algebra: self,
            notation,
            texts: FxHashMap::default(),
            path: Vec::new(),
            label_count: 0,
            definitions: None,
            is_too_long: false,
        };
        let body = printer.sides(value)?;
        if !printer.is_too_long {
            return Ok(body);
        }
        printer.texts.clear();
        (printer.label_count, printer.is_too_long) = (0, false);
        printer.definitions = Some(Vec::new());
        let body = printer.sides(value)?;
        let mut definitions = printer.definitions.take().unwrap_or_default();
        definitions.reverse();
        let word = if definitions.is_empty() {
            ""
        } else {
            printer.pick(" where ", r" \quad\mbox{where}\quad ")
        };
        Ok(body + word + &definitions.join(printer.pick(", ", r",\allowbreak\ ")))
    }
}

impl Printer<'_, '_> {
    fn pick<'t>(&self, plain: &'t str, latex: &'t str) -> &'t str {
        if self.notation == Notation::Plain { plain } else { latex }
    }

    fn bold(&self, word: &str) -> String {
        self.pick(word, &format!(r"\mathbf{{{word}}}")).to_owned()
    }

    fn in_braces(&self, body: &str) -> String {
        [self.pick("{", r"\{"), body, self.pick("}", r"\}")].concat()
    }

    fn closed(&self, text: &Text) -> String {
        if text.bars == 0 { text.body.clone() } else { self.in_braces(&text.body) }
    }

    fn list(&self, texts: &[Text]) -> String {
        texts.iter().map(|text| self.closed(text)).collect::<Vec<_>>().join(",")
    }

    fn sides(&mut self, Loopy(sides): Loopy) -> Result<String> {
        if sides.map(|side| self.algebra.has_only_passes(side)) == Player::BOTH.map(Some) {
            return Ok(self.bold("dud"));
        }
        let mut texts = Vec::new();
        for &side in &sides[..if sides[0] == sides[1] { 1 } else { 2 }] {
            let text = self.text(side)?;
            texts.push(self.closed(&text));
        }
        Ok(texts.join(self.pick(" & ", r" \mathbin{\&} ")))
    }

    fn cycle(&self, form: Form) -> Option<u32> {
        self.algebra.node(form)?.cycle
    }

    fn text(&mut self, form: Form) -> Result<Text> {
        self.algebra.meter.tick_by(16)?;
        if self.is_too_long {
            return Ok(Text::word(String::new(), true));
        }
        let parent = self.path.last().map(|&(parent, _)| parent);
        if self.cycle(form).is_some() && self.cycle(form) == parent.and_then(|it| self.cycle(it)) {
            return match self.path.iter().rposition(|&(open, _)| open == form) {
                _ if parent == Some(form) => Ok(Text::word(self.bold("pass"), true)),
                Some(place) => Ok(Text::word(self.label(place), true)),
                None => deeper(|| self.by_options(form)),
            };
        }
        if let Some(known) = self.texts.get(&form) {
            return Ok(known.clone());
        }
        let mut text = deeper(|| self.fresh(form))?;
        if let Some(count) = self.definitions.as_ref().map(Vec::len)
            && text.body.len() > LONG
            && parent.is_some()
        {
            let name =
                self.pick(&format!("g{}", count + 1), &format!("g_{{{}}}", count + 1)).to_owned();
            let definition = format!("{name} = {}", self.closed(&text));
            self.definitions.get_or_insert_default().push(definition);
            text = Text::word(name, false);
        }
        self.texts.insert(form, text.clone());
        Ok(text)
    }

    fn label(&mut self, place: usize) -> String {
        let fresh = || {
            self.label_count += 1;
            label(self.label_count - 1)
        };
        self.path[place].1.get_or_insert_with(fresh).clone()
    }

    fn short(&mut self, value: Value) -> Result<String> {
        self.algebra.arena.write(value, self.notation, self.algebra.budget)
    }

    /// A number that something is added to.
    fn prefix(&mut self, number: Value) -> Result<String> {
        if number == Value::ZERO { Ok(String::new()) } else { self.short(number) }
    }

    fn fresh(&mut self, form: Form) -> Result<Text> {
        if let Form::Short(value) = form {
            let text = self.short(value)?;
            if !text.starts_with(self.pick("{", r"\{")) && !text.contains("where") {
                return Ok(Text::word(text, self.algebra.arena.is_number(value)));
            }
        } else if self.algebra.is_simplest(form) {
            if let Some(named) = self.algebra.name_of(form) {
                return self.by_name(named);
            }
            if self.cycle(form).is_none() {
                self.path.push((form, None));
                let text = self.as_switch_or_tiny(form)?;
                self.path.pop();
                if let Some(text) = text {
                    return self.checked(text);
                }
            }
        }
        self.by_options(form)
    }

    fn by_name(&mut self, Named { number, name, favours, has_star }: Named) -> Result<Text> {
        let side = favours as usize;
        let arrow = self.pick(["^", "v"][side], [r"{\uparrow}^", r"{\downarrow}_"][side]);
        let word = match name {
            Name::Upon => arrow.to_owned() + self.pick("[on]", r"{[\mathbf{on}]}"),
            Name::UpToTheOn => arrow.to_owned() + self.pick("<on>", r"{\mathbf{on}}"),
            Name::Over => self.bold(["over", "under"][side]),
            _ => self.bold(["on", "off"][side]),
        };
        let star = if has_star { self.pick("*", r"{\ast}") } else { "" };
        Ok(Text::word(self.prefix(number)? + &word + star, number == Value::ZERO && !has_star))
    }

    fn as_switch_or_tiny(&mut self, form: Form) -> Result<Option<Text>> {
        let stops = self.algebra.node(form).map(|node| node.stops.clone());
        let is_balanced = match stops {
            Some([Some((Level::At(left), _)), Some((Level::At(right), _))]) => left == -&right,
            Some([Some((left, _)), Some((right, _))]) => (left, right) == (Level::On, Level::Off),
            _ => false,
        };
        if is_balanced && self.algebra.negate(form, Player::Left)? == form {
            let texts = self.options(form, Player::Left)?;
            let operand = match &texts[..] {
                [only] if only.is_compact => self.list(&texts),
                [_] => format!("({})", self.list(&texts)),
                _ => self.in_braces(&self.list(&texts)),
            };
            let body = self.pick("+-", r"{\pm}").to_owned() + &operand;
            return Ok(Some(Text { depth: depth(&texts), ..Text::word(body, false) }));
        }
        for favours in Player::BOTH {
            let algebra = &mut *self.algebra;
            let Some((&[base @ Form::Short(number)], &[reply])) = algebra.own_first(form, favours)
            else {
                continue;
            };
            let Some((&[answer], &[loss])) = algebra.own_first(reply, favours) else { continue };
            if answer != base || !algebra.arena.is_number(number) {
                continue;
            }
            let mut threat = algebra.add_forms(Form::Short(-number), loss, Player::Left)?;
            if favours == Player::Left {
                threat = algebra.negate(threat, Player::Left)?;
            }
            let nothing = (Level::At(grundy_values::Dyadic::ZERO), Ordering::Equal);
            if algebra.learn_stop(threat, Player::Right)? > nothing {
                let threat = [self.text(threat)?];
                let (side, inner) = (favours as usize, self.list(&threat));
                let plain = format!("{}({inner})", ["Tiny", "Miny"][side]);
                let latex = format!("{{{}}}_{{{inner}}}", ['+', '-'][side]);
                let body = self.prefix(number)? + self.pick(&plain, &latex);
                return Ok(Some(Text { depth: depth(&threat), ..Text::word(body, false) }));
            }
        }
        Ok(None)
    }

    /// Short options come first, in their usual order.
    fn options(&mut self, form: Form, player: Player) -> Result<Vec<Text>> {
        let (mut short, mut loopy) = (Vec::new(), Vec::new());
        for &option in &self.algebra.both_moves(form)?[player as usize] {
            match option {
                Form::Short(value) => short.push(value),
                _ => loopy.push(self.text(option)?),
            }
        }
        self.algebra.arena.sort(&mut short, self.algebra.budget)?;
        loopy.sort_unstable_by(|a, b| (a.body.len(), &a.body).cmp(&(b.body.len(), &b.body)));
        let short = short.into_iter().map(|value| self.text(Form::Short(value)));
        short.chain(loopy.into_iter().map(Ok)).collect()
    }

    fn by_options(&mut self, form: Form) -> Result<Text> {
        self.path.push((form, None));
        let sides = [self.options(form, Player::Left)?, self.options(form, Player::Right)?];
        let label = self.path.pop().and_then(|(_, label)| label);
        let depth = depth(&sides[0]).max(depth(&sides[1]));
        // Beside an empty side, a run of bars would be read as two runs.
        let is_bare = |only: &Text| !only.body.starts_with('|') && !only.body.ends_with('|');
        let [(left, left_bars), (right, right_bars)] = sides.map(|side| match &side[..] {
            [only] if is_bare(only) => (only.body.clone(), only.bars),
            _ => (self.list(&side), 0),
        });
        let bars = left_bars.max(right_bars) + 1;
        let run = "|".repeat(bars);
        let body = left + self.pick(&run, &format!(r"\mathrel{{{run}}}")) + &right;
        self.checked(if label.is_some() || bars == MAX_BARS {
            let is_compact = label.is_none();
            let body = label.unwrap_or_default() + &self.in_braces(&body);
            Text { body, bars: 0, is_compact, depth }
        } else {
            Text { body, bars, is_compact: true, depth }
        })
    }

    fn checked(&mut self, text: Text) -> Result<Text> {
        if self.definitions.is_none() {
            self.is_too_long |= text.body.len() > MAX_LENGTH || text.depth > MAX_DEPTH;
        } else if text.body.len() > MAX_CYCLES_LENGTH || text.depth > 2 * MAX_DEPTH {
            return Err(Error::unsettled("the value has too many cycles to be written out")
                .with_help("it can still be added and compared"));
        }
        Ok(text)
    }
}

/// The depth of a text with these parts.
fn depth(parts: &[Text]) -> usize {
    parts.iter().map(|part| part.depth + 1).max().unwrap_or(0)
}
