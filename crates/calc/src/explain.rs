//! The working of `eval --explain`, in words. Each method does nothing unless
//! the working was asked for.

use std::cmp::Ordering;
use std::collections::HashSet;

use grundy_core::{Player, Result};
use grundy_loopy::{Algebra, Loopy};
use grundy_values::{Simplification, Value};

use crate::{Calculator, Item, Node, item};

/// A sum's options are spelled out only up to this many a side.
const MAX_OPTIONS: usize = 64;

#[derive(Default)]
pub(crate) struct Explanation {
    pub(crate) lines: Vec<String>,
    /// Options that have been simplified once, and need not be again.
    seen: HashSet<[Vec<Value>; 2]>,
}

impl Calculator<'_> {
    fn say(&mut self, line: String) {
        self.explanation.get_or_insert_default().lines.push(line);
    }

    fn list(&mut self, values: &[Value]) -> Result<String> {
        Ok(item::texts(values, self.arena, self.budget)?.join(", "))
    }

    fn one(&mut self, value: Value) -> Result<String> {
        self.list(&[value])
    }

    fn braces(&mut self, [left, right]: &[Vec<Value>; 2]) -> Result<String> {
        Ok(format!("{{{} | {}}}", self.list(left)?, self.list(right)?))
    }

    fn written(&self, node: &Node) -> String {
        self.source[node.span.start..node.span.end].split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Says that `node` is `item`, and gives it back.
    pub(crate) fn explained(&mut self, node: &Node, item: Item) -> Result<Item> {
        if self.explanation.is_some() {
            let (written, text) = (self.written(node), item.text(self.arena, self.budget)?);
            if written != text {
                self.say(format!("{written} = {text}"));
            }
        }
        Ok(item)
    }

    pub(crate) fn explain_options(&mut self, node: &Node, sides: &[Vec<Value>; 2]) -> Result<()> {
        if !self
            .explanation
            .as_mut()
            .is_some_and(|explanation| explanation.seen.insert(sides.clone()))
        {
            return Ok(());
        }
        let (written, braces) = (self.written(node), self.braces(sides)?);
        let is_news = !written.replace(' ', "").contains(&braces.replace(' ', ""));
        let is_game = !matches!(node.kind, crate::Kind::Braces { .. });
        self.say(if is_news && is_game { format!("{written} = {braces}") } else { braces });
        self.explain_steps(sides)
    }

    /// Each step of a sum with cycles: the values of its options, and its sides.
    pub(crate) fn explain_loopy_sum(&mut self, terms: &[Loopy]) -> Result<()> {
        if self.explanation.is_none() {
            return Ok(());
        }
        let short: Vec<_> = terms.iter().filter_map(|term| term.as_short()).collect();
        self.explain_sum(&short)?;
        let mut sum = Loopy::from(self.arena.sum(&short, self.budget)?);
        for &term in terms.iter().filter(|term| term.as_short().is_none()) {
            let before = sum;
            sum = self.algebra(|algebra| algebra.add(before, term))?;
            if before == Value::ZERO.into() {
                continue;
            }
            let [a, b] = [before, term].map(|it| self.loopy_list(&[it]));
            self.say(format!("{} + {}", a?, b?));
            if let Some([left, right]) = self.algebra(|it| options_of_sum(it, before, term))? {
                let (left, right) = (self.loopy_list(&left)?, self.loopy_list(&right)?);
                self.say(format!("  A move is made in one part, so this is {{{left} | {right}}}."));
            }
            let sides = self.algebra(|it| Ok(Player::BOTH.map(|side| it.side(sum, side).ok())))?;
            let total = self.algebra(|algebra| algebra.text(sum))?;
            let line = match sides {
                _ if !sum.has_two_sides() => {
                    format!("Whoever wins endless play, it equals {total}.")
                }
                [Some(onside), Some(offside)] => format!(
                    "It equals {} if Left wins endless play, and {} if Right does: it is {total}.",
                    self.loopy_list(&[onside])?,
                    self.loopy_list(&[offside])?
                ),
                _ => {
                    format!("Each side is that side of the sum of the parts' sides: it is {total}.")
                }
            };
            self.say(format!("  {line}"));
        }
        Ok(())
    }

    fn loopy_list(&mut self, values: &[Loopy]) -> Result<String> {
        let texts =
            values.iter().map(|&it| self.algebra(|algebra| algebra.text(it)).map(item::enclose));
        Ok(texts.collect::<Result<Vec<_>>>()?.join(", "))
    }

    fn explain_steps(&mut self, [left, right]: &[Vec<Value>; 2]) -> Result<()> {
        let working = self.arena.working(left, right, self.budget)?;
        let value = self.one(working.value)?;
        for step in &working.steps {
            let reason = self.reason(step, &value)?;
            self.say(format!("  {reason}"));
        }
        if !self.arena.is_number(working.value) {
            let form = self.braces(&working.remaining)?;
            let is_news = form.replace(' ', "") != value;
            let name = if is_news { format!(", written {value}") } else { String::new() };
            let more = if working.steps.is_empty() { "" } else { " more" };
            self.say(format!(
                "  Nothing{more} is dominated or reversible: the canonical form is {form}{name}."
            ));
        }
        Ok(())
    }

    fn reason(&mut self, step: &Simplification, value: &str) -> Result<String> {
        let at_most = |player| if player == Player::Left { "<=" } else { ">=" };
        Ok(match *step {
            Simplification::Dominated { player, option, better } if option == better => {
                format!("{player} has {} twice; once is enough.", self.one(option)?)
            }
            Simplification::Dominated { player, option, better } => {
                let (option, better, sign) =
                    (self.one(option)?, self.one(better)?, at_most(player));
                format!("{player}'s {option} is dominated, as {option} {sign} {better}: drop it.")
            }
            Simplification::Reversible { player, option, reply, ref replacements } => {
                let (option, reply, sign) = (self.one(option)?, self.one(reply)?, at_most(player));
                let then = match self.list(replacements)? {
                    list if list.is_empty() => {
                        format!("{player} has no move in {reply}, so drop it")
                    }
                    list => format!("replace it by {player}'s options in {reply}, namely {list}"),
                };
                let opponent = player.opponent();
                format!(
                    "{player}'s {option} is reversible, as {opponent} can answer with {reply} \
                     and {reply} {sign} the whole game: {then}."
                )
            }
            Simplification::Simplicity { ref left, ref right } => {
                let mut conditions = Vec::new();
                for (options, relation) in [(left, "greater than"), (right, "less than")] {
                    let is_plain = options.iter().all(|&option| self.arena.is_number(option));
                    let confused = if is_plain { "" } else { " or confused with" };
                    if !options.is_empty() {
                        conditions.push(format!("{relation}{confused} {}", self.list(options)?));
                    }
                }
                let conditions = if conditions.is_empty() {
                    "of all".to_owned()
                } else {
                    conditions.join(" and ")
                };
                format!("By the simplicity rule it is {value}, the simplest number {conditions}.")
            }
        })
    }

    pub(crate) fn explain_sum(&mut self, terms: &[Value]) -> Result<()> {
        let Some((&(mut total), rest)) = terms.split_first().filter(|_| self.explanation.is_some())
        else {
            return Ok(());
        };
        for &term in rest {
            let sum = self.arena.add(total, term, self.budget)?;
            let heading = format!("{} + {}", self.one(total)?, self.one(term)?);
            let result = self.one(sum)?;
            let numbers = [total, term].map(|part| self.arena.is_number(part));
            if [total, term].iter().all(|&part| self.arena.as_number_up_star(part).is_some()) {
                self.say(format!("{heading} = {result}"));
                self.say("  Numbers add, ups add, and nimbers add by xor.".to_owned());
            } else if numbers.contains(&true) {
                self.say(format!("{heading} = {result}"));
                self.say(
                    "  Nobody needs to move in a number, so it is added to each option.".to_owned(),
                );
            } else if let Some(sides) = self.options_of_sum(total, term)? {
                let braces = self.braces(&sides)?;
                self.say(format!("{heading} = {braces}, by a move in either part"));
                self.explain_steps(&sides)?;
            } else {
                self.say(format!("{heading} = {result}"));
            }
            total = sum;
        }
        Ok(())
    }

    fn options_of_sum(&mut self, a: Value, b: Value) -> Result<Option<[Vec<Value>; 2]>> {
        let mut sides = [Vec::new(), Vec::new()];
        for (player, side) in Player::BOTH.into_iter().zip(&mut sides) {
            for (moved, other) in [(a, b), (b, a)] {
                let options = self.arena.options(moved, player).ok();
                let Some(mut options) = options.filter(|options| options.len() <= MAX_OPTIONS)
                else {
                    return Ok(None);
                };
                self.arena.sort(&mut options, self.budget)?;
                for option in options {
                    side.push(self.arena.add(option, other, self.budget)?);
                }
            }
        }
        Ok(Some(sides))
    }

    pub(crate) fn explain_order(
        &mut self,
        a: Value,
        b: Value,
        order: Option<Ordering>,
    ) -> Result<()> {
        if self.explanation.is_none() {
            return Ok(());
        }
        let (sign, winner) = match order {
            Some(Ordering::Greater) => (">", "Left wins, whoever starts"),
            Some(Ordering::Less) => ("<", "Right wins, whoever starts"),
            Some(Ordering::Equal) => ("==", "whoever starts loses"),
            None => ("<>", "whoever starts wins"),
        };
        let (a, minus_b, b) = (self.one(a)?, self.one(-b)?, self.one(b)?);
        self.say(format!("{a} {sign} {b}"));
        self.say(format!("  In their difference, {a} + {minus_b}, {winner}."));
        Ok(())
    }
}

/// The values of the options in `a + b`, if both are stoppers and have few.
fn options_of_sum(algebra: &mut Algebra, a: Loopy, b: Loopy) -> Result<Option<[Vec<Loopy>; 2]>> {
    if !(algebra.is_stopper(a) && algebra.is_stopper(b)) {
        return Ok(None);
    }
    let mut sides = [Vec::new(), Vec::new()];
    for (side, player) in sides.iter_mut().zip(Player::BOTH) {
        for (moved, other) in [(a, b), (b, a)] {
            let options = algebra.options(moved, player)?;
            if side.len() + options.len() > MAX_OPTIONS {
                return Ok(None);
            }
            for option in options {
                let sum = algebra.add(option, other)?;
                side.extend((!side.contains(&sum)).then_some(sum));
            }
        }
    }
    Ok(Some(sides))
}
