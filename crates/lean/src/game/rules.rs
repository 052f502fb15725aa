//! A rule file's positions and moves, as terms and as the definitions that open the file.
//!
//! The variables are the parameters, then the position's numbers, then a line's `for` names.

use grundy_core::{Player, Result};
use grundy_expr::{Expr, Range};
use grundy_rules::{MoveRule, Rules};

use crate::print::{self, argument, conjunct};
use crate::term::Term;
use crate::translate::{grouped, translate};

/// An `if` with a long condition needs a large instance of `Decidable`.
const OPTIONS: &str = "\
set_option inductive.autoPromoteIndices false
set_option linter.unusedVariables false
set_option synthInstance.maxSize 1000000 set_option synthInstance.maxHeartbeats 0

";
const MOST_MEMBERS: i128 = 1000;

pub struct Line {
    /// The name of its constructor, such as `Move.line1`.
    pub name: String,
    pub source: MoveRule,
    /// Of all its variables, as the user wrote them.
    names: Vec<String>,
    /// Its ranges, and then its other conditions but that the parts are legal.
    conditions: Vec<Term>,
    pub parts: Vec<Vec<Term>>,
}

/// The moves of one player, or of both.
pub struct Side {
    pub name: &'static str,
    pub lines: Vec<Line>,
}

pub struct TranslatedRules {
    pub rules: Rules,
    /// Of the parameters and the position.
    pub names: Vec<String>,
    pub parameters: usize,
    legal: Term,
    pub sides: Vec<Side>,
}

impl TranslatedRules {
    pub fn new(rules: &Rules) -> Result<Self> {
        let parameters = rules.parameters.iter().map(|parameter| parameter.name.clone());
        let names: Vec<String> = parameters.chain(rules.position.clone()).collect();
        let demands =
            rules.domain.iter().flat_map(Expr::conjuncts).map(|demand| translate(demand, &names));
        let naturals = (0..names.len()).map(|level| Ok(Term::var(level).is_natural()));
        let legal = Term::all(naturals.chain(demands).collect::<Result<Vec<_>>>()?);
        let sides: &[_] = match rules.is_impartial() {
            true => &[("Move", Player::Left)],
            false => &[("LeftMove", Player::Left), ("RightMove", Player::Right)],
        };
        let side = |&(name, player): &(&'static str, Player)| {
            let own = rules.moves.iter().zip(1..).filter(|(line, _)| line.is_for(player));
            Ok(Side {
                name,
                lines: own
                    .map(|(line, number)| {
                        Line::new(format!("{name}.line{number}"), line, rules, &names)
                    })
                    .collect::<Result<_>>()?,
            })
        };
        let sides = sides.iter().map(side).collect::<Result<_>>()?;
        Ok(Self { rules: rules.clone(), parameters: rules.parameters.len(), names, legal, sides })
    }

    /// The position's own variables.
    pub fn here(&self) -> Vec<Term> {
        (self.parameters..self.names.len()).map(Term::var).collect()
    }

    /// `term`, which is about the position, said of `other`.
    pub fn at(&self, term: &Term, other: &[Term]) -> Term {
        term.put(self.parameters, other)
    }

    pub fn legal(&self, position: &[Term]) -> Term {
        self.at(&self.legal, position)
    }

    /// That a line's choices make a move from a legal position.
    pub fn allowed(&self, line: &Line) -> Term {
        Term::all(
            line.conditions.iter().cloned().chain(line.parts.iter().map(|part| self.legal(part))),
        )
    }

    pub fn shown_names(&self) -> Vec<String> {
        self.names.iter().map(|name| print::name(name)).collect()
    }

    /// ` (limit : Int)`, or nothing.
    pub fn binders(&self, names: &[String]) -> String {
        if self.parameters == 0 {
            String::new()
        } else {
            format!(" ({} : Int)", names[..self.parameters].join(" "))
        }
    }

    /// `(Move limit)`, or `Move`.
    pub fn applied(&self, definition: &str, names: &[String]) -> String {
        if self.parameters == 0 {
            definition.to_owned()
        } else {
            format!("({definition} {})", names[..self.parameters].join(" "))
        }
    }

    /// How a statement about any number of piles starts. They are called `piles''`.
    pub fn for_all_piles(&self, names: &[String]) -> String {
        format!(
            "∀{} (piles'' : List ({})), (∀ x' ∈ piles'', {} x') →\n   ",
            self.binders(names),
            self.position_type(),
            self.applied("Legal", names)
        )
    }

    pub fn position_type(&self) -> String {
        vec!["Int"; self.rules.dimension()].join(" × ")
    }

    /// The type of what a move leaves.
    pub fn target_type(&self) -> String {
        if self.rules.splits() {
            format!("List ({})", self.position_type())
        } else {
            self.position_type()
        }
    }

    pub fn target(&self, parts: &[Vec<Term>], names: &[String]) -> String {
        if self.rules.splits() {
            print::list(parts.iter().map(|part| tuple(part, names)))
        } else {
            tuple(&parts[0], names)
        }
    }

    /// A function of the position.
    pub fn define(&self, name: &str, kind: &str, term: &Term) -> String {
        let names = self.shown_names();
        format!(
            "{}def {name}{} : {} → {kind}\n  | {} => {}\n\n",
            if kind == "Prop" { "" } else { "noncomputable " },
            self.binders(&names),
            self.position_type(),
            tuple(&self.here(), &names),
            print::text(term, &names)
        )
    }

