//! The chapters in `lean/`, put together as one file needs them.

use std::sync::LazyLock;

use grundy_kernel::{LibraryGame, Theorem};
use rustc_hash::FxHashMap;

use crate::{boards, digits, lists, steps};

/// Names, with their texts.
pub type Chapters = &'static [(&'static str, &'static str)];

macro_rules! chapters {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/lean/Grundy/", $name, ".lean")))),*]
    };
}
pub(crate) use chapters;

#[rustfmt::skip]
const COURSE: Chapters = chapters![
    "Games", "Zermelo", "Test", "Sums", "SpragueGrundy", "ValueFormulas", "Restriction",
    "MiserePiles", "LikeNim", "Nim", "Products", "Monoids", "Quotients", "OctalQuotients", "SteadyQuotients",
    "Stealing", "HexRules", "Y", "Hex", "ChompRules", "Chomp", "CutCake",
    "Alike", "Twins", "RunRules", "Runs", "Worth", "Draws", "DrawTest",
];

/// The chapters whose definitions any rules may use.
const NOTATION: [&str; 2] = ["Operators", "DigitFunctions"];

pub const RULES_HEADING: &str = "/-! # The rules -/";

pub fn all_chapters() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    [COURSE, steps::CHAPTERS, digits::CHAPTERS, lists::CHAPTERS, boards::CHAPTERS]
        .into_iter()
        .flatten()
}

/// The chapter of notation that defines this name, if one does.
pub fn chapter_of_operator(name: &str) -> Option<&'static str> {
    static DEFINED: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
        let notation = all_chapters().filter(|(chapter, _)| NOTATION.contains(chapter));
        let defined = notation.flat_map(|&(chapter, source)| {
            let heads =
                source.lines().filter_map(|line| line.strip_prefix("def ")?.split(' ').next());
            heads.map(move |name| (name, chapter))
        });
        defined.chain([("xor", "Operators")]).collect()
    });
    DEFINED.get(name).copied()
}

/// The chapters that a chapter imports, and the rest of its text.
pub fn chapter(name: &str) -> (Vec<&'static str>, String) {
    let (_, source) =
        all_chapters().find(|(known, _)| *known == name).expect("chapters import only chapters");
    let (imports, rest): (Vec<_>, Vec<_>) =
        source.lines().partition(|line| line.starts_with("import "));
    let imports = imports.iter().map(|line| line.trim_start_matches("import Grundy.")).collect();
    (imports, rest.join("\n") + "\n\n")
}

/// A file in the making.
pub struct File {
    pub text: String,
    included: Vec<String>,
}

impl File {
    pub fn new() -> Self {
        let text = "\
-- Written by grundy. `lean` checks this file with no other library.
-- To trust it, read the rules, `main_theorem` at the end, and the definitions that those
-- two use, such as \"Games and winning\". Lean's kernel checks all the rest.

";
        Self { text: text.to_owned(), included: Vec::new() }
    }

    /// Adds the rules, after the notation that they use.
    pub fn rules(&mut self, definitions: &str) {
        let statements = definitions.lines().filter(|line| !line.trim_start().starts_with("--"));
        let words = statements
            .flat_map(|line| line.split(|it: char| !it.is_alphanumeric() && !"_'«".contains(it)));
        words.filter_map(chapter_of_operator).for_each(|chapter| self.include(chapter));
        if !self.included.is_empty() {
            self.text += "open Grundy\n\n";
        }
        self.text += &format!("{RULES_HEADING}\n\n{definitions}");
    }

    /// Adds a chapter after those that it imports, unless it is there.
    pub fn include(&mut self, name: &str) {
        if !self.included.iter().any(|known| known == name) {
            self.included.push(name.to_owned());
            let (imports, text) = chapter(name);
            imports.into_iter().for_each(|name| self.include(name));
            self.text += &text;
        }
    }

    /// All so far, and the opening of the game's own proof, which Lean's usual limits would stop.
    pub fn before_proof(self) -> String {
        self.text
            + "/-! # The proof -/\n\nset_option maxRecDepth 100000\nset_option maxHeartbeats 0\n"
    }
}

/// The file for a theorem of the library, whose game and proof are chapters.
pub fn export_library(theorem: &Theorem<LibraryGame>) -> String {
    match theorem.game() {
        LibraryGame::Hex => hex(),
        LibraryGame::Chomp => chomp(),
    }
}

/// The first player wins on every square board.
fn hex() -> String {
    let mut file = File::new();
    ["HexRules", "Hex"].into_iter().for_each(|chapter| file.include(chapter));
    file.text
        + "open Grundy Hex in
/-- The first player wins Hex on the empty n × n board. -/
theorem main_theorem (n : Nat) (size : 1 ≤ n) : IsN (partizan (LeftMove n) (RightMove n)) empty :=
  first_player_wins n size
"
}

/// The first player wins on every rectangle but the poisoned square alone.
fn chomp() -> String {
    let mut file = File::new();
    ["ChompRules", "Chomp"].into_iter().for_each(|chapter| file.include(chapter));
    file.text
        + "open Grundy Chomp in
/-- The first player loses on 1 × 1, and wins on every other whole bar. -/
theorem main_theorem : IsP (impartial (Move 1 1)) whole ∧ ∀ rows cols : Nat, 1 ≤ rows ∧ 1 ≤ cols →
    ¬ (rows = 1 ∧ cols = 1) → IsN (impartial (Move rows cols)) whole :=
  ⟨poison_alone, first_player_wins⟩
"
}
