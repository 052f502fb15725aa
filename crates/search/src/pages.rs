//! Memory for a large table. Its entries are sought at random, so with small pages nearly
//! every look-up would also miss the processor's cache of addresses.

/// Appends zeros up to the capacity, in huge pages if the system has them.
pub fn fill_with_zeros<T: Default>(words: &mut Vec<T>) {
    ask_for_huge_pages(words);
    words.resize_with(words.capacity(), T::default);
}

#[cfg(target_os = "linux")]
fn ask_for_huge_pages<T>(words: &mut Vec<T>) {
    const HUGE_PAGE: usize = 2 << 20;
    let bytes = words.capacity() * size_of::<T>();
    if bytes >= HUGE_PAGE {
        // Advice on only a part of a mapping would split it, and it could not grow in place.
        // SAFETY: `sysconf` reads a constant, and this advice changes no byte of any page.
        unsafe {
            let offset = words.as_ptr().addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
            let start = words.as_mut_ptr().wrapping_byte_sub(offset);
            libc::madvise(start.cast(), offset + bytes, libc::MADV_HUGEPAGE);
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_: &mut Vec<T>) {}
