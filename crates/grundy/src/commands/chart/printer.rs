//! Writes millions of short pieces of text, with no call for each.

use std::io::{self, Write};

const CHUNK: usize = 1 << 16;
/// The most that one piece takes, unless it comes through [`Printer::text`].
const ROOM: usize = 32;
/// Numbers are written four digits at a time.
const GROUP: usize = 10_000;

pub(super) struct Printer<'a> {
    out: &'a mut dyn Write,
    buffer: Box<[u8; CHUNK + ROOM]>,
    /// At most [`CHUNK`].
    used: usize,
    /// The digits of each number below [`GROUP`], with leading zeros.
    groups: Vec<[u8; 4]>,
}

impl<'a> Printer<'a> {
    #[inline(always)]
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { out, buffer: Box::new([0; _]), used: 0, groups: groups() }
    }

    /// Adds the first `length` of `bytes`. It is quicker to copy them all.
    #[inline(always)]
    fn put<const N: usize>(&mut self, bytes: &[u8; N], length: usize) -> io::Result<()> {
        const { assert!(N <= ROOM) };
        self.buffer[self.used..][..N].copy_from_slice(bytes);
        self.used += length;
        if self.used > CHUNK { self.flush() } else { Ok(()) }
    }

    #[inline(always)]
    pub fn bytes<const N: usize>(&mut self, bytes: &[u8; N]) -> io::Result<()> {
        self.put(bytes, N)
    }

    #[inline(always)]
    pub fn text(&mut self, text: &str) -> io::Result<()> {
        text.bytes().try_for_each(
            #[inline(always)]
            |byte| self.bytes(&[byte]),
        )
    }

    #[inline(always)]
    pub fn number(&mut self, number: u64) -> io::Result<()> {
        if number >= (GROUP * GROUP) as u64 {
            return self.text(itoa::Buffer::new().format(number));
        }
        let (high, low) = (number as usize / GROUP, number as usize % GROUP);
        let first = if high > 0 { high } else { low };
        let zeros = usize::from(first < 10) + usize::from(first < 100) + usize::from(first < 1000);
        let (first, last) = (u32::from_le_bytes(self.groups[first]), self.groups[low]);
        self.put(&(first >> (8 * zeros)).to_le_bytes(), 4 - zeros)?;
        if high > 0 { self.bytes(&last) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn flush(&mut self) -> io::Result<()> {
        self.out.write_all(&self.buffer[..std::mem::take(&mut self.used)])
    }
}

fn groups() -> Vec<[u8; 4]> {
    let digits = |number: usize| [1000, 100, 10, 1].map(|place| b'0' + (number / place % 10) as u8);
    (0..GROUP).map(digits).collect()
}
