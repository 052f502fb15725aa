//! The engine as a WebAssembly module, for `web/worker.js`. The worker calls
//! [`inbox`], writes a message there, and calls [`ask`].

#![cfg(target_family = "wasm")]

use std::cell::RefCell;
use std::time::Duration;

use grundy::Limits;

const TIME: Duration = Duration::from_secs(20);
/// Phones allow a page little more.
const MEMORY: usize = 512 << 20;

thread_local!(static INBOX: RefCell<Vec<u8>> = RefCell::default());

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn progress(text: *const u8, length: usize);
    safe fn reply(json: *const u8, length: usize);
}

/// Room for a message of `length` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        inbox.resize(length, 0);
        inbox.as_mut_ptr()
    })
}

/// Answers the message in the inbox.
#[unsafe(no_mangle)]
pub extern "C" fn ask() {
    let limits =
        Limits::default().memory(MEMORY).progress(|line| progress(line.as_ptr(), line.len()));
    let message = INBOX.take();
    let message = String::from_utf8_lossy(&message);
    let json = grundy::web::reply(&message, limits, TIME).to_string();
    reply(json.as_ptr(), json.len());
}
