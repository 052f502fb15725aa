//! Lists between brackets.

use grundy_core::Result;

use super::cursor::{Cursor, unclosed};
use super::{Parser, Within};
use crate::Node;

impl Parser<'_> {
    /// Reads from an opening bracket to `closing`.
    pub(super) fn list(&mut self, closing: &str) -> Result<Vec<Node>> {
        self.list_of(closing, Self::expression)
    }

    pub(super) fn list_of(
        &mut self,
        closing: &str,
        item: fn(&mut Self) -> Result<Node>,
    ) -> Result<Vec<Node>> {
        let opening = self.cursor.ahead();
        self.cursor = opening;
        self.cursor.advance();
        let mut items = Vec::new();
        if self.cursor.ahead().peek().is_some() && !self.cursor.ahead().sees(closing) {
            items.push(self.nested(Within::List, item)?);
            while self.cursor.eat(",") {
                items.push(self.nested(Within::List, item)?);
            }
        }
        self.close(closing, opening)?;
        Ok(items)
    }

    pub(super) fn close(&mut self, closing: &str, opening: Cursor) -> Result<()> {
        match self.cursor.ahead().peek() {
            _ if self.cursor.eat(closing) => Ok(()),
            None => Err(unclosed(opening)),
            Some('|' | '/') if closing != "}" => Err(self.leftover()),
            Some(_) => Err(self.cursor.expected(&format!("`{closing}`"))),
        }
    }
}
