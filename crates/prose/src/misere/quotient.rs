//! The statement, strategy and proof of a misère quotient.

use grundy_core::text::list;
use grundy_document::Document;
use grundy_expr::Expr;
use grundy_kernel::misere::{Element, MiserePiles, Quotient, Recurrence};
use grundy_kernel::{AnyTheorem, Piles, Repeat, Theorem};
use grundy_prove::misere::Found;
use grundy_prove::obstacle_of;

use super::{example, like_nim, monoid};
use crate::notation::Notation;
use crate::periodic::{MAX_SHOWN, rows};
use crate::report::{Report, Standing};
use crate::statement;
use crate::writing::Writing;

const RULE: &str = "each pile stands for an element: a product of letters, or 1, which is the \
    product of none. A position is a P-position exactly when the product of its piles' elements is \
    one of the P-elements below. The piles' elements are these:";
/// The most steps of a quotient's growth that are shown.
const MOST_STEPS: usize = 8;

impl Report {
    pub fn of_quotient(found: Found) -> Self {
        let Found { theorem, growth, limit } = found;
        let (rules, quotient) = (&theorem.game().0, theorem.statement());
        let (n, largest) = (&rules.position[0], quotient.elements.len() - 1);
        let standing = match limit {
            None => Standing::Proved(AnyTheorem::Quotient(theorem.clone())),
            Some(_) => Standing::Unknown,
        };
        let mut report = Self::new(standing, super::BY_QUOTIENT);
        let mut setting = statement::in_words(rules, Piles::Any, None, true);
        if quotient.repeat.is_none() {
            setting += &format!(", none larger than {largest}");
        }
        let mut writing = Writing::default();
        if let Some(values) = &quotient.nim_values {
            let (rule, shown) = (like_nim::RULE, values.len().min(MAX_SHOWN));
            report.statement.paragraph(format!("{setting}, {rule} They are these:"));
            rows(&mut report.statement, [n, "value"], 0..shown, |n| Some(values[n]?.to_string()));
            if shown < values.len() {
                report.statement.paragraph(format!("The table shows {shown} of {}.", values.len()));
            }
            let checked = writing.rests_on.computed(&format!(
                "the values of the piles up to {largest}, found by search, and the check of each pile's moves"
            ));
            let notation = &Notation::new(rules, &rules.position, &[], None);
            like_nim::write(&mut writing, (notation, rules.splits()), |writing| {
                like_nim::provisos(writing, rules.splits(), &checked);
            });
        } else {
            monoid::state(report.statement.paragraph(format!("{setting}, {RULE}")), n, quotient);
            write(&mut writing, &theorem);
        }
        if let Some(demands) = statement::demands(rules, true) {
            report.statement.paragraph(format!("By the rules, in every pile {demands}."));
        }
        if let Some(limit) = &limit {
            let why = obstacle_of(limit);
            report.statement.paragraph(format!("Larger piles are not settled: {why}."));
            report.checked_to = Some(largest as u64);
        }
        if quotient.repeat.is_none() && quotient.nim_values.is_none() {
            show_growth(&mut report.statement, n, &growth);
        }
        writing.proof.finish();
        (report.strategy, report.proof, report.rests_on) =
            (writing.strategy, writing.proof, writing.rests_on);
        (report.quotient, report.is_partial) = (Some(monoid::json(quotient)), limit.is_some());
        report.limit = limit;
        report
    }
}

fn show_growth(statement: &mut Document, pile: &str, growth: &[(usize, usize)]) {
    let last = &growth[growth.len().saturating_sub(MOST_STEPS)..];
    if last.len() > 1 {
        let row = |name: String, entry: fn(&(usize, usize)) -> usize| {
            [name].into_iter().chain(last.iter().map(|it| entry(it).to_string())).collect()
        };
        statement
            .paragraph("The number of elements last grew at these piles:")
            .table([row(format!("${pile}$"), |it| it.0), row("elements".to_owned(), |it| it.1)]);
    }
}

