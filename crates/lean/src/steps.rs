//! The statements of arithmetic that a proof rests on, each proved as a lemma.

use grundy_core::{Budget, Result};

use crate::certify::{Certificate, Writer, certify};
use crate::digits::DigitTable;
use crate::print::{data, goal_data, goal_text, list, numbered, text};
use crate::term::{Goal, Machine, Node, Statement, Term};
use crate::unexportable;

/// The work allowed for one certificate; and for one that digits may do without.
const FULL_EFFORT: usize = 40_000_000;
const LIGHT_EFFORT: usize = 1_500_000;
/// With more cases in all, Lean would take minutes.
const MOST_LEAVES: usize = 8000;

pub struct ArithmeticLemmas<'a> {
    pub text: String,
    pub machine: Option<Machine>,
    pub uses_digits: bool,
    count: usize,
    leaves: usize,
    budget: &'a Budget,
}

impl<'a> ArithmeticLemmas<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { text: String::new(), machine: None, uses_digits: false, count: 0, leaves: 0, budget }
    }

    /// The lemma, applied to its variables `x0`, `x1`, …, and waiting for its premise.
    pub fn prove(&mut self, statement: &Statement) -> Result<String> {
        self.budget.report(|| format!("writing step {} for Lean", self.count + 1));
        let leaves = statement.goal.leaves();
        let terms = || leaves.iter().map(|&(_, term)| term).chain([&statement.premise]);
        if !terms().all(Term::is_modest) {
            return Err(unexportable("one of its steps is too large"));
        }
        let has_digits = terms().any(|term| term.find(&Node::is_binary).is_some());
        let mut proved = None;
        if has_digits {
            proved =
                self.by_cases(statement, None, LIGHT_EFFORT).or_else(|| self.by_digits(statement));
        }
        let proved = proved.or_else(|| self.by_cases(statement, None, FULL_EFFORT));
        self.budget.check()?;
        let name = proved.ok_or_else(|| {
            unexportable("no short enough certificate was found for one of its steps")
        })?;
        Ok(format!("{name} {}", numbered(statement.variables).join(" ")))
    }

    fn fresh_name(&mut self) -> String {
        self.count += 1;
        format!("Step{}", self.count)
    }

    fn state(
        &mut self,
        name: &str,
        Statement { variables, premise, goal }: &Statement,
        proof: &str,
    ) {
        let names = numbered(*variables);
        let (premise, goal) = (text(premise, &names), goal_text(goal, *variables));
        self.text += &format!(
            "theorem {name} : ∀ {} : Int, {premise} →\n    {goal} :=\n  {proof}\n\n",
            names.join(" ")
        );
    }

    fn find(
        &self,
        statement: &Statement,
        hints: Option<&[Term]>,
        effort: usize,
    ) -> Option<Certificate> {
        certify(statement, hints, effort, self.budget)
            .filter(|certificate| self.leaves + certificate.leaves <= MOST_LEAVES)
    }

    fn by_cases(
        &mut self,
        statement: &Statement,
        hints: Option<&[Term]>,
        effort: usize,
    ) -> Option<String> {
        let certificate = self.find(statement, hints, effort)?;
        Some(self.write(statement, &certificate))
    }

    fn write(&mut self, statement: &Statement, certificate: &Certificate) -> String {
        let (name, variables) = (self.fresh_name(), statement.variables);
        self.leaves += certificate.leaves;
        let mut writer = Writer {
            definitions: &mut self.text,
            prefix: &name,
            variables,
            names: Default::default(),
        };
        let certificate = writer.certificate(certificate, &mut vec![0]);
        let (premise, goal) =
            (data(&statement.premise, variables), goal_data(&statement.goal, variables));
        self.state(&name, statement, &format!("by_certificate {variables} {premise}\n    {goal}\n    {certificate} (by decide +kernel)"));
        name
    }

    fn by_digits(&mut self, statement: &Statement) -> Option<String> {
        let table = DigitTable::find(
            statement,
            self.machine.as_ref().unwrap_or(&Machine::default()),
            self.budget,
        )?;
        let (given, all) = (statement.variables, statement.variables + table.chosen);
        let vars = |levels: std::ops::Range<usize>| levels.map(Term::var).collect::<Vec<_>>();
        let natural =
            Statement { goal: Goal::Just(Term::naturals(&vars(0..given))), ..statement.clone() };
        // The goal's own variables now come after the chosen ones, which serve for them.
        let goal = statement.goal.map(&|term| term.put(given, &vars(all..all + table.chosen)));
        let link =
            Statement { variables: all, premise: statement.premise.and(&table.shown()), goal };
        let certificates = [
            self.find(&natural, None, LIGHT_EFFORT)?,
            self.find(&link, Some(&vars(given..all)), FULL_EFFORT)?,
        ];
        let (natural, link) =
            (self.write(&natural, &certificates[0]), self.write(&link, &certificates[1]));

        let (name, names) = (self.fresh_name(), numbered(given));
        let (table_text, xs) = (table.write(&name, &mut self.text), names.join(" "));
        let next = if self.machine.is_some() { "Machine.next" } else { "[[0]]" };
        let chosen: String = (0..table.chosen).map(|index| format!(" (chosen {index})")).collect();
        let proof = format!(
            "fun {xs} h => (Digits.by_digits {next} {given} {table_text} (by decide +kernel)\n    \
             {} rfl ({natural} {xs} h)).elim fun chosen found => {link} {xs}{chosen} ⟨h, found⟩",
            list(&names)
        );
        self.state(&name, statement, &proof);
        self.uses_digits = true;
        Some(name)
    }
}
