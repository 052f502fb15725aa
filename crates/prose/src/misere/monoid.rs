//! A misère quotient written out, for a reader and as JSON.

use grundy_core::text::{count, list};
use grundy_document::Document;
use grundy_kernel::Repeat;
use grundy_kernel::misere::{Element, Monoid, Quotient, Word};
use serde_json::{Value, json};

use crate::periodic::{MAX_SHOWN, rows};

/// More relations or P-elements than this are left to JSON.
const MOST_LISTED: usize = 120;
const IN_JSON: &str = "`--json` has them all.";

/// a to z, then a2 to z2, and so on.
fn generator(place: usize) -> String {
    let letter = char::from(b'a' + (place % 26) as u8);
    if place < 26 { letter.into() } else { format!("{letter}{}", place / 26 + 1) }
}

fn spelled(word: &Word, times: &str) -> String {
    let power = |run: &[usize]| match run.len() {
        1 => generator(run[0]),
        exponent => format!("{}^{exponent}", generator(run[0])),
    };
    let powers: Vec<String> = word.chunk_by(usize::eq).map(power).collect();
    if powers.is_empty() { "1".to_owned() } else { powers.join(times) }
}

pub(super) fn element(monoid: &Monoid, element: Element) -> String {
    spelled(monoid.word(element), "·")
}

/// "`b·c·b = b^2·c`": the product of the factors, and its simplest word if that is another.
pub(super) fn multiplied(monoid: &Monoid, factors: &[Element]) -> String {
    let mut word: Word = factors.iter().flat_map(|&it| monoid.word(it)).copied().collect();
    word.sort_unstable();
    let mut forms = vec![spelled(&word, "·"), element(monoid, monoid.product(factors.to_vec()))];
    forms.dedup();
    format!("${}$", forms.join(" = "))
}

fn relations(monoid: &Monoid, times: &str) -> Vec<String> {
    let equation = |(left, right)| format!("{} = {}", spelled(&left, times), spelled(right, times));
    monoid.relations().into_iter().map(equation).collect()
}

/// Each pile's element, then how to multiply, then the P-elements.
pub(super) fn state(document: &mut Document, pile: &str, quotient: &Quotient) {
    let Quotient { monoid, elements, repeat, .. } = quotient;
    let shown = elements.len().min(MAX_SHOWN);
    let entry = |n: usize| elements[n].map(|it| format!("${}$", element(monoid, it)));
    rows(document, [pile, "element"], 0..shown, entry);
    if shown < elements.len() {
        document.paragraph(format!("The table shows {shown} of {}.", elements.len())).tip(IN_JSON);
    }
    if let Some(Repeat { preperiod, period }) = repeat {
        let repeats =
            format!("From ${pile} = {preperiod}$ on, the elements repeat with period {period}.");
        document.paragraph(repeats);
    }
    let mut listed = |lead: String, items: Vec<String>| {
        let mut items: Vec<String> = items.iter().map(|it| format!("${it}$")).collect();
        let more = items.split_off(items.len().min(MOST_LISTED)).len();
        items.extend((more > 0).then(|| format!("{more} more")));
        document.paragraph(format!("{lead} {}.", list(&items, "and")));
        if more > 0 {
            document.tip(IN_JSON);
        }
    };
    if monoid.generators().is_empty() {
        document.paragraph("The only element is 1, and it is no P-element.");
        return;
    }
    let elements = count(monoid.order(), "element");
    listed(
        format!(
            "There are {elements}, and no fewer will do. Multiply in any order, and simplify a \
             product by replacing a left side with its right side, as long as you can:"
        ),
        relations(monoid, "·"),
    );
    let losing: Vec<String> = monoid.p_words().into_iter().map(|it| spelled(it, "·")).collect();
    let lead = match losing.len() {
        1 => "The only P-element is".to_owned(),
        many => format!("The {many} P-elements are"),
    };
    listed(lead, losing);
}

pub(crate) fn json(quotient: &Quotient) -> Value {
    let Quotient { monoid, elements, repeat, .. } = quotient;
    let losing: Vec<String> = monoid.p_words().into_iter().map(|it| spelled(it, "*")).collect();
    let heaps = elements.iter().map(|it| it.map(|it| spelled(monoid.word(it), "*")));
    let mut object = json!({
        "order": monoid.order(),
        "p_elements": losing.len(),
        "generators": (0..monoid.generators().len()).map(generator).collect::<Vec<_>>(),
        "relations": relations(monoid, "*"),
        "p_portion": losing,
        "heaps": heaps.collect::<Vec<_>>(),
    });
    match repeat {
        Some(repeat) => {
            (object["period"], object["preperiod"]) =
                (repeat.period.into(), repeat.preperiod.into());
        }
        None => object["largest_heap"] = (elements.len() - 1).into(),
    }
    object
}
