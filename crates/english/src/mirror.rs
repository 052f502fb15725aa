//! Reading a mirror strategy for a board: "play in the centre, then copy with a half turn".

use grundy_core::text::list;
use grundy_core::{Error, Result};

use crate::parser::Sentence;
use crate::{Reading, Vocabulary, read_condition};

/// Where the image of a cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Image {
    HalfTurn,
    LeftRight,
    TopBottom,
    Diagonal,
    OtherDiagonal,
}

/// What a sentence says of a mirror, which may leave some of it open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MirrorPlan {
    /// Those that it may mean.
    pub images: Vec<Image>,
    /// Whether an image has the other colour.
    pub swaps: Option<bool>,
    /// Whether the copier starts, in the centre. Otherwise the opponent does.
    pub opens: bool,
    /// The sizes that it is for, in the claim language and in words.
    pub sizes: Option<(String, String)>,
}

impl Image {
    pub const ALL: [Self; 5] =
        [Self::HalfTurn, Self::LeftRight, Self::TopBottom, Self::Diagonal, Self::OtherDiagonal];

    pub fn name(self) -> &'static str {
        ["half turn", "left-right mirror", "top-bottom mirror", "main diagonal", "other diagonal"]
            [self as usize]
    }

    /// Follows "copy each move,".
    pub fn words(self) -> &'static str {
        match self {
            Self::HalfTurn => "turned half way round the centre",
            Self::LeftRight => "reflected left to right",
            Self::TopBottom => "reflected top to bottom",
            Self::Diagonal => "reflected in the main diagonal",
            Self::OtherDiagonal => "reflected in the other diagonal",
        }
    }

    pub fn needs_square(self) -> bool {
        matches!(self, Self::Diagonal | Self::OtherDiagonal)
    }
}

