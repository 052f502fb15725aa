//! Evaluating expressions.

use std::collections::{BTreeMap, HashMap, HashSet};

use grundy_core::{Budget, Error, Result, deeper};
use grundy_loopy::Loopy;
use grundy_values::{Arena, Value};

use crate::explain::Explanation;
use crate::{Host, Item, Kind, Node, item, loopy, parse};

/// What `name = …` has set. The values belong to one arena.
#[derive(Clone, Debug, Default)]
pub struct Variables(BTreeMap<String, Item>);

impl Variables {
    pub fn get(&self, name: &str) -> Option<&Item> {
        self.0.get(name)
    }

    pub fn set(&mut self, name: impl Into<String>, item: Item) {
        self.0.insert(name.into(), item);
    }

    /// In alphabetical order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

/// The answer to one line.
#[derive(Clone, Debug)]
pub struct Evaluation {
    pub item: Item,
    /// One line that the calculator reads back.
    pub text: String,
    /// For people: `text`, except for a thermograph and for `latex(…)`.
    pub shown: String,
    /// The working, if it was asked for; a step's reasons are indented.
    pub working: Vec<String>,
    /// How `*` or `^` was read, where arithmetic may have been meant.
    pub notes: Vec<String>,
}

/// Answers one line, and sets its variable if it names one. An error has its
/// line and column, and leaves the variables as they were.
pub fn evaluate(
    source: &str,
    explain: bool,
    arena: &mut Arena,
    host: &mut dyn Host,
    variables: &mut Variables,
    budget: &Budget,
) -> Result<Evaluation> {
    let (node, notes) = parse::with_notes(source, &|name| host.is_game(name))?;
    let mut calculator = Calculator::new(source, arena, host, variables, budget);
    calculator.explanation = explain.then(Explanation::default);
    let item = calculator.item(&node).map_err(|error| error.locate(source, None))?;
    let working = calculator.explanation.map(|explanation| explanation.lines).unwrap_or_default();
    let text = item.text(arena, budget)?;
    let shown = match &item {
        Item::Thermograph(_, thermograph) => item::describe(thermograph),
        Item::Latex(_) => item.latex(arena, budget)?,
        _ => text.clone(),
    };
    if let Kind::Assign(name, _) = node.kind {
        variables.set(name, item.clone());
    }
    Ok(Evaluation { item, text, shown, working, notes })
}

/// Evaluates nodes that were parsed from one text. Its errors have spans.
pub struct Calculator<'a> {
    pub(crate) source: &'a str,
    pub(crate) arena: &'a mut Arena,
    pub(crate) host: &'a mut dyn Host,
    pub(crate) budget: &'a Budget,
    pub(crate) explanation: Option<Explanation>,
    pub(crate) given: &'a Variables,
    /// The given variables with the parts that `where` has named, while there are any.
    pub(crate) extended: Option<Variables>,
    /// Those of the braces around the node in hand.
    pub(crate) labels: Vec<String>,
}

impl<'a> Calculator<'a> {
    pub fn new(
        source: &'a str,
        arena: &'a mut Arena,
        host: &'a mut dyn Host,
        variables: &'a Variables,
        budget: &'a Budget,
    ) -> Self {
        let (explanation, extended, labels) = (None, None, Vec::new());
        Self { source, arena, host, budget, explanation, given: variables, extended, labels }
    }

    /// The value of a node that stands for one game.
    pub fn value(&mut self, node: &Node) -> Result<Value> {
        self.item(node)?.value().map_err(|error| error.at(node.span))
    }

    /// The same, where the game may have cycles.
    pub fn loopy(&mut self, node: &Node) -> Result<Loopy> {
        self.item(node)?.loopy().map_err(|error| error.at(node.span))
    }

    pub fn item(&mut self, node: &Node) -> Result<Item> {
        self.budget.check()?;
        // A limit is nobody's fault, so only bad input gets a place.
        deeper(|| self.work_out(node))
            .map_err(|error| if error.is_limit() { error } else { error.at(node.span) })
    }

