//! The working of `eval --explain`, in words. Each method does nothing unless
//! the working was asked for.

use std::cmp::Ordering;
use std::collections::HashSet;

use grundy_core::{Player, Result};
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
