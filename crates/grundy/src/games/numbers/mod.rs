//! Games whose rule files are about a few numbers.

mod chart;
mod knowledge;
mod misere;
mod part;
mod piles_chart;
mod twins;
mod worth;

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use grundy_calc::GameCall;
use grundy_core::{Error, Result, Span};
use grundy_rules::{CompiledGame, Rules};
use num_bigint::BigInt;

use crate::analysis::Tables;
use crate::charting::Charted;
use crate::family::{Family, Listing, Twist, Written};
use crate::part::Part;
use crate::subject::Subject;
use part::RulePart;

pub(crate) enum RuleFile {
    Read(Box<Rules>),
    /// Its rules come from its `code=`.
    Octal,
}

impl RuleFile {
    /// With the parameters that `call` sets.
    fn bound(&self, call: &GameCall) -> Result<Rules> {
        let named = call.arguments.iter().filter_map(|each| Some((each.name.as_ref()?, each)));
        let mut named: Vec<_> = named.collect();
        let mut rules = match self {
            Self::Read(rules) => (**rules).clone(),
            Self::Octal => {
                let at = named.iter().position(|((name, _), _)| name.eq_ignore_ascii_case("code"));
                let (.., code) = at.map(|at| named.remove(at)).ok_or_else(|| {
                    Error::bad_input("octal needs a value for `code`")
                        .at(call.name_span)
                        .with_help("add it by name, as in `code=\"0.77\"`")
                })?;
                grundy_rules::octal(&code.text).map_err(|error| error.at(code.span))?
            }
        };
        for ((name, span), argument) in named {
            let bound = rules.bind(&[(name, argument.value()?)]);
            rules = bound.map_err(|error| error.at(span.to(argument.span)))?;
        }
        let defaults = grundy_rulebook::parameters::defaults(&rules.parameters);
        if defaults.is_empty() { Ok(rules) } else { rules.bind(&defaults) }
    }
}

impl Family for RuleFile {
    fn listing(&self) -> Listing {
        let Self::Read(rules) = self else {
            let rules = "Octal game: a move takes chips from one pile, and may split the rest, \
                as the code `code` allows. Its k-th digit after the point says what taking k chips \
                may leave: add 1 for nothing, 2 for one pile, 4 for two piles, and 8 for three.";
            let example = "octal(20, code=\"0.77\")";
            let listing = Listing::built_in("octal", "n, code=", rules, example, true);
            return Listing { has_code: true, ..listing };
        };
        Listing::of_rules(rules)
    }

    fn position(
        &self,
        call: &GameCall,
        _: Span,
        twist: Twist,
        tables: &mut Tables,
    ) -> Result<Written> {
        let rules = self.bound(call)?;
        let misere = rules.misere;
        let spelling = super::spelling(&call.name, &rules.name);
        let rules = Rules { misere: misere || twist.misere, ..rules };
        let is_twisted = twist.is_made_impartial && !rules.is_impartial();
        let of = prepare(if is_twisted { rules.impartial() } else { rules }, spelling, tables)?;
        let given: Vec<_> = call.arguments.iter().filter(|each| each.name.is_none()).collect();
        let is_piles = of.game.rules().dimension() == 1 && !given.is_empty();
        let positions: Vec<_> = if is_piles { given.chunks(1).collect() } else { vec![&given[..]] };
        let is_negated = twist.is_negated && !of.game.rules().is_impartial();
        let part = |arguments: &[&grundy_calc::Argument]| {
            let numbers = arguments.iter().map(|argument| argument.number());
            let numbers = numbers.collect::<Result<Vec<_>>>()?;
            let span = arguments.iter().map(|argument| argument.span).reduce(Span::to);
            of.game.check(&numbers).map_err(|error| error.at(span.unwrap_or(call.name_span)))?;
            Ok(Part::new(RulePart { of: of.clone(), numbers, is_negated }))
        };
        let parts = positions.into_iter().map(part).collect::<Result<_>>()?;
        Ok(Written { parts, misere, ..Written::default() })
    }

    fn rules(&self, call: &GameCall) -> Result<Option<Rules>> {
        self.bound(call).map(Some)
    }

    fn charted(&self, subject: &Subject, tables: &mut Tables) -> Result<Option<Box<dyn Charted>>> {
        let Some(rules) = subject.rules.clone() else { return Ok(None) };
        Ok(Some(Box::new(prepare(rules, grundy_calc::join_words(&[&subject.name]), tables)?)))
    }
}

/// A rule file with its parameters set.
struct RuleGame {
    game: CompiledGame,
    /// The name or the path by which positions are written.
    spelling: String,
    /// All that tells it from another, and a hash of that.
    key: String,
    hash: u64,
}

impl PartialEq for RuleGame {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.key == other.key
    }
}

impl Eq for RuleGame {}

impl Hash for RuleGame {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

/// Legal piles of a game of one number.
pub(super) fn piles(rules: Rules, sizes: Vec<BigInt>, tables: &mut Tables) -> Result<Vec<Part>> {
    let spelling = rules.name.clone();
    let of = prepare(rules, spelling, tables)?;
    let pile =
        |size| Part::new(RulePart { of: of.clone(), numbers: vec![size], is_negated: false });
    Ok(sizes.into_iter().map(pile).collect())
}

/// `rules`, ready to play. What was learned of the same game before is kept.
fn prepare(rules: Rules, spelling: String, tables: &mut Tables) -> Result<Arc<RuleGame>> {
    let prepared = tables.of::<HashMap<String, Arc<RuleGame>>>();
    let Rules { misere, is_made_impartial, text, .. } = &rules;
    let key = format!("{spelling}\n{}\n{misere} {is_made_impartial}\n{text}", rules.title());
    if let Some(game) = prepared.get(&key) {
        return Ok(game.clone());
    }
    let hash = rustc_hash::FxBuildHasher.hash_one(&key);
    let game = Arc::new(RuleGame { game: CompiledGame::new(rules)?, spelling, key, hash });
    prepared.insert(game.key.clone(), game.clone());
    Ok(game)
}