    pub fn definitions(&self) -> String {
        let rules = &self.rules;
        let mut text = format!("{}\n", print::comment(&format!("game {}", rules.title())));
        text.extend(legend(rules).iter().map(|line| print::comment(line) + "\n"));
        text += if rules.misere { "-- misere\n" } else { "" };
        text += OPTIONS;
        text +=
            &format!("{}\n", print::comment(&format!("position ({})", rules.position.join(", "))));
        text.extend(
            rules.domain.iter().map(|domain| print::comment(&format!("where {domain}")) + "\n"),
        );
        text += &self.define("Legal", "Prop", &self.legal);
        for Side { name, lines } in &self.sides {
            text.extend(
                rules
                    .ends_when
                    .iter()
                    .map(|ends| print::comment(&format!("ends when {ends}")) + "\n"),
            );
            text += &format!(
                "inductive {name}{} : {} → {} → Prop\n",
                self.binders(&self.shown_names()),
                self.position_type(),
                self.target_type()
            );
            text.extend(lines.iter().map(|line| self.constructor(name, line)));
            text += "\n";
        }
        text
    }

    fn constructor(&self, side: &str, line: &Line) -> String {
        let names: Vec<String> = line.names.iter().map(|name| print::name(name)).collect();
        let bare =
            |definition: &str| self.applied(definition, &names).trim_matches(['(', ')']).to_owned();
        let legal = |position: &[Term]| format!("{} {}", bare("Legal"), tuple(position, &names));
        let conditions = line.conditions.iter().map(|condition| conjunct(condition, &names));
        let conditions: Vec<String> =
            conditions.chain(line.parts.iter().map(|part| legal(part))).collect();
        format!(
            "  {}\n  | {} ({} : Int) : {} →\n      {} →\n      {} {} {}\n",
            print::comment(&line.source.text),
            &line.name[side.len() + 1..],
            names[self.parameters..].join(" "),
            legal(&self.here()),
            conditions.join(" ∧ "),
            bare(side),
            tuple(&self.here(), &names),
            self.target(&line.parts, &names)
        )
    }
}

impl Line {
    fn new(name: String, source: &MoveRule, rules: &Rules, outer: &[String]) -> Result<Self> {
        let names: Vec<String> = outer
            .iter()
            .cloned()
            .chain(source.loops.iter().map(|each| each.name.clone()))
            .collect();
        let ranges =
            source.loops.iter().map(|each| Expr::name(&each.name).within(each.range.clone()));
        let conditions = ranges
            .chain(rules.ends_when.iter().map(|ends| !ends.clone()))
            .chain(source.guard.clone());
        let each = |exprs: &[Expr]| {
            exprs.iter().map(|expr| translate(expr, &names)).collect::<Result<Vec<_>>>()
        };
        let (conditions, parts) = (
            each(&conditions.collect::<Vec<_>>())?,
            source.parts.iter().map(|part| each(part)).collect::<Result<_>>()?,
        );
        Ok(Self { name, source: source.clone(), names, conditions, parts })
    }

    pub fn choices(&self) -> usize {
        self.source.loops.len()
    }

    /// Those of the next range, given the numbers before it. `None` if they are many.
    pub fn members(&self, numbers: &[i128]) -> Option<Vec<i128>> {
        let value = |expr: &Expr| translate(expr, &self.names).ok()?.at(numbers);
        match &self.source.loops[numbers.len() + self.choices() - self.names.len()].range {
            Range::Interval(low, high) => {
                let (low, high) = (value(low)?, value(high)?);
                (high.checked_sub(low)? < MOST_MEMBERS).then(|| (low..=high).collect())
            }
            Range::Set(members) => members.iter().map(value).collect(),
            _ => None,
        }
    }

    /// The library's `Listing` of one of its ranges.
    pub fn listing(&self, index: usize, names: &[String]) -> Result<String> {
        let shown = |expr: &Expr| {
            Ok::<_, grundy_core::Error>(argument(&translate(expr, &self.names)?, names))
        };
        Ok(match &self.source.loops[index].range {
            Range::Interval(low, high) => format!("(.between {} {})", shown(low)?, shown(high)?),
            Range::Set(members) => {
                let each = members.iter().map(|member| Ok(format!("(.just {})", shown(member)?)));
                grouped(each.collect::<Result<_>>()?, &|a, b| format!("(.or {a} {b})"))
                    .unwrap_or(".empty".to_owned())
            }
            range => return Err(crate::unexportable(format!("it uses `{range}`"))),
        })
    }
}

pub fn tuple(position: &[Term], names: &[String]) -> String {
    match position {
        [only] => argument(only, names),
        _ => format!(
            "({})",
            position.iter().map(|term| print::text(term, names)).collect::<Vec<_>>().join(", ")
        ),
    }
}

/// What the numbers of unrolled rules stand for.
fn legend(rules: &Rules) -> Vec<String> {
    let Some(unrolling) = &rules.unrolling else { return Vec::new() };
    let layout = &unrolling.layout;
    let mut lines = vec!["Its lists and goals are written out in numbers.".to_owned()];
    for (list, place) in unrolling.lists_at_start.iter().zip(layout.lists()) {
        lines.push(match place.counter {
            Some(counter) => {
                format!("{list}, of which the first `{}` are members.", layout.names[counter])
            }
            None if layout.is_without_0 => {
                format!("{list}, where 0 is a member that has vanished.")
            }
            None => format!("{list}."),
        });
    }
    lines.extend(unrolling.live.iter().map(|live| {
        format!("`{live}` is 1 in play, and 0 after one last move that stands for an ending.")
    }));
    if rules.misere != unrolling.misere {
        let (asked, fares) = if rules.misere { ("normal", "wins") } else { ("misère", "loses") };
        lines.push(format!("Play is {asked}, but by the endings whoever has no move {fares}."));
    }
    lines
}
