//! Status codes, their messages, and the guard that keeps panics from C.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call went. `surefoot_last_error` gives the cause in words.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum SurefootStatus {
    /// It worked.
    Ok = 0,
    /// A pointer that is needed is NULL.
    NullPointer = 1,
    /// A buffer has too little room.
    ShortBuffer = 2,
    /// A struct's size is not set, or is that of a newer header than the library's.
    BadStructSize = 3,
    /// A value, a skeleton, a clip or a file's text cannot be used.
    BadInput = 4,
    /// A fault in surefoot. Destroy the handle that the call was changing, and please report the message.
    Internal = 5,
}

pub struct Failure {
    status: SurefootStatus,
    message: String,
}

pub type Outcome<T = ()> = Result<T, Failure>;

impl SurefootStatus {
    pub(crate) fn because(self, message: impl Into<String>) -> Failure {
        Failure { status: self, message: message.into() }
    }
}

impl Failure {
    /// Says which of an array's items it is about.
    pub fn within(self, array: &str, index: usize) -> Self {
        self.status.because(format!("{array}[{index}]: {}", self.message))
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        SurefootStatus::BadInput.because(error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of a call.
pub fn guard(body: impl FnOnce() -> Outcome) -> SurefootStatus {
    let Failure { status, message } = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return SurefootStatus::Ok,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let words = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            SurefootStatus::Internal.because(format!("a fault in surefoot: {}", words.unwrap_or("no message")))
        }
    };
    let message = CString::new(message.replace('\0', "\u{fffd}")).unwrap_or_default();
    // A call from a thread's last destructors finds the message's place gone, and has only its status.
    let _ = LAST_ERROR.try_with(|last| last.replace(message));
    status
}

/// Why this thread's last failed call failed, or "" if none has. The text lasts until another fails on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(guard(|| panic!("joint {} is lost", 7)), SurefootStatus::Internal);
        let message = unsafe { std::ffi::CStr::from_ptr(surefoot_last_error()) };
        assert_eq!(message, c"a fault in surefoot: joint 7 is lost");
    }
}
