//! A chart for programs, a cell at a time: JSON, CSV and the OEIS's b-files.

use std::io::{BufWriter, Write};

use grundy_core::{Error, Result};
use grundy_draw::escape;
use serde_json::json;

use super::Chart;

/// A concrete type, so that each small write is not a call through a pointer.
type Out<'a> = BufWriter<&'a mut dyn Write>;

fn write_number(out: &mut Out, number: impl itoa::Integer) -> Result<()> {
    Ok(out.write_all(itoa::Buffer::new().format(number).as_bytes())?)
}

pub(super) fn json(chart: &Chart, out: &mut dyn Write) -> Result<()> {
    /// Past this, a JSON reader would round a number.
    const EXACT: u64 = 1 << 53;
    let (out, cells) = (&mut Out::new(out), &chart.cells);
    let (game, names) = (json!(chart.title), json!(chart.names));
    write!(
        out,
        r#"{{"game":{game},"names":{names},"impartial":{},"may_draw":{},"count":{}"#,
        chart.is_impartial, chart.may_draw, chart.count
    )?;
    if !chart.is_count_alone {
        out.write_all(br#","cells":["#)?;
        for (rank, (index, found)) in cells.shown().enumerate() {
            out.write_all(if rank == 0 { br#"{"at":["# } else { br#",{"at":["# })?;
            for (axis, &number) in cells.numbers(index).iter().enumerate() {
                out.write_all(if axis == 0 { b"" } else { b"," })?;
                if number <= EXACT {
                    write_number(out, number)?
                } else {
                    write!(out, "\"{number}\"")?
                }
            }
            for piece in [r#"],"type":""#, found.name(), "\""] {
                out.write_all(piece.as_bytes())?;
            }
            if let Some(word) = chart.word(index) {
                write!(out, r#","word":{}"#, json!(word))?;
            }
            if let Some(values) = &cells.values {
                write!(out, r#","value":{}"#, json!(values.text(index)))?;
            }
            if cells.lengths.is_some() {
                write!(out, r#","length":{}"#, json!(cells.length(index)))?;
            }
            if let Some(working) = &chart.working {
                write!(out, r#","working":{}"#, json!(working[rank]))?;
            }
            out.write_all(b"}")?;
        }
        out.write_all(b"]")?;
    }
    out.write_all(b"}\n")?;
    Ok(out.flush()?)
}

pub(super) fn csv(chart: &Chart, out: &mut dyn Write) -> Result<()> {
    let (out, cells) = (&mut Out::new(out), &chart.cells);
    let mut header: Vec<_> = chart.names.iter().map(|name| escape::csv(name)).collect();
    let extras = [
        ("type", true),
        ("value", cells.values.is_some()),
        ("length", cells.lengths.is_some()),
        ("reason", chart.working.is_some()),
    ];
    header.extend(extras.iter().filter(|(_, has)| *has).map(|(name, _)| name.to_string()));
    writeln!(out, "{}", header.join(","))?;
    for (rank, (index, found)) in cells.shown().enumerate() {
        for &number in &cells.numbers(index) {
            match chart.word(index) {
                Some(word) => out.write_all(escape::csv(&word).as_bytes())?,
                None => write_number(out, number)?,
            }
            out.write_all(b",")?;
        }
        out.write_all(found.name().as_bytes())?;
        if let Some(values) = &cells.values {
            out.write_all(b",")?;
            match values.grundy(index) {
                Some(value) => write_number(out, value)?,
                None if values.text(index).contains(',') => {
                    write!(out, "\"{}\"", values.text(index))?
                }
                None => out.write_all(values.text(index).as_bytes())?,
            }
        }
        if cells.lengths.is_some() {
            out.write_all(b",")?;
            cells.length(index).into_iter().try_for_each(|length| write_number(out, length))?;
        }
        if let Some(working) = &chart.working {
            write!(out, ",{}", escape::csv(&working[rank].reason))?;
        }
        out.write_all(b"\n")?;
    }
    Ok(out.flush()?)
}

/// Lines of `n a(n)`: the Grundy values, the lengths, or the positions of one type.
pub(super) fn bfile(chart: &Chart, out: &mut dyn Write) -> Result<()> {
    let (out, cells) = (&mut Out::new(out), &chart.cells);
    let has_terms = chart.only.is_some()
        || cells.lengths.is_some()
        || cells.values.is_some() && chart.is_impartial;
    if cells.dimension > 1 || chart.words.is_some() || !has_terms {
        return Err(Error::bad_input("a b-file holds one sequence of integers").with_help(
            "chart a game of one number, with --values (if it is impartial), --length or --only",
        ));
    }
    for (rank, (index, _)) in cells.shown().enumerate() {
        let number = cells.from + index as u64;
        match (&cells.values, cells.length(index)) {
            _ if chart.only.is_some() => writeln!(out, "{} {number}", rank + 1)?,
            (Some(values), _) if chart.is_impartial => {
                writeln!(out, "{number} {}", values.text(index))?
            }
            (_, Some(length)) => writeln!(out, "{number} {length}")?,
            (_, None) => writeln!(out, "# {number} is a draw, with no length")?,
        }
    }
    Ok(out.flush()?)
}
