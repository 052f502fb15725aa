//! `main_theorem`, for a finite game of a few numbers.

use grundy_core::{Outcome, Player, Result};
use grundy_expr::Claim;
use grundy_kernel::{Certificate, Piles, Solution, Theorem};

use super::joined;
use super::obligations::Conclusion;
use super::rules::{TranslatedRules, tuple};
use super::solution::{Proof, Proved, nim_sum};
use crate::print::{self, list, numbered, text};
use crate::term::{Node, Op, Term};
use crate::translate::translate;

/// How the main theorem follows from what has been proved.
pub struct Main {
    /// Of the parameters and the numbers that claims speak of.
    names: Vec<String>,
    /// Those numbers, as positions of the rules.
    parts: Vec<Vec<Term>>,
    /// Whether the game's positions are lists of those.
    is_list: bool,
    basis: Basis,
    pub transfer: Option<Transfer>,
}

/// The claims are stated of another game, which plays alike.
pub struct Transfer {
    /// That game, and its position.
    pub subject: String,
    /// A proof of the library's `Alike`, from `h0`.
    pub alike: String,
}

enum Basis {
    Proved(Proved),
    CutCake {
        wide: Player,
        wins: [Term; 2],
    },
    MisereNim,
    /// The P-positions of one pile, by the lemma `Tested`.
    Lone(Term),
}

impl Main {
    pub fn new(stated: &Theorem, source: &Theorem, proof: &mut Proof) -> Result<Self> {
        let game = proof.obligations.game;
        let position = match stated.summed_piles() {
            Piles::Count(count) => game.rules.pile_names(count)?,
            _ => game.rules.position.clone(),
        };
        let names = [&game.names[..game.parameters], &position].concat();
        let numbers: Vec<Term> = (game.parameters..names.len()).map(Term::var).collect();
        let basis = match (source.argument(), source.solution()) {
            (&Certificate::CutCake { left_cuts }, _) => Basis::CutCake {
                wide: if left_cuts == 1 { Player::Left } else { Player::Right },
                wins: proof.cut_cake(left_cuts)?,
            },
            (Certificate::Halving { .. }, Solution::Losing(losing)) => {
                Basis::Lone(proof.by_twins(losing, &source.measure())?)
            }
            (Certificate::Quotient(piles), _) => Basis::Lone(proof.by_quotient(piles)?),
            (_, Solution::MisereNim) => proof.misere_nim().map(|()| Basis::MisereNim)?,
            _ => Basis::Proved(proof.solution(source)?),
        };
        let is_list = stated.summed_piles() != Piles::One
            || game.rules.splits()
            || matches!(basis, Basis::MisereNim);
        Ok(Self {
            names,
            parts: numbers.chunks(game.rules.dimension()).map(<[_]>::to_vec).collect(),
            is_list,
            basis,
            transfer: None,
        })
    }

    fn game(&self, proof: &Proof, names: &[String]) -> String {
        match self.is_list {
            true if proof.obligations.game.rules.misere => proof.misere_piles(names),
            true => format!("(piles {})", proof.pile_moves(names)),
            false => proof.plain_game(names),
        }
    }

    fn position(&self, names: &[String]) -> String {
        if self.is_list {
            list(self.parts.iter().map(|part| tuple(part, names)))
        } else {
            tuple(&self.parts[0], names)
        }
    }

    /// The lemma that gives the values of the game's positions.
    pub fn solves(&self, proof: &Proof) -> String {
        let (solved, is_whole) =
            (proof.applied("Solved"), !self.is_list || proof.obligations.game.rules.splits());
        if is_whole { solved } else { format!("({solved}.piles {})", proof.applied("Ends")) }
    }

    /// A proof of `Types` at `position`, from one that it is legal.
    fn types(&self, proof: &Proof, position: &str, legal: &str) -> String {
        match &self.basis {
            Basis::Proved(Proved::Types(_)) => {
                format!("({} {position} {legal})", proof.applied("Tested"))
            }
            Basis::Proved(Proved::Values(_)) => {
                format!("({}.types rfl {position} {legal})", self.solves(proof))
            }
            Basis::Lone(_) => format!("({} _ ({legal} _ (.head _)))", proof.applied("Tested")),
            Basis::CutCake { .. } => {
                format!("(CutCake.one_cake Cuts _ (Whole _ ({legal} _ (.head _))))")
            }
            Basis::MisereNim => {
                format!("(bouton_misere Nim {position} fun x h => Natural x ({legal} x h))")
            }
        }
    }

