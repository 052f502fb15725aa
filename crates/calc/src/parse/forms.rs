//! `*[[2], 0]`: a misère form. It is read as `misere(+-{+-{*2}, *0})`, since an impartial
//! game is its own negative, and so the switch of its options.

use grundy_core::Result;

use super::{Parser, Within};
use crate::{Kind, Node, functions};

impl Parser<'_> {
    pub(super) fn misere_form(&mut self) -> Result<Node> {
        let start = self.cursor.at;
        self.cursor.advance();
        let mut options = self.list_of("]", Self::form_sum)?;
        let game = match options.len() {
            1 => options.remove(0),
            _ => self.node(Kind::Switch(options), start)?,
        };
        self.call(functions::named("misere"), vec![game], start)
    }

    fn form_sum(&mut self) -> Result<Node> {
        let start = self.cursor.ahead().at;
        let mut terms = vec![self.form_term()?];
        while self.cursor.eat("+") {
            terms.push(self.form_term()?);
        }
        self.joined(terms, start)
    }

    fn form_term(&mut self) -> Result<Node> {
        self.cursor.skip_spaces();
        let opening = self.cursor;
        if self.cursor.sees("[") {
            let options = self.list_of("]", Self::form_sum)?;
            self.node(Kind::Switch(options), opening.at)
        } else if self.cursor.eat("(") {
            let inner = self.nested(Within::List, Self::form_sum)?;
            self.close(")", opening).map(|()| inner)
        } else if self.cursor.sees_digit() && self.path_at(opening).is_none() {
            // There are no ups here, so `10^3` can only be a power.
            self.cursor.take_while(|c| c.is_ascii_digit() || c == '^');
            let (size, _) = grundy_expr::argument(&opening.source[..self.cursor.at], opening.at)?;
            self.nimber(size, opening.at)
        } else {
            self.product()
        }
    }
}
