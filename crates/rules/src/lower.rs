//! From a rule file as it was read to integer expressions.

use grundy_core::{Error, Result};
use grundy_expr::Expr;
use grundy_expr::term::{Lowering, Meaning, Term, Type};
use grundy_rulebook::{Change, FieldPattern, Item, MoveLine, Rulebook};

use crate::{Loop, MoveRule, Rules};

impl Rules {
    /// Reads a rule file that must be of this kind. `file` names it in errors.
    pub fn parse(text: &str, file: Option<&str>) -> Result<Self> {
        let book = Rulebook::parse(text, file)?;
        Self::of(&book)?.ok_or_else(|| {
            Error::bad_input(format!("{} has lists, a board, goals or draws", book.name))
        })
    }

    /// `None` unless a position is a few numbers, every choice is a number, and the last
    /// move decides.
    pub fn of(book: &Rulebook) -> Result<Option<Self>> {
        let mut ranges = book.moves.iter().flat_map(|line| &line.loops);
        if !book.is_of_numbers()
            || book.has_goals()
            || book.is_endless
            || book.endings.iter().any(|ending| ending.condition.uses(0).stuck)
            || ranges.any(|(_, range)| range.ty != Type::NUMBERS && range.ty != Type::OPEN.list())
        {
            return Ok(None);
        }
        let rules = Self::lowered(book).map_err(|error| book.locate(error))?;
        rules.ensure_room_for_copies().map(|()| Some(rules))
    }

    fn lowered(book: &Rulebook) -> Result<Self> {
        let position: Vec<String> = book.fields().iter().map(|field| field.name.clone()).collect();
        let names = position.iter().chain(book.parameters.iter().map(|parameter| &parameter.name));
        let globals: Vec<Expr> = names.map(Expr::name).collect();
        let lowered = |terms: Vec<&Term>| {
            let exprs = terms.iter().map(|term| Lowering::new(globals.clone()).expr(term));
            Ok::<_, Error>(Some(exprs.collect::<Result<Vec<_>>>()?).filter(|all| !all.is_empty()))
        };
        let moves = book.moves.iter().map(|line| move_rule(line, &globals));
        Ok(Self {
            domain: lowered(book.domain.iter().collect())?.map(Expr::all),
            ends_when: lowered(book.endings.iter().map(|it| &it.condition).collect())?
                .map(Expr::any),
            moves: moves.collect::<Result<_>>()?,
            position,
            ..Self::without_play(book)
        })
    }

    /// All but the position, its moves and its ends.
    pub fn without_play(book: &Rulebook) -> Self {
        Self {
            name: book.name.clone(),
            description: book.description.clone(),
            example: book.example.clone(),
            parameters: book.parameters.clone(),
            bound: Vec::new(),
            code: None,
            position: Vec::new(),
            definitions: book.definitions.clone(),
            domain: None,
            ends_when: None,
            misere: book.misere,
            is_made_impartial: false,
            moves: Vec::new(),
            unrolling: None,
            is_for_proof_only: false,
            text: book.text.clone(),
            file: book.file.clone(),
        }
    }
}

fn move_rule(line: &MoveLine, globals: &[Expr]) -> Result<MoveRule> {
    let mut lowering = Lowering::new(globals.to_vec());
    let Change::To { pattern, parts } = &line.change else {
        unreachable!("only a board has rewrites")
    };
    // A pattern's names stand for the position's, and its numerals are tests.
    let mut tests = Vec::new();
    for (item, number) in pattern.iter().flat_map(FieldPattern::items).zip(globals.to_vec()) {
        match item {
            Item::Numeral(numeral) => tests.push(number.equals(numeral.big()).at(line.span)),
            _ => lowering.locals.push(Meaning::Plain(number)),
        }
    }
    let mut loops = Vec::new();
    for (name, range) in &line.loops {
        let name = new_choice(name, globals, &loops);
        let range = lowering.range(range)?;
        lowering.locals.push(Meaning::Plain(Expr::name(&name)));
        loops.push(Loop { name, range });
    }
    let part = |part: &Vec<Term>| part.iter().map(|number| lowering.expr(number)).collect();
    let parts = parts.iter().map(part).collect::<Result<_>>()?;
    let guard = line.guard.as_ref().map(|guard| lowering.expr(guard)).transpose()?;
    let guard =
        if tests.is_empty() { guard } else { Some(Expr::all(tests.into_iter().chain(guard))) };
    Ok(MoveRule {
        mover: line.mover,
        parts,
        loops,
        guard,
        text: line.text.clone(),
        span: line.span,
    })
}

/// `name`, or one like it that none of `globals` and `loops` has. A `let` that is written
/// out may mean a global that the choice would hide.
pub(crate) fn new_choice(name: &str, globals: &[Expr], loops: &[Loop]) -> String {
    let mut name = name.to_owned();
    while globals.contains(&Expr::name(&name)) || loops.iter().any(|each| each.name == name) {
        name.push('_');
    }
    name
}