/// For a theorem about one pile, whose moves leave several.
pub(crate) fn lone_by_quotient(theorem: &Theorem<MiserePiles>) -> Writing {
    let mut writing = Writing::default();
    writing.strategy.paragraph(format!("A move may leave several piles. In misère play, {RULE}"));
    monoid::state(&mut writing.strategy, &theorem.game().0.position[0], theorem.statement());
    writing.proof.paragraph("We prove the rule of the strategy, for any number of piles.");
    write(&mut writing, theorem);
    writing.proof.step("One pile.", "It is a P-position exactly when its element is a P-element.");
    writing
}

fn write(writing: &mut Writing, theorem: &Theorem<MiserePiles>) {
    let Writing { strategy, proof, rests_on, .. } = writing;
    strategy.paragraph(
        "From an N-position that has a move, move so that the product becomes a P-element.",
    );
    if let Some(example) = example::worked(theorem) {
        strategy.step("Example.", example);
    }
    let (rules, last) = (&theorem.game().0, theorem.checked_below() - 1);
    let (n, repeat) = (Expr::name(&rules.position[0]), theorem.statement().repeat);
    let only = if repeat.is_some() {
        format!("First, let no pile be larger than {last}. ")
    } else {
        String::new()
    };
    let joins = rests_on.computed(&format!(
        "the check of every move from a pile up to {last}, with every element for the other piles"
    ));
    let reaches = rests_on.computed("the list of all those cases, and the check of each");
    proof
        .paragraph(format!(
            "{only}A move replaces a pile by smaller ones, so play ends, and we can argue by \
             induction on its length. The elements are the misère quotient of Plambeck and Siegel."
        ))
        .step(
            "Base case.",
            "If no pile has a move, the player to move has won. Every such pile has the element 1, \
             which is no P-element.",
        )
        .step(
            "Every move from a P-position leads to an N-position.",
            format!("A move changes one pile, and the others count only by their product. {joins}"),
        )
        .step(
            "From every N-position that has a move, some move leads to a P-position.",
            format!(
                "All that matters of a position is its product, and the products that its moves \
                 leave. Those of a position with one more pile follow from them, so adding piles \
                 gives finitely many cases. {reaches}"
            ),
        );
    let Some((why, Repeat { preperiod, period })) = theorem.certificate().as_ref().zip(repeat)
    else {
        return;
    };
    let same_moves = match why {
        Recurrence::TakeAndBreak(code) => format!(
            "A move takes at most {}, and may split the rest at any place. {}Its largest part is \
             then at least {}, and has the element of a pile {period} smaller, which the same move \
             from ${n} − {period}$ leaves. Likewise each move from ${n} − {period}$ matches one \
             from ${n}$.",
            code.most_taken(),
            match rules.moves.iter().all(|line| line.guard.is_none()) {
                true => String::new(),
                false =>
                    rests_on.decided("the rules allow just the moves of a take-and-break game")
                        + " ",
            },
            preperiod.max(1) + period
        ),
        Recurrence::Steady(steady) => format!(
            "From ${n} = {}$ on, every move takes between 1 and {}, and the amounts that can be \
             taken repeat with period {}. {}",
            steady.from,
            steady.reach,
            steady.unit,
            rests_on.decided("the moves are short, and repeat")
        ),
    };
    proof.step(
        "Larger piles.",
        format!(
            "Let ${n} > {last}$. {same_moves} A smaller pile therefore has the same element as ${n}$, and \
             its moves leave the same products. That is all that the steps above ask of a pile."
        ),
    );
}

/// Why piles have their type. `each` has their elements, unless they are many.
pub fn why_by_quotient(quotient: &Quotient, each: &[Element], product: Element) -> String {
    let monoid = &quotient.monoid;
    let reach = match quotient.repeat {
        Some(_) => "every size".to_owned(),
        None => format!("piles up to {}", quotient.elements.len() - 1),
    };
    let each: Vec<String> = each.iter().map(|&it| monoid::element(monoid, it)).collect();
    let here = match each.len() {
        0 => "their product is".to_owned(),
        1 => "it is".to_owned(),
        _ => format!("they are {}, with the product", list(&each, "and")),
    };
    format!(
        "By a theorem proved for {reach}, each pile stands for one of the {} elements of the \
         game's misère quotient. Here {here} {}, which is {} P-element.",
        monoid.order(),
        monoid::element(monoid, product),
        if monoid.is_p(product) { "a" } else { "no" }
    )
}
