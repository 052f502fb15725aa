//! A position as people say it: "piles of 3, 4 and 5", "a 2 × 3 board".

use grundy_core::text::{count, list};
use grundy_core::{Budget, Result};
use grundy_draw::{Graph, Grid, Picture, Square};
use grundy_values::Arena;

use super::{Position, groups};
use crate::part::{Field, Part, Quantity};

/// A board with more cells is not spelt out.
const MOST_SPELT: usize = 30;

impl Position {
    pub fn words(&self, arena: &mut Arena, budget: &Budget) -> Result<String> {
        let sizes: Option<Vec<_>> = self.parts.iter().map(|part| size(&part.fields())).collect();
        match sizes {
            _ if self.parts.is_empty() => return Ok("nothing".to_owned()),
            Some(sizes) if sizes.len() > 1 && self.one_game().is_some() => {
                return Ok(format!("pieces {}", list(&sizes, "and")));
            }
            _ => {}
        }
        let mut terms = Vec::new();
        for group in groups(&self.parts) {
            terms.push(match of_group(group) {
                Some(words) if group[0].is_negated() => format!("the negative of {words}"),
                Some(words) => words,
                None => match group[0].text(arena, budget)? {
                    text if text.contains("(\"\"") => "the empty row".to_owned(),
                    text => text,
                },
            });
        }
        Ok(terms.join(", plus "))
    }
}

fn of_group(group: &[Part]) -> Option<String> {
    let fields: Vec<Field> = group.iter().flat_map(|part| part.fields()).collect();
    if !fields.is_empty() {
        return Some(of_fields(&fields));
    }
    match group[0].picture(&[])? {
        Picture::Grid(grid) | Picture::Hex(grid) => Some(of_grid(&grid)),
        Picture::Graph(graph) => Some(of_graph(&graph)),
        Picture::Piles(_) | Picture::Text(_) => None,
    }
}

/// `2 × 3`, in the order in which the rules name the sides.
fn size(fields: &[Field]) -> Option<String> {
    let is_side = |field: &Field| matches!(field.kind, Quantity::Height | Quantity::Width);
    let [first, second] = fields else { return None };
    is_side(first).then(|| format!("{} × {}", first.values[0], second.values[0]))
}

fn with_article(size: &str, noun: &str) -> String {
    let is_vowel = size.starts_with('8') || size.starts_with("11 ") || size.starts_with("18 ");
    format!("{} {size} {noun}", if is_vowel { "an" } else { "a" })
}

fn piles(sizes: &[String]) -> String {
    match sizes {
        [] => "no piles".to_owned(),
        [one] if one == "1" => "1 chip".to_owned(),
        [one] => format!("{one} chips"),
        _ => format!("piles of {}", list(sizes, "and")),
    }
}

fn of_fields(fields: &[Field]) -> String {
    if let Some(size) = size(fields) {
        return with_article(&size, "board");
    }
    if fields.iter().all(|field| field.kind == Quantity::Pile) {
        return piles(&fields.iter().flat_map(|field| field.values.clone()).collect::<Vec<_>>());
    }
    let is_list = |field: &Field| matches!(field.kind, Quantity::Row | Quantity::Bag);
    let has_one_list = fields.iter().filter(|field| is_list(field)).count() == 1;
    let clause = |field: &Field| match is_list(field) {
        true if has_one_list => piles(&field.values),
        true => format!("{} in {}", piles(&field.values), field.name),
        false => format!("{} = {}", field.name, field.values[0]),
    };
    fields.iter().map(clause).collect::<Vec<_>>().join(", ")
}

fn of_grid(grid: &Grid) -> String {
    let rows: Vec<&[Square]> = grid.squares.chunks(grid.cols.max(1)).collect();
    let size = format!("{} × {}", rows.len(), grid.cols);
    let number_of = |kind: Square| grid.squares.iter().filter(|&&square| square == kind).count();
    let spelt = || Picture::Grid(grid.clone()).lines(false).join("|");
    match (number_of(Square::Poison), number_of(Square::Empty)) {
        (1.., _) if number_of(Square::Gone) == 0 => with_article(&size, "bar"),
        (1.., _) => {
            let length = |row: &&[Square]| row.iter().filter(|&&it| it != Square::Gone).count();
            let lengths: Vec<_> = rows.iter().map(|row| length(row).to_string()).collect();
            format!("rows of {} squares", list(&lengths, "and"))
        }
        (_, empty) if empty == grid.squares.len() => with_article(&size, "board"),
        (_, empty) if grid.squares.len() > MOST_SPELT => {
            format!("{} with {}", with_article(&size, "board"), count(empty, "empty cell"))
        }
        _ if rows.len() == 1 => format!("the row {}", spelt()),
        _ => format!("the board {}", spelt()),
    }
}

fn of_graph(graph: &Graph) -> String {
    let token = graph.vertices.iter().find(|vertex| vertex.square != Square::Empty);
    match (graph.ground, token.filter(|_| graph.is_directed), graph.vertices.len()) {
        (Some(_), ..) => format!("a drawing of {}", count(graph.edges.len(), "edge")),
        (_, Some(vertex), _) => format!("the token on {}", vertex.name),
        (.., 1) => "a graph of 1 vertex".to_owned(),
        (.., vertices) => format!("a graph of {vertices} vertices"),
    }
}
