//! Lists whose members are played independently, and so are a sum.

use grundy_expr::term::{Datum, Op, Slot, Term};

use crate::{Change, FieldKind, Item, MoveLine, Rulebook, State};

impl Rulebook {
    /// Whether the position is one list, and every move replaces any one member by what
    /// depends on that member alone.
    pub fn has_independent_members(&self) -> bool {
        matches!(self.fields(), [list] if list.kind != FieldKind::Number
            && self.domain.is_empty()
            && self.endings.is_empty()
            && self.moves.iter().all(|line| line.is_in_one_member(list.kind)))
    }
}

impl MoveLine {
    fn is_in_one_member(&self, kind: FieldKind) -> bool {
        let Change::To { pattern, parts } = &self.change else { return false };
        let ([pattern], [part]) = (&pattern[..], &parts[..]) else { return false };
        let is_run: Vec<bool> =
            pattern.items().iter().map(|item| matches!(item, Item::Run(_))).collect();
        let fits_anywhere = match kind {
            FieldKind::Row => is_run == [true, false, true],
            _ => is_run == [true, false] || is_run == [false, true],
        };
        if !fits_anywhere || !matches!(part[0].op, Op::List | Op::Bag) {
            return false;
        }
        let named = pattern.items().iter().filter(|item| !matches!(item, Item::Numeral(_)));
        let runs = named.enumerate().filter(|(_, item)| matches!(item, Item::Run(_)));
        let runs: Vec<Slot> = runs.map(|(at, _)| Slot::Local(at)).collect();
        let spread_run = |item: &Term| match (&item.op, &item.parts[..]) {
            (Op::Spread, [Term { op: Op::Variable(_, slot), .. }]) if runs.contains(slot) => {
                Some(*slot)
            }
            _ => None,
        };
        let mut kept: Vec<Slot> = part[0].parts.iter().filter_map(spread_run).collect();
        kept.sort_unstable();
        let new = part[0].parts.iter().filter(|item| spread_run(item).is_none());
        let terms = new.chain(self.loops.iter().map(|(_, range)| range)).chain(&self.guard);
        let mut used = terms.flat_map(|term| term.uses(usize::MAX).slots);
        kept == runs && used.all(|slot| slot != Slot::Global(0) && !runs.contains(&slot))
    }
}

impl State {
    /// For each member of its one list, the position of that member alone.
    pub fn members_alone(&self) -> impl Iterator<Item = Self> {
        let members = self.fields()[0].members().iter();
        members.map(|member| Self::Fields([Datum::List([member.clone()].into())].into()))
    }
}
