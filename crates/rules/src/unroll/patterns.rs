//! The ways in which a pattern may fit unrolled lists, each with its tests.

use grundy_expr::term::{Lowered, Meaning, Member, Unrolled};
use grundy_rulebook::{FieldKind, FieldPattern, Item};

use super::Place;
use super::lines::Draft;

type Then<'a> = &'a mut dyn FnMut(Draft) -> Lowered<()>;

/// Calls `then` for each way, with the pattern's names and runs as further locals.
pub(super) fn fit(
    patterns: &[FieldPattern],
    (places, field): (&[Place], usize),
    draft: Draft,
    then: Then,
) -> Lowered<()> {
    let Some(pattern) = patterns.get(field) else { return then(draft) };
    let others = &mut |draft| fit(patterns, (places, field + 1), draft, then);
    match (pattern, draft.lowering.globals[field].clone()) {
        (FieldPattern::Members(items), Meaning::List(list)) => match places[field].field.kind {
            FieldKind::Row => fit_row(items, &list.members, false, draft, others),
            _ => fit_bag(items, list, None, draft, others),
        },
        (_, whole) => others(draft.naming(&pattern.items()[0], &whole.into())),
    }
}

impl Draft {
    /// With `member` present, and as `item`.
    fn naming(mut self, item: &Item, member: &Member) -> Self {
        self.tests.push(member.is_present.clone());
        self.freed.extend(member.home);
        match (item, &member.value) {
            (Item::Numeral(numeral), Meaning::Plain(number)) => {
                self.tests.push(number.clone().equals(numeral.big()));
            }
            (_, value) => self.lowering.locals.push(value.clone()),
        }
        self
    }

    /// With all of `members` absent, if they can be.
    fn lacking(mut self, members: &[Member]) -> Option<Self> {
        self.tests.extend(members.iter().map(|member| member.is_present.negated()));
        (!members.iter().any(Member::is_certain)).then_some(self)
    }
}

/// Absent members `after_run` belong to that run, so that no way is found twice.
fn fit_row(
    items: &[Item],
    row: &[Member],
    after_run: bool,
    draft: Draft,
    then: Then,
) -> Lowered<()> {
    draft.spend()?;
    let Some((item, rest)) = items.split_first() else {
        return draft.lacking(row).filter(|_| row.is_empty() || !after_run).map_or(Ok(()), then);
    };
    if let Item::Run(_) = item {
        return (0..=row.len()).try_for_each(|length| {
            let (mut draft, members) = (draft.clone(), row[..length].to_vec());
            draft.lowering.locals.push(Meaning::List(Unrolled { members, is_shuffled: false }));
            fit_row(rest, &row[length..], true, draft, then)
        });
    }
    for at in (0..row.len()).take(if after_run { 1 } else { row.len() }) {
        if let Some(draft) = draft.clone().lacking(&row[..at]) {
            fit_row(rest, &row[at + 1..], false, draft.naming(item, &row[at]), then)?;
        }
    }
    Ok(())
}

/// `run` is the local that waits for the rest.
fn fit_bag(
    items: &[Item],
    bag: Unrolled,
    run: Option<usize>,
    mut draft: Draft,
    then: Then,
) -> Lowered<()> {
    draft.spend()?;
    match (items.split_first(), run) {
        (None, None) => draft.lacking(&bag.members).map_or(Ok(()), then),
        (None, Some(local)) => {
            draft.lowering.locals[local] = Meaning::List(bag);
            then(draft)
        }
        (Some((Item::Run(_), rest)), _) => {
            let local = draft.lowering.locals.len();
            draft.lowering.locals.push(Meaning::List(Unrolled::default()));
            fit_bag(rest, bag, Some(local), draft, then)
        }
        (Some((item, rest)), _) => (0..bag.members.len()).try_for_each(|at| {
            let mut others = bag.clone();
            let member = others.members.remove(at);
            fit_bag(rest, others, run, draft.clone().naming(item, &member), then)
        }),
    }
}
