//! The lines that say how a game ends.

use grundy_core::{Player, Result, Span};
use grundy_expr::{Parser, Token};

use super::line_text;
use crate::{Ending, Rulebook, Winner};

impl Rulebook {
    /// Whether what follows `left` or `right` is meant for an ending. A number may be
    /// called `wins`, too.
    pub(super) fn sees_ending(&self, parser: &Parser) -> bool {
        let word = parser.text(parser.span());
        let mut rest = (1..).take_while(|&ahead| *parser.peek(ahead) != Token::End);
        let may_be_named = self.knows(word)
            || rest.any(|ahead| parser.sees(ahead, "->") || parser.sees(ahead, word));
        ["wins", "loses", "win", "lose"].iter().any(|verb| parser.sees(0, verb))
            && (parser.sees(1, "when") || !may_be_named)
    }

    /// `first` is the line's first word, which has been read.
    pub(super) fn ending_line(
        &mut self,
        parser: &mut Parser,
        first: &str,
        start: Span,
    ) -> Result<()> {
        let winners = match first {
            "left" => [Winner::Player(Player::Left), Winner::Player(Player::Right)],
            "right" => [Winner::Player(Player::Right), Winner::Player(Player::Left)],
            _ => [Winner::Mover, Winner::Next],
        };
        let (winner, spelling) = match first {
            "ends" => (None, "ends".to_owned()),
            "draw" => (Some(Winner::Nobody), "draw".to_owned()),
            _ if parser.eat("wins") => (Some(winners[0]), format!("{first} wins")),
            _ if parser.eat("loses") => (Some(winners[1]), format!("{first} loses")),
            _ => {
                let help = format!(
                    "write `{first} wins when …` or `{first} loses when …`; a move starts with `move`"
                );
                return Err(parser.unexpected("`wins` or `loses`").with_help(help));
            }
        };
        parser
            .expect("when")
            .map_err(|error| error.with_help(format!("write `when` here: `{spelling} when …`")))?;
        if winner == Some(Winner::Nobody) && !self.knows("endless") && parser.eat("endless") {
            self.is_endless = true;
            return parser
                .finish()
                .map_err(|error| error.with_help("`draw when endless` is a line of its own"));
        }
        let condition = parser.condition()?;
        self.endings.push(Ending { condition, winner, text: line_text(parser, start).0 });
        Ok(())
    }
}
