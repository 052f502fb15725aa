//! The verdict on a mirror that a student proposes, where it is no theorem.

use grundy_core::Player;
use grundy_core::text::list;
use grundy_document::{Block, Document, Text};
use grundy_draw::{Font, Grid, Picture, Scene, beside};
use grundy_english::Image;
use serde_json::{Value, json};

use crate::SearchedClaim;
use crate::report::{Report, Standing};
use crate::words::capitalised;

/// The cells across one row of pictures.
const WIDEST_ROW: usize = 24;

/// A line of play in which the copier does not win.
pub struct Beating {
    pub image: Image,
    /// The start, as it is written and as it looks.
    pub start: String,
    pub board: Grid,
    /// None, in an impartial game.
    pub copier: Option<Player>,
    pub turns: Vec<Turn>,
    pub downfall: Downfall,
}

#[derive(Clone)]
pub struct Turn {
    pub is_copiers: bool,
    pub words: String,
    /// After the move.
    pub board: Grid,
}

pub enum Downfall {
    /// No move changes these cells as the last move changed their images.
    NoImage {
        cells: Vec<usize>,
        overlaps: bool,
    },
    NoCentre,
    NoDiagonal,
    Lost,
    Drawn,
}

/// A beating, with the numbers of its start by their names.
pub type Beaten = (Beating, Vec<(String, u32)>);

impl Beating {
    fn size(&self) -> String {
        format!("${} × {}$", self.board.squares.len() / self.board.cols, self.board.cols)
    }

    fn mover(&self, is_copiers: bool) -> String {
        let who = if is_copiers { "You" } else { "The opponent" };
        let side = self.copier.map(|own| if is_copiers { own } else { own.opponent() });
        side.map_or(who.to_owned(), |side| format!("{who} ({side})"))
    }

    fn ending(&self) -> String {
        let name = |cell: &usize| Grid::cell_name(cell / self.board.cols, cell % self.board.cols);
        match &self.downfall {
            Downfall::NoImage { cells, overlaps } => {
                let cells = list(&cells.iter().map(name).collect::<Vec<_>>(), "and");
                let why =
                    if *overlaps { "The move itself is in the way" } else { "It is not legal" };
                format!("The image of that move is on {cells}. {why}, so you cannot copy it.")
            }
            Downfall::NoCentre => "You have no move in the centre of this board.".to_owned(),
            Downfall::NoDiagonal => {
                "This board is not a square, so it has no such mirror.".to_owned()
            }
            Downfall::Lost => "The game is over, and you have lost.".to_owned(),
            Downfall::Drawn => "The game is over, and it is only a draw.".to_owned(),
        }
    }

    fn write(&self, document: &mut Document) {
        let turns = self.turns.iter().zip(1..);
        let said = |(turn, number): (&Turn, usize)| {
            Text::plain(format!("Move {number}. {}: {}.", self.mover(turn.is_copiers), turn.words))
        };
        if !self.turns.is_empty() {
            document.add(Block::Cases { items: turns.clone().map(said).collect() });
        }
        let later = turns.map(|(turn, number)| (format!("move {number}"), &turn.board));
        let boards: Vec<_> = [("start".to_owned(), &self.board)].into_iter().chain(later).collect();
        for row in boards.chunks((WIDEST_ROW / (self.board.cols + 2)).max(1)) {
            let (mut scene, mut blocks) = (Scene::new("The line of play"), Vec::new());
            for (caption, board) in row {
                let (picture, mut own) = (Picture::Grid((*board).clone()), Scene::default());
                own.append_below(&Scene::of_text(caption, Font::new(15.0)), 0.0);
                own.append_below(&picture.scene("", true), 6.0);
                scene.append_right(&own, 24.0);
                blocks.push([vec![caption.clone()], picture.lines(true)].concat());
            }
            document.add(Block::Sketch { scene, lines: beside(&blocks, 4) });
        }
        document.paragraph(self.ending());
    }

    fn json(&self) -> Value {
        let why = match self.downfall {
            Downfall::NoImage { .. } => "no_image",
            Downfall::NoCentre => "no_centre",
            Downfall::NoDiagonal => "no_diagonal",
            Downfall::Lost => "loses",
            Downfall::Drawn => "draws",
        };
        let turn = |it: &Turn| {
            let picture = Picture::Grid(it.board.clone()).lines(false).join("|");
            let by = if it.is_copiers { "copier" } else { "opponent" };
            json!({ "by": by, "move": it.words, "board": picture })
        };
        let line: Vec<_> = self.turns.iter().map(turn).collect();
        json!({ "mirror": why, "position": self.start, "copier": self.copier, "line": line })
    }
}

impl SearchedClaim {
    /// `all` has a least board for each sense of the mirror, the largest last.
    pub fn mirror_beaten(&self, all: &[Beaten]) -> Report {
        let mut report = Report::new(Standing::Refuted, "a counterexample");
        let opening = format!("{}, this mirror can be beaten", self.opening());
        match all {
            [(only, _)] => {
                let size = only.size();
                report
                    .statement
                    .paragraph(format!("{opening}. The least board for that is {size}."))
            }
            _ => report
                .statement
                .paragraph(format!("{opening}, in every sense. These are the least boards:"))
                .cases(all.iter().map(|(it, _)| format!("{}: {}", it.image.name(), it.size()))),
        };
        for (beating, sizes) in all {
            let settings = sizes.iter().filter(|it| !["rows", "cols"].contains(&it.0.as_str()));
            let settings: String =
                settings.map(|(name, it)| format!(", with ${name} = {it}$")).collect();
            let lead =
                format!("{}, on {}{settings}.", capitalised(beating.image.name()), beating.size());
            let text =
                if beating.turns.is_empty() { "No move is made." } else { "Play goes like this." };
            beating.write(report.proof.step(lead, text));
            let named =
                sizes.iter().map(|(name, number)| (name.clone(), json!(number.to_string())));
            (report.counterexample, report.fault) = (Some(named.collect()), Some(beating.json()));
        }
        report
    }

    /// No play beats `image` on any of so many boards, which are all those up to `cells`.
    pub fn mirror_unbeaten(
        &self,
        image: Image,
        (cells, boards): (u64, usize),
        obstacle: &str,
    ) -> Report {
        let mut report = Report::new(Standing::Conjectured, "search");
        report.checked_to = Some(cells);
        report.statement.paragraph(format!(
            "{}, it seems that you cannot be beaten if you copy each move, {}.",
            self.opening(),
            image.words()
        ));
        report
            .proof
            .paragraph(format!(
                "Search tried every line of play on each such board of at most {cells} cells \
                 ({boards} in all). Beyond that it may fail."
            ))
            .paragraph(format!("What blocked a proof: {obstacle}."));
        report
    }
}

impl Report {
    /// Says which of several senses of a mirror the report is about.
    pub fn choose_mirror(&mut self, chosen: Image, among: &[Image]) {
        if among.len() > 1 {
            let names: Vec<_> = among.iter().map(|it| it.name()).collect();
            let mut statement = Document::default();
            statement.paragraph(format!(
                "The sentence leaves the mirror open: {}. They were tried in turn, and this is \
                 about the {}.",
                list(&names, "or"),
                chosen.name()
            ));
            self.statement = statement.append(&self.statement).clone();
        }
    }
}
