//! The lines of moves, and their patterns.

use grundy_core::text::count;
use grundy_core::{Error, Player, Result, Span};
use grundy_expr::term::{Op, Term};
use grundy_expr::{MAX_NAMES, Parser};

use super::header::{names_until_bracket, new_name};
use super::{MAX_LINES, line_text};
use crate::{Change, Field, FieldKind, FieldPattern, Item, MoveLine, Rulebook};

const SEVERAL_MOVES: &str = "give each move a line of its own; a position of several numbers goes in brackets, `(a - 1, b)`";

impl Rulebook {
    pub(super) fn move_line(
        &mut self,
        parser: &mut Parser,
        mover: Option<Player>,
        start: Span,
    ) -> Result<()> {
        if self.moves.len() >= MAX_LINES {
            let message = format!("a game can have at most {MAX_LINES} lines of moves");
            return Err(Error::bad_input(message).with_help("join lines by using `for`").at(start));
        }
        // Only endings have it, and here it may be a name after `for`.
        parser.knows_stuck = false;
        let change = if self.board().is_some() { rewrite(parser)? } else { self.change(parser)? };
        if parser.sees(0, ",") || parser.sees(0, "or") {
            return parser.finish().map_err(|error| error.with_help(SEVERAL_MOVES));
        }
        let mut loops: Vec<(String, Term)> = Vec::new();
        while parser.eat("for") || !loops.is_empty() && parser.eat(",") {
            let is_taken = |name: &str| {
                self.declares(name)
                    || change.names().any(|it| it == name)
                    || loops.iter().any(|it| it.0 == name)
            };
            let name = new_name(parser, loops.len(), is_taken)?;
            parser
                .expect("in")
                .map_err(|error| error.with_help(format!("write `for {name} in 1..3`")))?;
            loops.push((name, parser.range()?));
        }
        let guard = if parser.eat("if") { Some(parser.condition()?) } else { None };
        if self.board().is_some() {
            parser.finish().map_err(|error| {
                error.with_help(
                    "a move reads `\"X.\" -> \".X\" turned at (r, c) for NAME in RANGE if CONDITION`; \
                     the ways are `turned`, `diagonally` and `any way`",
                )
            })?;
        } else if ["for", "where", "when", "and", "if"].iter().any(|word| parser.sees(0, word)) {
            let order =
                "a move reads `move POSITION for NAME in RANGE, NAME in RANGE if CONDITION`";
            return parser.finish().map_err(|error| error.with_help(order));
        }
        let (text, span) = line_text(parser, start);
        self.moves.push(MoveLine {
            mover,
            change,
            loops,
            guard,
            conditions: Vec::new(),
            text,
            span,
        });
        Ok(())
    }

    fn parts(&self, parser: &mut Parser) -> Result<Vec<Vec<Term>>> {
        let noun = if self.is_of_numbers() { "number" } else { "part" };
        let parts = parser.parts(self.fields().len(), noun);
        parts.map_err(
            |error| if parser.sees(0, ",") { error.with_help(SEVERAL_MOVES) } else { error },
        )
    }

    fn change(&self, parser: &mut Parser) -> Result<Change> {
        let first = self.parts(parser)?;
        if !parser.sees(0, "->") {
            return Ok(Change::To { pattern: Vec::new(), parts: first });
        }
        let arrow = parser.advance();
        let [typed] = &first[..] else {
            return Err(Error::bad_input("a pattern is one position")
                .with_help(
                    "`and` goes after the `->`; for two piles at once, use `position {piles}`",
                )
                .at(arrow));
        };
        let mut names = Names::default();
        let fields = typed.iter().zip(self.fields());
        let pattern =
            fields.map(|(term, field)| names.field(term, field)).collect::<Result<_>>()?;
        let mut parts = self.parts(parser)?;
        names.pair_runs(&mut parts)?;
        Ok(Change::To { pattern, parts })
    }
}

impl Change {
    /// The names that it declares.
    pub(crate) fn names(&self) -> impl Iterator<Item = &String> {
        let (pattern, place) = match self {
            Self::To { pattern, .. } => (&pattern[..], &None),
            Self::Rewrite { place, .. } => (&[][..], place),
        };
        let named = pattern.iter().flat_map(FieldPattern::items).filter_map(|item| match item {
            Item::Name(name) | Item::Run(name) => Some(name),
            Item::Numeral(_) => None,
        });
        named.chain(place.iter().flatten())
    }
}