impl MirrorPlan {
    pub fn reading(self) -> Reading<Self> {
        let said = |(opening, copying): (&str, &str), image: fn(Image) -> &'static str, sizes| {
            let images: Vec<_> = self.images.iter().copied().map(image).collect();
            let opening = if self.opens { opening } else { "" };
            let colours = match self.swaps {
                Some(true) => ", with colours swapped",
                Some(false) => ", with the same colours",
                None => "",
            };
            format!("{sizes}{opening}{copying}{}{colours}", list(&images, "or"))
        };
        let [formula, clause] = match &self.sizes {
            Some((formula, clause)) => [formula, clause].map(|it| format!("if {it}, ")),
            None => Default::default(),
        };
        let second = if self.opens { "" } else { "go second, and " };
        let formal = said(("centre, then ", ""), Image::name, formula);
        let words =
            said(("play in the centre, then ", "copy each move, "), Image::words, clause + second);
        Reading { meaning: self, formal, words, is_english: true }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Phrase {
    Copy,
    Images(&'static [Image]),
    Swaps(bool),
    Centre,
    Starts(bool),
    Square,
    After,
    Aside,
}

const PHRASES: [(&str, Phrase); 17] = [
    ("mirror-aside", Phrase::Aside),
    ("mirror-copy", Phrase::Copy),
    ("mirror-half-turn", Phrase::Images(&[Image::HalfTurn])),
    ("mirror-left-right", Phrase::Images(&[Image::LeftRight])),
    ("mirror-top-bottom", Phrase::Images(&[Image::TopBottom])),
    ("mirror-either-axis", Phrase::Images(&[Image::LeftRight, Image::TopBottom])),
    ("mirror-upside-down", Phrase::Images(&[Image::HalfTurn, Image::TopBottom])),
    ("mirror-diagonal", Phrase::Images(&[Image::Diagonal])),
    ("mirror-other-diagonal", Phrase::Images(&[Image::OtherDiagonal])),
    ("mirror-either-diagonal", Phrase::Images(&[Image::Diagonal, Image::OtherDiagonal])),
    ("mirror-swapped", Phrase::Swaps(true)),
    ("mirror-kept", Phrase::Swaps(false)),
    ("mirror-centre", Phrase::Centre),
    ("mirror-first", Phrase::Starts(true)),
    ("mirror-second", Phrase::Starts(false)),
    ("mirror-square", Phrase::Square),
    ("mirror-after", Phrase::After),
];
const MOST_WORDS: usize = 100;
const HELP: &str = "on a board, a strategy is a mirror: try “go second, and copy each move with \
    a half turn”, “play in the centre, then reflect left to right” or “if ___, mirror”";

/// The sizes may stand first or last, after "if" or "when".
pub fn read_mirror(text: &str, game: &Vocabulary) -> Result<Reading<MirrorPlan>> {
    let tokens = Sentence::new(text, game).tokens;
    if tokens.len() > MOST_WORDS {
        return Err(Error::bad_input("this sentence is too long to read").with_help(HELP));
    }
    let is_if = |word: &str| matches!(word, "if" | "when" | "whenever" | "where");
    let mut splits = Vec::new();
    for token in tokens.iter().skip(1) {
        let (before, after) = (&text[..token.span.start], &text[token.span.end..]);
        if is_if(&token.word) {
            splits.push((after, before));
        }
        if is_if(&tokens[0].word) && token.span.start >= tokens[0].span.end {
            splits.push((&before[tokens[0].span.end..], &text[token.span.start..]));
        }
    }
    // The longest condition first, so that none of it is passed over as an aside.
    splits.sort_by_key(|(sizes, _)| std::cmp::Reverse(sizes.len()));
    let mut fault = None;
    for (sizes, mirror) in splits {
        let Ok(plan) = plan(mirror, game) else { continue };
        match read_condition(sizes.trim_end_matches([',', '.', ':', ' ']), game) {
            Ok(sizes) if plan.sizes.is_none() => {
                return Ok(
                    MirrorPlan { sizes: Some((sizes.formal, sizes.words)), ..plan }.reading()
                );
            }
            Err(error) if error.is_limit() => return Err(error),
            _ => fault = fault.or(Some(sizes.trim())),
        }
    }
    // "When they move, …" is no condition, but one about the board must not be lost.
    let is_of_board = |sizes: &&str| sizes.split(' ').any(|word| matches!(word, "is" | "it's"));
    match (plan(text, game), fault) {
        (Ok(plan), _) if fault.filter(is_of_board).is_none() => Ok(plan.reading()),
        (Err(error), None) => Err(error),
        (_, sizes) => Err(Error::bad_input(format!(
            "grundy cannot read “{}” as the sizes of the board",
            sizes.unwrap_or_default()
        ))
        .with_help("try “if the number of rows is ___, mirror”")),
    }
}

fn phrases(text: &str, game: &Vocabulary) -> Result<Vec<(Phrase, bool)>> {
    let mut sentence = Sentence::new(text, game);
    sentence.tokens.retain(|token| {
        let is_sign = token.word.chars().all(|it| ",.;:!-–—/()°º".contains(it));
        !is_sign && !matches!(&*token.word, "a" | "an" | "the")
    });
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(token) = sentence.tokens.get(at).cloned() {
        let mut longest = None;
        for (symbol, phrase) in PHRASES {
            let ends = sentence.parse(symbol, at)?.iter().map(|it| it.1).max();
            longest =
                ends.map(|end| (end, phrase)).into_iter().chain(longest).max_by_key(|it| it.0);
        }
        let Some((end, phrase)) = longest else {
            let word: String = text[token.span.start..token.span.end].chars().take(30).collect();
            let message = format!("grundy cannot follow the sentence from `{word}` on");
            return Err(Error::bad_input(message).at(token.span).with_help(HELP));
        };
        found.push((phrase, token.word == "or"));
        at = end;
    }
    Ok(found)
}

fn plan(text: &str, game: &Vocabulary) -> Result<MirrorPlan> {
    let phrases = phrases(text, game)?;
    let two_ways = |what: &str| {
        Err(Error::bad_input(format!("this says two different things about {what}"))
            .with_help(HELP))
    };
    let (mut said, mut swaps, mut starts) = (Vec::new(), Vec::new(), Vec::new());
    let (mut copies, mut is_copying, mut has_centre, mut is_square) = (false, false, false, false);
    for &(phrase, _) in &phrases {
        match phrase {
            Phrase::Copy => (copies, is_copying) = (true, true),
            Phrase::Images(images) => {
                said.push(images);
                (copies, is_copying) = (true, true);
            }
            Phrase::Swaps(swapped) => swaps.push(swapped),
            Phrase::Centre if is_copying => has_centre = true,
            Phrase::Centre => starts.push(true),
            Phrase::Starts(first) => {
                starts.push(first);
                is_copying &= !first;
            }
            Phrase::Square => is_square = true,
            Phrase::After => is_copying = false,
            Phrase::Aside => {}
        }
    }
    if !copies {
        return Err(Error::bad_input("this does not say how to answer a move").with_help(HELP));
    }
    let is_choice = phrases.iter().any(|&(_, is_or)| is_or);
    let mut images = Image::ALL.to_vec();
    images.retain(|image| match (said.is_empty(), is_choice) {
        (true, _) => !has_centre || !image.needs_square(),
        (false, true) => said.iter().any(|some| some.contains(image)),
        (false, false) => said.iter().all(|some| some.contains(image)),
    });
    let differ = |all: &[bool]| all.contains(&true) && all.contains(&false);
    match () {
        () if images.is_empty() => return two_ways("the mirror"),
        () if differ(&swaps) => return two_ways("the colours"),
        () if differ(&starts) => return two_ways("who starts"),
        () => {}
    }
    let square = || ("rows == cols".to_owned(), "the board is a square".to_owned());
    Ok(MirrorPlan {
        images,
        swaps: swaps.first().copied(),
        opens: starts.contains(&true),
        sizes: is_square.then(square),
    })
}