    pub(crate) fn variables(&self) -> &Variables {
        self.extended.as_ref().unwrap_or(self.given)
    }

    fn work_out(&mut self, node: &Node) -> Result<Item> {
        match &node.kind {
            Kind::Literal(parts) => Ok(Item::Value(self.arena.number_up_star(parts.clone()))),
            &Kind::UpPower { exponent, is_sum } => {
                let raise = if is_sum { Arena::power_sum } else { Arena::power };
                let exponent = i64::from(exponent).into();
                raise(self.arena, Value::UP, &exponent, self.budget).map(Item::Value)
            }
            &Kind::Loopy(name) => self.algebra(|algebra| algebra.named(name)).map(loopy::item),
            Kind::Negative(operand) => self.negative(operand),
            Kind::Sum(terms) => self.sum(node, terms),
            Kind::Times(count, operand) => {
                self.multiple(count, operand).and_then(|item| self.explained(node, item))
            }
            Kind::Braces { .. } | Kind::Labelled(..) => self.game_by_options(node),
            Kind::Switch(options) => self.switch(node, options),
            Kind::Game(_) | Kind::Impartial(_) => self.position(node),
            Kind::Name(name) => self.named(node, name),
            Kind::Call(function, nodes) => {
                self.apply(function, nodes).and_then(|item| self.explained(node, item))
            }
            Kind::List(nodes) => {
                let mut members = Vec::new();
                for node in nodes {
                    for member in self.item(node)?.members() {
                        members.push(member.game().map_err(|error| error.at(node.span))?);
                    }
                }
                self.list_of(members)
            }
            Kind::Compare(left, comparison, right) => self.compare(left, *comparison, right),
            Kind::Where(body, parts) => self.with_parts(body, parts),
            Kind::Assign(_, expression) => self.item(expression),
        }
    }

    fn position(&mut self, node: &Node) -> Result<Item> {
        self.check_game(node)?;
        let Self { source, arena, host, budget, .. } = self;
        let variables = self.extended.as_ref().unwrap_or(self.given);
        let item = loopy::item(host.value(node, source, arena, variables, budget)?);
        if self.explanation.is_some()
            && matches!(item, Item::Value(_))
            && let Some(sides) = host.options(node, source, arena, variables, budget)?
        {
            return self.explain_options(node, &sides).map(|()| item);
        }
        self.explained(node, item)
    }

    fn with_parts(&mut self, body: &Node, parts: &[(String, Node)]) -> Result<Item> {
        let outer = self.extended.clone();
        self.extended = Some(self.variables().clone());
        let result = in_order_of_need(parts).and_then(|ordered| {
            for (name, part) in ordered {
                let item = self.item(part)?;
                self.extended.get_or_insert_default().set(name, item);
            }
            self.item(body)
        });
        self.extended = outer;
        result
    }
}

/// The parts of a `where`, each after those that it uses.
fn in_order_of_need(parts: &[(String, Node)]) -> Result<Vec<(&str, &Node)>> {
    let mut by_name = HashMap::new();
    for (name, part) in parts {
        if by_name.insert(name.as_str(), part).is_some() {
            return Err(Error::bad_input(format!("`{name}` is defined twice")).at(part.span));
        }
    }
    let (mut ordered, mut started, mut finished) = (Vec::new(), HashSet::new(), HashSet::new());
    let mut pending: Vec<(&str, bool)> =
        parts.iter().map(|(name, _)| (name.as_str(), false)).collect();
    while let Some((name, is_ready)) = pending.pop() {
        let part = by_name[name];
        if is_ready {
            finished.insert(name);
            ordered.push((name, part));
        } else if started.insert(name) {
            pending.push((name, true));
            let used = part.free_names().into_iter().filter(|used| by_name.contains_key(used));
            pending.extend(used.map(|used| (used, false)));
        } else if !finished.contains(name) {
            return Err(Error::bad_input(format!("`{name}` is defined by itself"))
                .at(part.span)
                .with_help("a game that leads back to itself has a label, as in `a{0||a|1}`"));
        }
    }
    Ok(ordered)
}
