//! Misère forms as text: a numeral is a nim heap, and brackets list options, the latest first.
//! As with other values, a long one gets names for its parts.

use std::cmp::Reverse;

use grundy_core::{Budget, Meter, Result};
use rustc_hash::FxHashMap;

use super::{MisereForm, MisereForms};
use crate::print::{LONG, MAX_DEPTH, MAX_LENGTH, SHORT};

/// Some forms that are not nim heaps, each with its options in the order of writing.
type Listing = Vec<(MisereForm, Vec<MisereForm>)>;

impl MisereForms {
    /// One line that the calculator reads back. Equal forms have equal texts, in any arena.
    pub fn text(&self, form: MisereForm, budget: &Budget) -> Result<String> {
        if let Some(size) = form.as_heap() {
            return Ok(format!("*[{size}]"));
        }
        let meter = &mut budget.meter();
        let listing = self.listing(form, meter)?;
        match write(&listing, false, meter)? {
            Some(text) => Ok(text),
            None => Ok(write(&listing, true, meter)?.unwrap_or_default()),
        }
    }

    /// The followers of `form`, in an order that depends on their shapes and not on their ids.
    fn listing(&self, form: MisereForm, meter: &mut Meter) -> Result<Listing> {
        let mut followers = self.stored_followers(form, meter)?;
        followers.sort_by_key(|&follower| self.birthday(follower));
        let (mut listing, mut places) = (Listing::new(), FxHashMap::default());
        for day in followers.chunk_by(|&a, &b| self.birthday(a) == self.birthday(b)) {
            let rank = |option: &MisereForm| (self.birthday(*option), places.get(option).copied());
            let start = listing.len();
            for &follower in day {
                let mut options: Vec<_> = self.options(follower).collect();
                meter.weigh(options.len() as u64)?;
                options.sort_by_key(|option| Reverse(rank(option)));
                listing.push((follower, options));
            }
            listing[start..].sort_by(|a, b| a.1.iter().map(rank).cmp(b.1.iter().map(rank)));
            places.extend((start..listing.len()).map(|place| (listing[place].0, place)));
        }
        Ok(listing)
    }
}

/// The last form of `listing`, unless that needs names and may not have them.
fn write(listing: &Listing, has_names: bool, meter: &mut Meter) -> Result<Option<String>> {
    let mut uses = FxHashMap::<MisereForm, usize>::default();
    listing.iter().flat_map(|it| &it.1).for_each(|&option| *uses.entry(option).or_default() += 1);
    let mut texts = FxHashMap::<MisereForm, (String, usize)>::default();
    let (mut whole, mut definitions) = (String::new(), Vec::new());
    for (form, options) in listing {
        meter.weigh(options.len() as u64)?;
        let written = |option: &MisereForm| match option.as_heap() {
            Some(size) => (size.to_string(), 0),
            None => texts[option].clone(),
        };
        let (parts, depths): (Vec<_>, Vec<_>) = options.iter().map(written).unzip();
        let (text, depth) = (format!("[{}]", parts.join(",")), depths.iter().max().unwrap_or(&0));
        if !has_names && (text.len() > MAX_LENGTH || *depth >= MAX_DEPTH) {
            return Ok(None);
        }
        // `*[x]` is x itself, so a lone option needs brackets of its own.
        whole = if options.len() == 1 { format!("*[{text}]") } else { format!("*{text}") };
        let most = match uses.get(form) {
            Some(1) if has_names => LONG,
            Some(_) if has_names => SHORT,
            _ => usize::MAX,
        };
        if text.len() > most {
            let name = format!("g{}", definitions.len() + 1);
            definitions.push(format!("{name} = {whole}"));
            texts.insert(*form, (name, 0));
        } else {
            texts.insert(*form, (text, depth + 1));
        }
    }
    definitions.reverse();
    let word = if definitions.is_empty() { "" } else { " where " };
    Ok(Some(whole + word + &definitions.join(", ")))
}
