//! Misère forms: of a game as it is written, and in sums, comparisons and functions.

use grundy_core::{Error, Result, deeper};
use grundy_values::MisereForm;

use crate::{Calculator, Comparison, Function, Item, Kind, Node};

/// The functions that act on their argument's rules, and not on its value.
pub(crate) const OF_RULES: [&str; 3] = ["misere", "genus", "is_tame"];

/// The error for a game whose players have different moves.
pub fn partizan() -> Error {
    Error::bad_input("this game is partizan, and only impartial games have misère forms")
        .with_help("`solve --misere` tells who wins it, and `impartial(G)` shares its moves")
}

fn has_cycles() -> Error {
    Error::bad_input("this game is loopy, and a misère form needs play that must end")
}

impl Calculator<'_> {
    /// The form of the game that `node` writes. Nothing in it is simplified as in normal play.
    fn form_of_rules(&mut self, node: &Node) -> Result<MisereForm> {
        self.budget.check()?;
        deeper(|| self.work_out_form(node))
            .map_err(|error| if error.is_limit() { error } else { error.at(node.span) })
    }

    fn work_out_form(&mut self, node: &Node) -> Result<MisereForm> {
        let budget = self.budget;
        match &node.kind {
            Kind::Literal(parts) if parts.is_nimber() => MisereForm::heap(&parts.nimber),
            Kind::Literal(_) | Kind::UpPower { .. } => Err(partizan()),
            Kind::Loopy(_) | Kind::Labelled(..) => Err(has_cycles()),
            Kind::Negative(operand) => self.form_of_rules(operand),
            Kind::Sum(terms) => {
                let terms = terms.iter().map(|term| self.form_of_rules(term));
                let terms = terms.collect::<Result<Vec<_>>>()?;
                self.arena.misere.sum(&terms, budget)
            }
            Kind::Times(count, operand) => {
                let operand = self.form_of_rules(operand)?;
                self.arena.misere.times(count.magnitude(), operand, budget)
            }
            Kind::Call(function, nodes) if function.name == "times" => {
                let (count, operand) = (self.count(&nodes[0])?, self.form_of_rules(&nodes[1])?);
                self.arena.misere.times(count.magnitude(), operand, budget)
            }
            Kind::Braces { left, right } => {
                let options = self.option_forms(left)?;
                if options != self.option_forms(right)? {
                    return Err(partizan());
                }
                self.arena.misere.from_options(options, budget)
            }
            Kind::Switch(options) => {
                let options = self.option_forms(options)?;
                self.arena.misere.from_options(options, budget)
            }
            Kind::Game(_) | Kind::Impartial(_) => {
                self.check_game(node)?;
                let variables = self.extended.as_ref().unwrap_or(self.given);
                self.host.misere_form(node, self.source, self.arena, variables, budget)
            }
            _ => as_rules(&self.item(node)?),
        }
    }

    /// As a sorted set. A list stands for all its members.
    fn option_forms(&mut self, nodes: &[Node]) -> Result<Vec<MisereForm>> {
        let mut forms = Vec::new();
        for node in nodes {
            match &node.kind {
                Kind::List(members) => forms.extend(deeper(|| self.option_forms(members))?),
                Kind::Name(name) if name == "pass" && self.meaning(name).is_none() => {
                    return Err(has_cycles().at(node.span));
                }
                Kind::Name(_) | Kind::Call(..) if !is_multiple(node) => {
                    for member in self.item(node)?.members() {
                        forms.push(as_rules(&member).map_err(|error| error.at(node.span))?);
                    }
                }
                _ => forms.push(self.form_of_rules(node)?),
            }
        }
        forms.sort_unstable();
        forms.dedup();
        Ok(forms)
    }

    /// One of [`OF_RULES`].
    pub(crate) fn apply_to_rules(&mut self, function: &Function, node: &Node) -> Result<Item> {
        let form = self.form_of_rules(node)?;
        self.apply_to_form(function, form, node)
    }

    /// `form` is the only argument, and is written at `node`.
    pub(crate) fn apply_to_form(
        &mut self,
        function: &Function,
        form: MisereForm,
        node: &Node,
    ) -> Result<Item> {
        let (forms, budget) = (&self.arena.misere, self.budget);
        let count = match function.name {
            "misere" | "value" => return Ok(Item::Misere(form)),
            "latex" => return Ok(Item::Latex(Box::new(Item::Misere(form)))),
            "type" => return Ok(Item::of_outcome(forms.outcome(form))),
            "genus" => return Ok(Item::Genus(forms.genus(form, budget)?)),
            "is_tame" => return Ok(Item::Truth(forms.genus(form, budget)?.is_tame())),
            "left_options" | "right_options" => {
                budget.ensure_room(forms.option_count(form).saturating_mul(BYTES_PER_OPTION))?;
                return self.list_of(forms.options(form).map(Item::Misere).collect());
            }
            "birthday" => forms.birthday(form),
            "grundy" => forms.genus(form, budget)?.normal(),
            name => {
                return Err(Error::bad_input(format!("`{name}` does not apply to a misère form"))
                    .at(node.span)
                    .with_help("`type`, `genus`, `is_tame`, `birthday` and `left_options` do"));
            }
        };
        Ok(Item::Value(self.arena.integer(count.into())))
    }

    /// `terms` are written at `nodes`, and one of them is a misère form.
    pub(crate) fn add_forms(&mut self, terms: &[Item], nodes: &[Node]) -> Result<Item> {
        let forms = terms.iter().zip(nodes).map(|(term, node)| beside_form(term, node));
        let forms = forms.collect::<Result<Vec<_>>>()?;
        self.arena.misere.sum(&forms, self.budget).map(Item::Misere)
    }
}

/// The room that an option takes in a list, and in its text.
const BYTES_PER_OPTION: usize = 200;

fn is_multiple(node: &Node) -> bool {
    matches!(node.kind, Kind::Call(function, _) if function.name == "times")
}

/// What stands for a game's rules, though it was worked out.
fn as_rules(item: &Item) -> Result<MisereForm> {
    match item {
        Item::Misere(form) => return Ok(*form),
        Item::Loopy(_) => return Err(has_cycles()),
        _ => item.value()?,
    };
    Err(Error::bad_input("this is simplified for normal play, so its misère form is lost")
        .with_help("write the game itself here, or name its form, as in `g = misere(kayles(7))`"))
}

/// What is added to a misère form, or compared with one.
fn beside_form(item: &Item, node: &Node) -> Result<MisereForm> {
    if let Item::Misere(form) = item {
        return Ok(*form);
    }
    item.loopy().map_err(|error| error.at(node.span))?;
    Err(Error::bad_input("this is a value of normal play, and the other is a misère form")
        .at(node.span)
        .with_help("write `misere(G)` for a game, or `*[2]` for a nim heap"))
}

/// One side is a misère form.
pub(crate) fn compare([a, b]: [(&Item, &Node); 2], comparison: Comparison) -> Result<Item> {
    let is_equal = beside_form(a.0, a.1)? == beside_form(b.0, b.1)?;
    match comparison {
        Comparison::Equal => Ok(Item::Truth(is_equal)),
        Comparison::NotEqual => Ok(Item::Truth(!is_equal)),
        _ => Err(Error::bad_input("misère forms have no order").with_help("use `==` or `!=`")),
    }
}

pub(crate) fn no_negative() -> Error {
    Error::bad_input("misère forms cannot be subtracted or negated")
        .with_help("in misère play a game seldom has an inverse; `==` compares two forms")
}
