//! Long work that is stopped, and resumed.

use crate::Folder;

#[test]
fn a_search_resumes_after_a_kill_and_after_a_limit() {
    let (folder, line) = (
        Folder::new(),
        "solve 'domineering(7, 7) + {1|-1}' --first left --threads 1 --checkpoint work --json",
    );
    let mut child = folder.start(line);
    while !folder.path("work").exists() {
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let mut sizes = vec![folder.read("work").len()];
    let answer = loop {
        let ran =
            folder.run(&format!("{line} --time-limit {}", 0.05 * 2f64.powi(sizes.len() as i32)));
        sizes.push(folder.read("work").len());
        if ran.code != 3 {
            break ran;
        }
    };
    assert!(sizes.last() > sizes.first());
    assert_eq!(
        answer.json()["left_first_wins"],
        folder.run(&line.replace("--checkpoint work", "")).json()["left_first_wins"]
    );
}

#[test]
fn a_damaged_checkpoint_or_anothers_is_refused_and_left() {
    for (own, other) in [
        ("solve clobber 3 4", "solve clobber 4 3"),
        ("chart grundys-game --to 900", "chart kayles --to 900"),
        ("prove kayles", "prove octal code=0.07"),
    ] {
        let folder = Folder::new();
        assert_eq!(folder.run(&format!("{own} --checkpoint work")).code, 0);
        let good = folder.read("work");
        let folder = folder.with("cut", &good[..good.len() - 9]).with("notes", "my notes");
        for (line, file) in [(other, "work"), (own, "cut"), (own, "notes")] {
            let before = folder.read(file);
            let ran = folder.run(&format!("{line} --checkpoint {file}"));
            assert!(ran.code == 2 && ran.err.contains("left as it is"), "{ran:?}");
            assert_eq!(folder.read(file), before);
        }
    }
}

#[test]
#[cfg(unix)]
fn the_draft_of_a_killed_process_is_cleared_and_no_other() {
    let (folder, line) = (Folder::new(), "chart kayles --to 900 --checkpoint work");
    let mut ended = folder.start(line);
    assert!(ended.wait().unwrap().success());
    let draft = |process: u32, count: &str| format!(".grundy-{process}-{count}.part");
    let abandoned = draft(ended.id(), "0");
    // One is locked, as by a process on another machine; one's process runs; one is no draft.
    let kept = [draft(ended.id(), "1"), draft(std::process::id(), "0"), draft(ended.id(), "notes")];
    let folder = kept.iter().fold(folder, |folder, name| folder.with(name, "half"));
    let lock = std::fs::File::open(folder.path(&kept[0])).unwrap();
    lock.lock().unwrap();
    for line in [line, "solve nim 3 --output answer.txt"] {
        std::fs::write(folder.path(&abandoned), "half").unwrap();
        assert_eq!(folder.run(line).code, 0);
        assert!(!folder.path(&abandoned).exists(), "{line}");
        assert!(kept.iter().all(|name| folder.path(name).exists()), "{line}");
    }
}
