//! What a checkpoint of a search holds: the table's dearest entries, and the games
//! and values by whose numbers their keys go.

use grundy_core::{Budget, Checkpoint, Error, Result};
use serde::{Deserialize, Serialize};

use crate::engine::table::{self, Entry, Key, Lease};
use crate::engine::{Head, Team};
use crate::forms::Forms;

/// The rest are soon found again.
const MOST_ENTRIES: usize = 1 << 21;

/// In the body, this is followed by the entries, each in Postcard's format.
#[derive(Serialize, Deserialize)]
struct Preamble {
    games: Vec<String>,
    rests: Forms,
}

pub fn save(engine: &mut Team, checkpoint: &mut Checkpoint) -> Result<()> {
    let games = engine.games.iter().map(|(name, _)| name.clone()).collect();
    let ledger = engine.ledger();
    let rests = ledger.rests().to_vec();
    let preamble = Preamble { games, rests: Forms::of(&rests, &mut ledger.arena)? };
    let failed =
        |cause: postcard::Error| Error::unsettled(format!("cannot write the checkpoint: {cause}"));
    checkpoint.save(|put| {
        let mut bytes = postcard::to_extend(&preamble, Vec::new()).map_err(failed)?;
        for entry in engine
            .table()
            .dearest_entries(MOST_ENTRIES)
            .filter(|entry| Head(entry.head).rest() != Head::VALUE)
        {
            bytes = postcard::to_extend(&entry, bytes).map_err(failed)?;
            if bytes.len() > 1 << 16 {
                put(&bytes)?;
                bytes.clear();
            }
        }
        put(&bytes)
    })
}

/// Fills an engine that has done nothing yet.
pub fn load(
    engine: &mut Team,
    body: &[u8],
    checkpoint: &Checkpoint,
    budget: &Budget,
) -> Result<()> {
    let (preamble, mut rest): (Preamble, _) =
        postcard::take_from_bytes(body).map_err(|_| checkpoint.damaged())?;
    engine.games = preamble.games.into_iter().map(|name| (name, None)).collect();
    let ledger = engine.ledger();
    let rests =
        preamble.rests.values(&mut ledger.arena, budget)?.ok_or_else(|| checkpoint.damaged())?;
    rests.iter().try_for_each(|&value| ledger.amount(value, budget).map(drop))?;
    if ledger.rests() != rests {
        return Err(checkpoint.damaged());
    }
    let limit = engine.shared.table_limit;
    let (table, lease) = (engine.table(), &mut Lease::default());
    while !rest.is_empty() {
        let entry: Entry;
        (entry, rest) = postcard::take_from_bytes(rest).map_err(|_| checkpoint.damaged())?;
        let key =
            Key { head: entry.head, body: &entry.body, hash: table::hash(entry.head, &entry.body) };
        let is_kept = Head(entry.head).rest() != Head::VALUE;
        if is_kept && table.update(key, entry.work, lease, |_| entry.facts).is_err() {
            table.make_room(entry.body.len(), limit.saturating_sub(table.bytes()));
            // An entry for which there is still no room costs only time.
            let _ = table.update(key, entry.work, lease, |_| entry.facts);
        }
    }
    Ok(())
}
