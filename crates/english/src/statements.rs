//! From what the sentences say to the fewest claims that say it.

use grundy_core::{Error, Result};
use grundy_expr::Expr;
use grundy_expr::term::Type;

use crate::Vocabulary;
use crate::formula::{finished, tidied};
use crate::say::clause;
use crate::types::{Types, beaten};

/// Where `condition` holds, the type is one of `types`; and elsewhere not, if it `is_exact`.
pub(crate) struct Statement {
    pub types: Types,
    pub condition: Expr,
    pub is_exact: bool,
}

impl Statement {
    pub fn words(&self, game: &Vocabulary) -> String {
        let (types, condition) = (self.types.words(), clause(&self.condition, game));
        match (&self.condition, self.is_exact) {
            (always, _) if *always == true.into() => self.types.always(),
            (never, true) if *never == false.into() => self.types.denied().always(),
            (_, true) => format!("{types} exactly when {condition}"),
            (_, false) => format!("{types} whenever {condition}"),
        }
    }
}

fn nothing_before() -> Error {
    Error::bad_input("it is not clear which positions “otherwise” leaves")
        .with_help("say which positions you mean, with “if”")
}

pub(crate) fn statements(meaning: &str, game: &Vocabulary) -> Result<Vec<Statement>> {
    let read = |text: &str| finished(text, Type::CONDITION, game);
    // The positions that have been spoken of, unless that is unclear, and their last types.
    let (mut covered, mut last) = (Some(Vec::<Expr>::new()), "");
    let (mut all, mut within) = (Vec::new(), Expr::from(true));
    for record in meaning.split('¶') {
        let rest = |covered: &Option<Vec<Expr>>| {
            let covered = covered.clone().ok_or_else(nothing_before)?;
            Ok::<_, Error>(tidied(!tidied(Expr::any(covered))))
        };
        let mut add = |types: Types, condition: Expr, is_exact| {
            all.push(Statement {
                types: types.plainly(game),
                condition: tidied(condition),
                is_exact,
            });
        };
        match record.split('§').collect::<Vec<_>>()[..] {
            ["else", _] => within = rest(&covered)?,
            ["unclear"] => covered = None,
            ["otherwise", types] => {
                let other = if types == "rest" { beaten(last) } else { Some(types.to_owned()) };
                // Nobody says "otherwise" of the same winner, so a word has been misread.
                let other = other.filter(|other| other != last);
                add(Types::new(&other.ok_or_else(nothing_before)?), rest(&covered)?, false);
                covered = None;
            }
            [force, named, positions, condition] => {
                // The letters of the positions are known in the condition.
                let among = std::mem::replace(&mut within, true.into());
                let is_whole = among == true.into() && read(positions)? == true.into();
                let holds = among.clone().and(read(&format!("({positions} and {condition})"))?);
                let fails = among.and(read(&format!("({positions} and not {condition})"))?);
                let types = Types::new(named);
                if force != "only" {
                    add(types.clone(), holds.clone(), force == "iff" && is_whole);
                }
                if force == "only" || force == "iff" && !is_whole {
                    add(types.denied(), fails, false);
                }
                covered = covered.filter(|_| force == "if" || force == "iff" && is_whole);
                covered.iter_mut().for_each(|covered| covered.push(tidied(holds.clone())));
                last = named;
            }
            _ => unreachable!("the grammar has no statement {record}"),
        }
    }
    Ok(merged(all, game))
}

fn merged(all: Vec<Statement>, game: &Vocabulary) -> Vec<Statement> {
    let mut kept: Vec<Statement> = Vec::new();
    for new in all {
        let is_alike =
            |old: &&mut Statement| !old.is_exact && !new.is_exact && old.types == new.types;
        match kept.iter_mut().find(is_alike) {
            Some(old) => old.condition = tidied(old.condition.clone().or(new.condition)),
            None => kept.push(new),
        }
    }
    let mut at = 0;
    while at < kept.len() {
        let (own, opposite) = (&kept[at], tidied(!kept[at].condition.clone()));
        let is_converse = |other: &Statement| {
            other.types.within(game) == own.types.denied().within(game)
                && (other.condition == opposite
                    || tidied(!other.condition.clone()) == own.condition)
        };
        if let Some(converse) = (at + 1..kept.len()).find(|&later| is_converse(&kept[later])) {
            kept.remove(converse);
            kept[at].is_exact = true;
        }
        at += 1;
    }
    kept
}
