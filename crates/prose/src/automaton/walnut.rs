//! An automaton as a file for Walnut.
//!
//! Walnut reads a bare alphabet in whatever place values the query has, so the header always
//! names the numeration. If Walnut lacks it, comments say how to add it.

use grundy_core::{Budget, Result};
use grundy_expr::Expr;
use grundy_kernel::Output;
use grundy_logic::{Automaton, FormulaSolver, Numeration};

use super::export::{digits, live_states};

/// `names` are those of the numbers that the automaton reads.
pub fn walnut(automaton: &Automaton, output: Output, names: &[String]) -> Result<String> {
    let (system, setup) = system(automaton.numeration())?;
    let mut text = vec![format!("msd_{system}"); automaton.arity()].join(" ") + "\n";
    // A plain set needs no comments, and so suits the versions before 7, which allow none.
    if output != Output::Losing || !setup.is_empty() {
        for line in (usage(output, &system, names) + &setup).lines() {
            text += format!("# {line}").trim_end();
            text.push('\n');
        }
    }
    Ok(text + &states(automaton, output))
}

fn usage(output: Output, system: &str, names: &[String]) -> String {
    let (listed, indices) = (names.join(", "), names.join("]["));
    let meaning = match output {
        Output::Losing => "1 for a P-position and 0 for an N-position",
        Output::Wins => "0 for a P-position, 1 for L, 2 for R and 3 for N",
        Output::Value => "its Grundy value, so 0 for a P-position",
    };
    let (file, test) = match output {
        Output::Losing => ("Automata Library/game.txt", format!("$game({listed})")),
        _ => ("Word Automata Library/GAME.txt", format!("GAME[{indices}] = @0")),
    };
    format!(
        "It reads {listed}. For a legal position, it gives {meaning}.\n\
         Save it as \"{file}\". Then the P-positions are\n  def losing \"?msd_{system} {test}\";\n"
    )
}

/// Walnut's name for the numeration, and what Walnut must first be told of it.
fn system(numeration: Numeration) -> Result<(String, String)> {
    let (a, b) = numeration.coefficients();
    Ok(match (a, b) {
        (_, 0) => (a.to_string(), String::new()),
        (1, 1) => ("fib".to_owned(), String::new()),
        // The places 1, a + 1, … are the denominators of the convergents of [0; a + 1, a, a, …].
        (_, 1) => {
            let command = format!("ost ost{a} [0 {}] [{a}];", a + 1);
            (
                format!("ost{a}"),
                format!("It uses {numeration}\nBefore that, run once:\n  {command}\n"),
            )
        }
        // No Ostrowski numeration has just these places.
        _ => {
            let name = format!("rec{a}{}{}", if b < 0 { "minus" } else { "plus" }, b.abs());
            let mut setup = format!("It uses {numeration}\nBefore that, make these two files.\n");
            let [x, y, z] = ["x", "y", "z"].map(Expr::name);
            let adder = FormulaSolver::new(numeration, &Budget::default())
                .automaton(&(x + y).equals(z).into(), &["x", "y", "z"])?;
            let numerals = Automaton::from_fn(numeration, 1, (), |(), _| (), |()| 1);
            let alphabet: Vec<_> = (0..numeration.radix()).map(|it| it.to_string()).collect();
            for (ending, automaton) in [("", numerals), ("_addition", adder.minimal())] {
                let header = vec![format!("{{{}}}", alphabet.join(", ")); automaton.arity()];
                setup += &format!("File \"Custom Bases/msd_{name}{ending}.txt\":\n");
                for line in (header.join(" ") + &states(&automaton, Output::Losing)).lines() {
                    setup += &format!("  {line}\n");
                }
            }
            (name, setup)
        }
    })
}

fn states(automaton: &Automaton, output: Output) -> String {
    let (live, mut text) = (live_states(automaton, output), String::new());
    for (number, &state) in live.iter().enumerate() {
        text += &format!("\n{number} {}\n", automaton.output(state));
        for (symbol, &to) in automaton.row(state).iter().enumerate() {
            if let Ok(to) = live.binary_search(&(to as usize)) {
                text += &format!("{} -> {to}\n", digits(automaton, symbol, " "));
            }
        }
    }
    text
}
