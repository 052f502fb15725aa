//! What only values with cycles have: `G & H`, `5over`, `^[on]` and `^<on>`.

use grundy_core::Result;
use grundy_loopy::Name;

use super::Parser;
use super::cursor::Cursor;
use crate::{Kind, Node, functions};

impl Parser<'_> {
    /// A term, or two with `&` between them. As in CGSuite, it binds tighter than `+`.
    pub(super) fn sides(&mut self) -> Result<Node> {
        let start = self.cursor.ahead().at;
        let onside = self.product()?;
        if !self.cursor.eat("&") {
            return Ok(onside);
        }
        let sides = vec![onside, self.product()?];
        self.call(functions::named("sided"), sides, start)
    }

    /// The word, if it is written straight after a value.
    pub(super) fn over_or_under(&mut self) -> Result<Option<Node>> {
        let mut ahead = self.cursor;
        let name = match ahead.word().as_str() {
            "over" => Name::Over,
            "under" => Name::Under,
            _ => return Ok(None),
        };
        let start = std::mem::replace(&mut self.cursor, ahead).at;
        self.node(Kind::Loopy(name), start).map(Some)
    }
}

/// `[on]` or `<on>` after an up.
pub(super) fn endless_power(cursor: &mut Cursor) -> Option<Kind> {
    let mut powers = [("[on]", Name::Upon), ("<on>", Name::UpToTheOn)].into_iter();
    powers.find(|(power, _)| cursor.eat_here(power)).map(|(_, name)| Kind::Loopy(name))
}