    /// Where Left and Right win moving first, as [`Self::types`] has it; and the Grundy value.
    pub fn solution(&self, game: &TranslatedRules) -> ([Term; 2], Option<Term>) {
        match &self.basis {
            Basis::Proved(Proved::Types(wins)) | Basis::CutCake { wins, .. } => {
                (wins.clone(), None)
            }
            Basis::Proved(Proved::Values(value)) => {
                let value = nim_sum(self.parts.iter().map(|part| game.at(value, part)));
                ([(); 2].map(|()| value.differs(&Term::num(0))), Some(value))
            }
            Basis::Lone(losing) => ([losing.no(), losing.no()], None),
            Basis::MisereNim => {
                let (piles, one) = (self.parts.concat(), Term::num(1));
                let most = piles
                    .iter()
                    .cloned()
                    .reduce(|a, b| Node::App(Op::Greatest, a, b).into())
                    .unwrap_or(one.clone());
                let lost = Term::from(Node::Choice(most.at_most(&one), one, Term::num(0)));
                ([(); 2].map(|()| nim_sum(piles.clone()).differs(&lost)), None)
            }
        }
    }

    /// Each claim: a type, or `None` for the value, with its term.
    pub fn claims(
        &self,
        claims: &[Claim],
        game: &TranslatedRules,
    ) -> Result<Vec<(Option<Outcome>, Term)>> {
        let claim = |claim: &Claim| {
            Ok((
                if let Claim::Type(outcome, _) = claim { Some(*outcome) } else { None },
                translate(claim.expr(), &self.names)?,
            ))
        };
        let (wins, value) = self.solution(game);
        Ok(match value {
            _ if !claims.is_empty() => claims.iter().map(claim).collect::<Result<_>>()?,
            Some(value) => {
                vec![(Some(Outcome::Previous), value.equals(&Term::num(0))), (None, value)]
            }
            None if game.sides.len() == 1 => vec![(Some(Outcome::Previous), wins[0].no())],
            None => [Outcome::Previous, Outcome::Left, Outcome::Right, Outcome::Next]
                .map(|outcome| (Some(outcome), has_type(&wins, outcome)))
                .into(),
        })
    }

