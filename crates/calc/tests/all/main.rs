//! The language, from text to answer.

mod boards;
mod functions;
mod loopy;
mod misere;
mod notation;
mod positions;

use grundy_calc::{Evaluation, NoGames, Variables, evaluate};
use grundy_core::{Budget, ErrorKind, Result};
use grundy_values::Arena;

#[derive(Default)]
struct Session {
    arena: Arena,
    variables: Variables,
    budget: Budget,
}

impl Session {
    fn run(&mut self, line: &str, explain: bool) -> Result<Evaluation> {
        evaluate(line, explain, &mut self.arena, &mut NoGames, &mut self.variables, &self.budget)
    }

    fn text(&mut self, line: &str) -> String {
        self.run(line, false).unwrap_or_else(|error| panic!("{line}: {error}")).text
    }

    /// Each line gives its text.
    fn check(&mut self, cases: &[(&str, &str)]) {
        let answers = cases.iter().map(|&(line, wanted)| (line, wanted, self.text(line)));
        assert_eq!(answers.filter(|(_, wanted, text)| wanted != text).collect::<Vec<_>>(), []);
    }

    /// Each line is bad input, at its column and for its cause.
    fn refuses(&mut self, cases: &[(&str, usize, &str)]) {
        for &(line, column, cause) in cases {
            let error = self.run(line, false).expect_err(line);
            assert_eq!(error.kind(), ErrorKind::BadInput, "{line}");
            assert!(error.to_string().contains(cause), "{line}: {error}");
            assert_eq!(error.place().unwrap().column, column, "{line}: {error}");
        }
    }
}
