//! The release's checkpoints are resumed, and the work in them is used.

use super::saved_files;
use crate::run;

/// Each was saved with `--threads 1 --memory-limit 8K`, so that it holds far less
/// than a search from the start would save.
#[test]
fn a_finished_search_is_not_done_again() {
    let wide = format!("clobber(\"{}{}XO\")", "XO".repeat(13), ".".repeat(104));
    let folder = saved_files();
    for (name, position, outcome) in [
        ("domineering", "domineering(5, 6)", "R"),
        ("cram", "cram(5, 5)", "P"),
        ("clobber", "clobber(3, 5)", "N"),
        ("wide", &wide, "N"),
        ("nogo", "nogo(2, 5)", "N"),
        ("amazons", "amazons(\"X....|.....|....O\")", "N"),
        ("konane", "konane(\"XOXOX|OX.XO|XO.OX|OXOXO|XOXOX\")", "L"),
        ("toads", "toads-and-frogs(\"TTTT...FFFF\")", "N"),
        ("chomp", "chomp([12, 10, 9, 6, 5, 3])", "N"),
        ("hackenbush", "hackenbush(\"GRBGRBBRGGRBRBGR|GBRRBGBRGBBRRG\")", "R"),
        ("col", "col(4, 4)", "P"),
        ("snort", "snort(4, 4)", "P"),
        ("impartial", "impartial(clobber(3, 4))", "P"),
        ("sum", "domineering(5, 6) - clobber(2, 2) + {2|^}", "N"),
    ] {
        let (old, new) = (format!("{name}.ckpt"), format!("new-{name}.ckpt"));
        let saved = folder.read(&old).len();
        let [resumed, afresh] = [old, new].map(|file| {
            let line = format!("solve '{position}' --threads 1 --checkpoint {file} --json");
            assert_eq!(folder.run(&line).json()["type"], outcome, "{line}");
            folder.read(&file)
        });
        assert!(resumed != afresh, "{name}: the saved table was ignored");
        assert!(resumed.len() <= saved + saved / 4, "{name}: the saved positions were not found");
    }
}

#[test]
fn a_search_that_a_time_limit_stopped_is_finished() {
    let folder = saved_files();
    let [resumed, afresh] = ["stopped.ckpt", "new.ckpt"].map(|file| {
        let line = format!("solve clobber 4 5 --first left --threads 1 --checkpoint {file} --json");
        let solved = folder.run(&line).json();
        let after = solved["winning_moves"]["left"][0]["to"].as_str().unwrap();
        assert_eq!(
            crate::json(&format!("solve '{after}' --first right"))["right_first_wins"],
            false
        );
        folder.read(file)
    });
    assert!(resumed != afresh, "the saved table was ignored");
}

/// A checkpoint of heaps, with 15 for the last one's value, which no search would give.
fn with_marked_value(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - size_of::<u16>() - size_of::<u32>());
    bytes.extend(15u16.to_le_bytes());
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn saved_values_of_heaps_are_read_and_carried_on() {
    for (file, game, last) in [
        ("grundys-game.ckpt", "grundys-game", 300),
        ("kayles.ckpt", "kayles", 256),
        ("three-parts.ckpt", "octal code=0.9", 100),
    ] {
        let (folder, chart) = (saved_files(), format!("chart {game} --values --format bfile"));
        let marked = with_marked_value(folder.read(file));
        let folder = folder.with("marked", marked);
        let read = folder.run(&format!("{chart} --to {last} --checkpoint marked")).out;
        assert_eq!(read.lines().last(), Some(format!("{last} 15").as_str()));

        let further = folder.run(&format!("{chart} --to 400 --checkpoint {file}")).out;
        assert_eq!(further.lines().count(), 401);
        assert_eq!(further, run(&format!("{chart} --to 400")).out);
    }
}

#[test]
fn a_proof_of_a_period_resumes() {
    let proof = saved_files().run("prove kayles --checkpoint kayles.ckpt --json").json();
    assert!(proof["status"] == "proved" && proof["period"] == 12 && proof["preperiod"] == 71);
}