fn rewrite(parser: &mut Parser) -> Result<Change> {
    let help =
        "a move on a board rewrites a pattern, as in `\".\" -> \"X\"` or `\"X.\" -> \".X\" turned`";
    let side = |parser: &mut Parser| parser.number().map_err(|error| error.with_help(help));
    let before = side(parser)?;
    parser.expect("->").map_err(|error| error.with_help(help))?;
    let (after, ways) = (side(parser)?, parser.ways());
    let (start, mut place) = (parser.span(), None);
    if parser.eat("at") {
        let names = if parser.eat("(") { names_until_bracket(parser)? } else { Vec::new() };
        place = Some(names.try_into().map_err(|_| {
            Error::bad_input("`at` names a row and a column")
                .with_help("write `at (r, c)`")
                .at(start)
        })?);
    }
    Ok(Change::Rewrite { before, after, ways, place })
}

/// What a pattern has declared so far.
#[derive(Default)]
struct Names {
    all: Vec<String>,
    items: usize,
    plain_runs: Vec<Span>,
}

impl Names {
    fn field(&mut self, term: &Term, field: &Field) -> Result<FieldPattern> {
        let items = match (&term.op, field.kind) {
            (Op::Name(_), _) | (_, FieldKind::Number) => {
                return self.item(term).map(FieldPattern::Whole);
            }
            (Op::List, FieldKind::Row) | (Op::Set, FieldKind::Bag) => &term.parts,
            (_, kind) => {
                let example = if kind == FieldKind::Row { "[..., a, ...]" } else { "{a, ...}" };
                return Err(Error::bad_input(format!(
                    "this pattern has not the shape of `{}`",
                    field.text()
                ))
                .with_help(format!("use the brackets of the `position` line, as in `{example}`"))
                .at(term.span));
            }
        };
        let mut runs = items.iter().filter(|item| matches!(item.op, Op::Spread));
        if let Some(second) = runs.nth(1).filter(|_| field.kind == FieldKind::Bag) {
            return Err(Error::bad_input("a pattern in braces has at most one run, for the rest")
                .with_help("order does not matter there, so `{a, ...}` fits any member")
                .at(second.span));
        }
        items.iter().map(|item| self.item(item)).collect::<Result<_>>().map(FieldPattern::Members)
    }

    fn item(&mut self, term: &Term) -> Result<Item> {
        let refuse = |message: String, help: &str| {
            Err(Error::bad_input(message).with_help(help).at(term.span))
        };
        self.items += 1;
        if self.items > MAX_NAMES {
            return refuse(format!("a pattern can have at most {MAX_NAMES} items"), "use fewer");
        }
        let (name, item): (_, fn(String) -> Item) = match (&term.op, &term.parts[..]) {
            (Op::Number(number), _) => return Ok(Item::Numeral(number.clone().into())),
            (Op::Name(name), _) => (name.clone(), Item::Name),
            (Op::Spread, [Term { op: Op::Name(name), .. }]) => (name.clone(), Item::Run),
            (Op::Spread, []) => {
                self.plain_runs.push(term.span);
                (plain_run(self.plain_runs.len()), Item::Run)
            }
            _ => {
                let message = format!(
                    "`{term}` cannot stand here: a pattern has the position's shape, and holds names, numerals and runs"
                );
                return refuse(message, "give it a name, and test that with `if`");
            }
        };
        if self.all.contains(&name) {
            let help =
                format!("give each a name of its own, and add a test, as in `if {name} == other`");
            return refuse(format!("`{name}` stands twice in this pattern"), &help);
        }
        self.all.push(name.clone());
        Ok(item(name))
    }

    /// Gives each plain run on the right the name of the pattern's next.
    fn pair_runs(&self, parts: &mut [Vec<Term>]) -> Result<()> {
        let mut found = Vec::new();
        for term in parts.iter_mut().flatten() {
            term.rewrite(&mut |node| {
                if matches!(node.op, Op::Spread) && node.parts.is_empty() {
                    found.push(node.span);
                    node.parts.push(Term::new(Op::Name(plain_run(found.len())), [], node.span));
                }
            });
        }
        let Some(odd) = found.get(self.plain_runs.len()).or(self.plain_runs.get(found.len()))
        else {
            return Ok(());
        };
        let (left, right) = (count(self.plain_runs.len(), "plain run"), found.len());
        Err(Error::bad_input(format!(
            "the runs do not pair up: the pattern has {left}, and what it leaves has {right}"
        ))
        .with_help(
            "give both sides as many `...`; to drop or repeat a run, name it, as in `...rest`",
        )
        .at(*odd))
    }
}

fn plain_run(number: usize) -> String {
    format!("...{number}")
}
