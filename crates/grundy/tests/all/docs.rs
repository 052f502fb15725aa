//! Runs the manual's examples.
//!
//! In a `console` block, each line after `$ ` goes to bash, and what follows must
//! be its output; `...` stands for any lines. A `game` block is saved under its
//! game's name. A picture written to `pictures/` must be the one in the manual.
//! With `BLESS=1`, outputs and pictures that differ are rewritten.

use std::fs;
use std::path::Path;

use crate::{Folder, root};

fn fits(expected: &[&str], actual: &[&str]) -> bool {
    match expected.split_first() {
        None => actual.is_empty(),
        Some((&"...", rest)) => (0..=actual.len()).any(|skipped| fits(rest, &actual[skipped..])),
        Some((line, rest)) => actual.first() == Some(line) && fits(rest, &actual[1..]),
    }
}

fn output_of(line: &str, folder: &Folder) -> String {
    let ran = folder.shell(line);
    // Reports of progress come and go with the machine's load.
    let error = ran.err.find("error: ").map_or("", |start| &ran.err[start..]);
    ran.out + error
}

/// The page as it would be with every output up to date.
fn refreshed(page: &str, folder: &Folder) -> String {
    let (mut lines, mut fresh) = (page.lines().peekable(), Vec::new());
    while let Some(line) = lines.next() {
        fresh.push(line.to_owned());
        if line == "```game" {
            let rules: Vec<&str> =
                std::iter::from_fn(|| lines.next_if(|line| *line != "```")).collect();
            let name = rules
                .iter()
                .find_map(|line| line.strip_prefix("game "))
                .unwrap()
                .split('(')
                .next()
                .unwrap();
            fs::write(folder.path(&format!("{name}.game")), rules.join("\n")).unwrap();
            fresh.extend(rules.into_iter().map(str::to_owned));
        }
        while let Some(command) =
            lines.next_if(|next| line == "```console" && next.starts_with("$ "))
        {
            let expected: Vec<&str> = std::iter::from_fn(|| {
                lines.next_if(|line| *line != "```" && !line.starts_with("$ "))
            })
            .collect();
            let output = output_of(&command[2..], folder);
            let actual: Vec<&str> = output.lines().map(str::trim_end).collect();
            fresh.push(command.to_owned());
            fresh.extend(
                if fits(&expected, &actual) { expected } else { actual }
                    .into_iter()
                    .map(str::to_owned),
            );
        }
    }
    fresh.join("\n") + "\n"
}

fn pages() -> Vec<std::path::PathBuf> {
    let manual = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    manual
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([root().join("README.md")])
        .collect()
}

#[test]
fn every_example_and_picture_is_what_the_program_gives() {
    let keep = |path: &Path, fresh: &[u8]| match fs::read(path) {
        Ok(old) if old == fresh => {}
        _ if std::env::var_os("BLESS").is_some() => fs::write(path, fresh).unwrap(),
        _ => panic!(
            "{} is out of date; BLESS=1 would write:\n{}",
            path.display(),
            String::from_utf8_lossy(fresh)
        ),
    };
    for page in pages() {
        let folder = Folder::new();
        fs::create_dir(folder.path("pictures")).unwrap();
        keep(&page, refreshed(&fs::read_to_string(&page).unwrap(), &folder).as_bytes());
        for picture in fs::read_dir(folder.path("pictures")).unwrap().map(Result::unwrap) {
            keep(
                &root().join("docs/pictures").join(picture.file_name()),
                &fs::read(picture.path()).unwrap(),
            );
        }
    }
}

#[test]
fn the_grid_game_in_the_manual_is_the_one_that_is_tested() {
    let read = |path| fs::read_to_string(root().join(path)).unwrap();
    assert!(read("docs/code.md").contains(&read("crates/games/src/grid/example.rs")));
}

#[test]
fn every_link_leads_to_a_file() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split("```").step_by(2).collect();
        for link in prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                link.contains("://") || page.parent().unwrap().join(link).exists(),
                "{link} in {}",
                page.display()
            );
        }
    }
}
