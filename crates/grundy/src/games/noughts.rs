//! Noughts and crosses, given by its moves and endings alone, tests the interface itself.

use grundy_calc::GameCall;
use grundy_core::{Budget, Player, Result, Span};
use grundy_values::Arena;

use crate::analysis::Tables;
use crate::family::{Family, Listing, Twist, Written};
use crate::part::{Endings, Part, PartMove, PartMoves, Playable};
use crate::{Answer, Command, Engine, Request, Verdict};

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

#[derive(Default, PartialEq, Eq, Hash)]
struct Noughts(Vec<u8>);

fn letter(player: Player) -> u8 {
    b"XO"[player as usize]
}

impl Family for Noughts {
    fn listing(&self) -> Listing {
        Listing::default()
    }

    fn position(&self, call: &GameCall, _: Span, _: Twist, _: &mut Tables) -> Result<Written> {
        Ok(Part::new(Self(call.arguments[0].text.clone().into())).into())
    }
}

impl Playable for Noughts {
    fn text(&self, _: &mut Arena, _: &Budget) -> Result<String> {
        Ok(format!("noughts(\"{}\")", self.0.escape_ascii()))
    }

    fn moves(&self, player: Player, arena: &mut Arena, budget: &Budget) -> Result<PartMoves> {
        let goes_on = self.ending(player)?.is_none();
        let free = (0..9).filter(|&cell| self.0[cell] == b'.' && goes_on);
        let marked = |cell| [&self.0[..cell], &[letter(player)], &self.0[cell + 1..]].concat();
        PartMove::each_to(free.map(|cell| vec![Part::new(Self(marked(cell)))]), arena, budget)
    }

    fn is_impartial(&self) -> bool {
        false
    }

    fn endings(&self) -> Option<&dyn Endings> {
        Some(self)
    }
}

impl Endings for Noughts {
    fn ending(&self, mover: Player) -> Result<Option<Verdict>> {
        let has_line = |&one: &Player| {
            LINES.iter().any(|line| line.iter().all(|&at| self.0[at] == letter(one)))
        };
        let won =
            Player::BOTH.into_iter().find(has_line).map(|one| Verdict::from_wins(one == mover));
        Ok(won.or((!self.0.contains(&b'.')).then_some(Verdict::Draw)))
    }

    fn goal(&self, _: bool) -> String {
        "Make three in a line.".to_owned()
    }
}

fn ask(request: &Request) -> Result<Answer> {
    let mut engine = Engine::new();
    engine.games.catalogue.add("noughts", std::sync::Arc::new(Noughts::default()));
    engine.ask(request)
}

#[test]
fn draws_reach_the_answer_and_are_never_shown_as_losses() {
    let solve = |picture: &str| Request {
        all_moves: true,
        length: true,
        ..Request::new(Command::Solve, format!("noughts(\"{picture}\")"))
    };
    let empty = ask(&solve(".........")).unwrap().json().unwrap();
    assert_eq!((&empty["type"], &empty["length"]), (&"D".into(), &9.into()));
    assert_eq!((&empty["left_first"], &empty["left_first_wins"]), (&"draw".into(), &false.into()));
    assert_eq!(empty["winning_moves"]["left"].as_array().unwrap().len(), 0);

    // Against a corner only the centre draws, and a second cross wins.
    let corner = ask(&solve("X........")).unwrap();
    assert_eq!(corner.position_type().unwrap().to_string(), "NHat");
    assert_eq!(corner.verdict(Player::Right), Some(Verdict::Draw));
    let answers: Vec<_> = corner.moves(Player::Right).iter().map(|made| &made.to).collect();
    assert_eq!(answers, ["noughts(\"X...O....\")"]);

    let reply =
        Request { command: Command::Play, first: Some(Player::Right), ..solve("X........") };
    assert_eq!(ask(&reply).unwrap().json().unwrap()["prospect"], "draws");
    let tree = Request { command: Command::Tree, ..solve("XOXXOOOX.") };
    assert_eq!(ask(&tree).unwrap().json().unwrap()["type"], "D");
}
