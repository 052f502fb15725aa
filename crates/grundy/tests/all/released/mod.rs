//! What release 0.1.0 offered still works: its command lines, the files that it
//! saved, and a program written against its library. The files are in
//! `tests/released`. None of this may be edited to make a test pass.

mod commands;
mod files;
mod library;

use std::fs;

use crate::{Folder, root};

/// A folder with a copy of the release's files.
fn saved_files() -> Folder {
    let files = fs::read_dir(root().join("crates/grundy/tests/released")).unwrap();
    files.map(Result::unwrap).fold(Folder::new(), |folder, file| {
        folder.with(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap())
    })
}
