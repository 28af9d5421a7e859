//! The engine for the browser. JSON goes in and out through one buffer, so the module needs no imports and no
//! generated glue. `extension/src/background/engine.ts` is the other side.

#![expect(unsafe_code, reason = "exporting a name counts as unsafe; there is no unsafe block")]

mod request;

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a request of `length` bytes, which the caller then writes at [`buffer`].
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) {
    BUFFER.set(vec![0; length]);
}

/// Where the request or the reply is. It moves with each call of [`reserve`] or [`answer`].
#[unsafe(no_mangle)]
pub extern "C" fn buffer() -> *mut u8 {
    BUFFER.with_borrow_mut(Vec::as_mut_ptr)
}

/// Replaces the request with its reply, and returns the reply's length.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = request::answer(buffer).into_bytes();
        buffer.len()
    })
}