    /// The statement of the main theorem, and its proof.
    pub fn text(
        &self,
        stated: &Theorem,
        claims: &[Claim],
        proof: &mut Proof,
    ) -> Result<(String, String)> {
        let game = proof.obligations.game;
        let (shown, names): (Vec<String>, _) =
            (self.names.iter().map(|name| print::name(name)).collect(), numbered(self.names.len()));
        let restriction = stated
            .restriction()
            .iter()
            .map(|restriction| translate(restriction, &self.names))
            .collect::<Result<Vec<_>>>()?;
        let given: Vec<Term> =
            self.parts.iter().map(|part| game.legal(part)).chain(restriction.clone()).collect();
        let hypotheses: Vec<String> = (0..given.len()).map(|index| format!("h{index}")).collect();
        let legal = match self.is_list {
            true => format!(
                "(Each.member (P := {}) (xs := {}) ⟨{}, trivial⟩)",
                proof.applied("Legal"),
                self.position(&names),
                hypotheses[..self.parts.len()].join(", ")
            ),
            false => "h0".to_owned(),
        };
        let (subject, (wins, value)) = (
            format!("{} {}", self.game(proof, &shown), self.position(&shown)),
            self.solution(game),
        );
        let subject = self.transfer.as_ref().map_or(subject, |it| it.subject.clone());
        let (mut statements, mut proofs) = (Vec::new(), Vec::new());
        for (outcome, claimed) in self.claims(claims, game)? {
            let mut step = |goal: Term| {
                proof.obligations.conclude(
                    names.len(),
                    Term::all(given.clone()),
                    &Conclusion::just(goal),
                )
            };
            if let Some(outcome) = outcome {
                let known = has_type(&wins, outcome);
                let same = step(known.no().or(&claimed).and(&known.or(&claimed.no())))?;
                statements.push(format!("(Is{outcome} {subject} ↔ {})", text(&claimed, &shown)));
                proofs.push(format!(
                    "{}.{outcome}.trans (iff_of_cases ({same}))",
                    self.types(proof, &self.position(&names), &legal)
                ));
            } else {
                let same = step(
                    value
                        .as_ref()
                        .ok_or_else(|| crate::unexportable("its values are not proved"))?
                        .equals(&claimed),
                )?;
                statements
                    .push(format!("HasValue {subject} {}", print::argument(&claimed, &shown)));
                proofs.push(format!(
                    "{}.hasValue {} {legal} ({same})",
                    self.solves(proof),
                    self.position(&names)
                ));
            }
            if let Some((Transfer { alike, .. }, own)) =
                self.transfer.as_ref().zip(proofs.last_mut())
            {
                let lemma =
                    outcome.map_or("hasValue".to_owned(), |outcome| format!("{outcome}.trans"));
                *own = format!("{alike}.{lemma} ({own})");
            }
        }
        let premises = self.parts.iter().map(|part| match self.transfer {
            Some(_) => print::argument(&game.legal(part), &shown),
            None => format!("{} {}", game.applied("Legal", &shown), tuple(part, &shown)),
        });
        let premises: Vec<String> =
            premises.chain(restriction.iter().map(|term| print::argument(term, &shown))).collect();
        let mut statement = format!(
            "∀ {} : Int, {} →\n    {}",
            shown.join(" "),
            premises.join(" → "),
            statements.join(" ∧\n    ")
        );
        let mut body = format!(
            "fun {} {} =>\n    have h : {} := {};\n    {}",
            names.join(" "),
            hypotheses.join(" "),
            text(&Term::all(given), &names),
            joined(&hypotheses),
            joined(&proofs)
        );
        if let Some((more, its_proof)) = self.for_any_number(stated, proof, &shown) {
            (statement, body) =
                (format!("({statement}) ∧\n    {more}"), format!("⟨{body},\n    {its_proof}⟩"));
        }
        Ok((statement, body))
    }

    /// What is stated of any number of piles or cakes, with its proof.
    fn for_any_number(
        &self,
        stated: &Theorem,
        proof: &Proof,
        shown: &[String],
    ) -> Option<(String, String)> {
        let game = proof.obligations.game;
        let (subject, parameters) = (self.game(proof, shown), numbered(game.parameters).join(" "));
        let start = game.for_all_piles(shown);
        let lost = match &self.basis {
            Basis::CutCake { wide, .. } => {
                let total = format!(
                    "(piles''.map (CutCake.value .{})).sum",
                    wide.to_string().to_lowercase()
                );
                let statement =
                    format!("{start} Types {subject} piles'' (0 < {total}) (0 < -{total})");
                return Some((
                    statement,
                    "fun xs all => CutCake.types Cuts xs fun x h => Whole x (all x h)".to_owned(),
                ));
            }
            _ if stated.summed_piles() != Piles::Any => return None,
            Basis::MisereNim => "if maxAll piles'' ≤ 1 then 1 else 0",
            Basis::Proved(_) | Basis::Lone(_) => "0",
        };
        let values = if lost == "0" {
            format!("(piles''.map {})", game.applied("Value", shown))
        } else {
            "piles''".to_owned()
        };
        let its_proof = format!(
            "fun {parameters} xs all => {}.P.trans (and_self_iff.trans Decidable.not_not)",
            self.types(proof, "xs", "all")
        );
        Some((format!("{start} (IsP {subject} piles'' ↔ xorAll {values} = {lost})"), its_proof))
    }
}

/// As the library's table of types has it.
fn has_type(wins: &[Term; 2], outcome: Outcome) -> Term {
    Term::all(
        Player::BOTH.into_iter().zip(wins).map(|(player, wins)| {
            if outcome.first_wins(player) { wins.clone() } else { wins.no() }
        }),
    )
}
