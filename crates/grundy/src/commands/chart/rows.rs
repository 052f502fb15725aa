//! A chart for programs, a cell at a time: JSON and CSV.

use std::io::Write;

use grundy_core::Result;
use grundy_draw::escape;
use serde_json::json;

use super::Chart;
use super::printer::Printer;

pub(super) fn json(chart: &Chart, out: &mut dyn Write) -> Result<()> {
    let (game, names) = (json!(chart.title), json!(chart.names));
    write!(
        out,
        r#"{{"game":{game},"names":{names},"impartial":{},"may_draw":{},"count":{}"#,
        chart.is_impartial, chart.may_draw, chart.count
    )?;
    if !chart.is_count_alone {
        json_cells(chart, out)?;
    }
    Ok(out.write_all(b"}\n")?)
}

fn json_cells(chart: &Chart, out: &mut dyn Write) -> Result<()> {
    let (mut out, cells, mut rank) = (Printer::new(out), &chart.cells, 0);
    out.bytes(br#","cells":["#)?;
    for (start, mut numbers) in cells.rows() {
        for (index, last, found) in cells.shown_in_row(start) {
            if rank > 0 {
                out.bytes(b",")?;
            }
            out.bytes(br#"{"at":["#)?;
            numbers[cells.dimension - 1] = last;
            for (axis, &number) in numbers.iter().enumerate() {
                if axis > 0 {
                    out.bytes(b",")?;
                }
                // Past this, a JSON reader would round a number.
                if number <= 1 << 53 {
                    out.number(number)?
                } else {
                    out.text(&format!("\"{number}\""))?
                }
            }
            out.bytes(br#"],"type":""#)?;
            out.text(found.name())?;
            out.bytes(b"\"")?;
            if chart.words.is_some() {
                out.text(&format!(r#","word":{}"#, json!(chart.word(index))))?;
            }
            if let Some(values) = &cells.values {
                if let Some(value) = values.grundy(index) {
                    out.bytes(br#","value":""#)?;
                    out.number(value.into())?;
                    out.bytes(b"\"")?;
                } else {
                    out.text(&format!(r#","value":{}"#, json!(values.text(index))))?;
                }
            }
            if cells.lengths.is_some() {
                out.bytes(br#","length":"#)?;
                match cells.length(index) {
                    Some(length) => out.number(length.into())?,
                    None => out.bytes(b"null")?,
                }
            }
            if let Some(working) = &chart.working {
                out.text(&format!(r#","working":{}"#, json!(working[rank])))?;
            }
            out.bytes(b"}")?;
            rank += 1;
        }
    }
    out.bytes(b"]")?;
    Ok(out.flush()?)
}

pub(super) fn csv(chart: &Chart, out: &mut dyn Write) -> Result<()> {
    let cells = &chart.cells;
    let mut header: Vec<_> = chart.names.iter().map(|name| escape::csv(name)).collect();
    let extras = [
        ("type", true),
        ("value", cells.values.is_some()),
        ("length", cells.lengths.is_some()),
        ("reason", chart.working.is_some()),
    ];
    header.extend(extras.iter().filter(|(_, has)| *has).map(|(name, _)| name.to_string()));
    writeln!(out, "{}", header.join(","))?;
    let (mut out, mut working) = (Printer::new(out), chart.working.as_ref().map(|all| all.iter()));
    for (start, numbers) in cells.rows() {
        let leading = &numbers[..cells.dimension - 1];
        for (index, last, found) in cells.shown_in_row(start) {
            for &number in leading {
                out.number(number)?;
                out.bytes(b",")?;
            }
            match &chart.words {
                Some(words) => out.text(&escape::csv(&words.word_text(last)))?,
                None => out.number(last)?,
            }
            out.bytes(b",")?;
            out.text(found.name())?;
            if let Some(values) = &cells.values {
                out.bytes(b",")?;
                match values.grundy(index).ok_or_else(|| values.text(index)) {
                    Ok(value) => out.number(value.into())?,
                    Err(text) if text.contains(',') => out.text(&format!("\"{text}\""))?,
                    Err(text) => out.text(&text)?,
                }
            }
            if cells.lengths.is_some() {
                out.bytes(b",")?;
                if let Some(length) = cells.length(index) {
                    out.number(length.into())?;
                }
            }
            if let Some(step) = working.as_mut().and_then(Iterator::next) {
                out.text(&format!(",{}", escape::csv(&step.reason)))?;
            }
            out.bytes(b"\n")?;
        }
    }
    Ok(out.flush()?)
}
