//! The library and the command, as their users meet them.

mod bad_input;
mod boards;
mod charts;
mod checkpoints;
mod command_line;
mod docs;
mod draws;
mod every_length;
mod expressions;
mod goals;
mod interface;
mod introductions;
mod ladder;
mod lean;
mod limits;
mod long_searches;
mod loopy_sums;
mod mcgs;
mod misere_piles;
mod number_problems;
mod other_values;
mod own_proofs;
mod play;
mod proofs;
mod random_rules;
mod reference;
mod released;
mod rulebooks;
mod sentences;
mod sums;
mod sums_and_cycles;
mod symmetry;
mod trees;
mod user_game;
mod walnut;
mod web_board;
mod web_wording;
mod worksheets;
mod written_proofs;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use grundy::{Engine, Request};
use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_grundy");
const LADDER: &str = include_str!("../ladder.txt");

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A file of reference data, which lies beside the repository if it is there at all.
fn data(name: &str) -> Option<String> {
    let text = std::fs::read_to_string(root().join("../shared/data").join(name)).ok();
    if text.is_none() {
        // Past the test harness's capture, so that it is seen.
        let _ = writeln!(std::io::stderr(), "skipped: there is no reference file {name}");
    }
    text
}

fn ask(engine: &mut Engine, request: Value) -> Value {
    let asked: Request = serde_json::from_value(request.clone()).unwrap();
    engine
        .ask(&asked)
        .and_then(|answer| answer.json())
        .unwrap_or_else(|error| panic!("{request}: {error}"))
}

#[derive(Debug)]
struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Ran {
    fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code().unwrap_or(-1),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    }

    fn json(&self) -> Value {
        assert_eq!(self.out.lines().count(), 1, "{self:?}");
        serde_json::from_str(&self.out).unwrap()
    }
}

/// A folder to run the command in.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// `line` is split as a shell would.
    fn start(&self, line: &str) -> Child {
        let mut command = std::process::Command::new(BINARY);
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn feed(&self, line: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut child = self.start(line);
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        std::thread::spawn(move || stdin.write_all(&input));
        Ran::of(child)
    }

    fn run(&self, line: &str) -> Ran {
        self.feed(line, "")
    }

    /// Gives `line` to bash, which finds this build as `grundy`.
    fn shell(&self, line: &str) -> Ran {
        let binaries = Path::new(BINARY).parent().unwrap().display();
        let mut bash = std::process::Command::new("bash");
        bash.args(["-c", line]).current_dir(self.0.path());
        bash.env("PATH", format!("{binaries}:{}", std::env::var("PATH").unwrap()));
        bash.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Ran::of(bash.spawn().unwrap())
    }
}

fn run(line: &str) -> Ran {
    Folder::new().run(line)
}

/// The JSON of a command that must succeed.
fn json(line: &str) -> Value {
    let ran = run(&format!("{line} --json"));
    assert_eq!(ran.code, 0, "{line}: {ran:?}");
    ran.json()
}
