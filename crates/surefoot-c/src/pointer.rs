//! C's pointers as Rust's references. Each takes the name that the header gives it, for messages.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::{ptr, slice};

use crate::status::{Outcome, SurefootStatus, guard};

pub fn needed<T>(pointer: Option<T>, name: &str) -> Outcome<T> {
    pointer.ok_or_else(|| SurefootStatus::NullPointer.because(format!("`{name}` is NULL")))
}

/// Checks all that can be known of an array of `count` items, each of `size` bytes.
pub fn check_array<T>(first: *const T, count: usize, size: usize, name: &str) -> Outcome {
    needed((!first.is_null()).then_some(()), name)?;
    if !first.is_aligned() {
        return Err(SurefootStatus::BadInput.because(format!("`{name}` is not aligned for its type")));
    }
    if count.checked_mul(size).is_none_or(|bytes| isize::try_from(bytes).is_err()) {
        return Err(SurefootStatus::BadInput.because(format!("`{name}` cannot have {count} items")));
    }
    Ok(())
}

pub fn check_room(capacity: usize, wanted: usize, name: &str) -> Outcome {
    if capacity < wanted {
        let message = format!("`{name}` has room for {capacity}, and {wanted} are needed");
        return Err(SurefootStatus::ShortBuffer.because(message));
    }
    Ok(())
}

pub unsafe fn array<'a, T>(first: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_array(first, count, size_of::<T>(), name)?;
    Ok(unsafe { slice::from_raw_parts(first, count) })
}

pub unsafe fn optional_array<'a, T>(first: *const T, count: usize, name: &str) -> Outcome<Option<&'a [T]>> {
    (!first.is_null()).then(|| unsafe { array(first, count, name) }).transpose()
}

pub unsafe fn optional<T: Copy>(pointer: *const T) -> Option<T> {
    (!pointer.is_null()).then(|| unsafe { pointer.read_unaligned() })
}

/// The first `wanted` items of the caller's buffer. `wanted` is not 0.
pub unsafe fn buffer<'a, T>(
    first: *mut T,
    capacity: usize,
    wanted: usize,
    name: &str,
) -> Outcome<&'a mut [MaybeUninit<T>]> {
    if capacity > 0 {
        check_array(first, capacity, size_of::<T>(), name)?;
    }
    check_room(capacity, wanted.max(1), name)?;
    Ok(unsafe { slice::from_raw_parts_mut(first.cast(), wanted) })
}

pub unsafe fn optional_text<'a>(text: *const c_char, name: &str) -> Outcome<Option<&'a str>> {
    let read = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_str()).transpose();
    read.map_err(|error| SurefootStatus::BadInput.because(format!("`{name}` is not UTF-8: {error}")))
}

pub unsafe fn text<'a>(text: *const c_char, name: &str) -> Outcome<&'a str> {
    needed(unsafe { optional_text(text, name) }?, name)
}

pub unsafe fn put<T>(place: *mut T, value: T, name: &str) -> Outcome {
    check_array(place, 1, size_of::<T>(), name)?;
    unsafe { place.write(value) };
    Ok(())
}

/// The body of a call that makes a handle.
pub unsafe fn create<T>(handle: *mut *mut T, name: &str, make: impl FnOnce() -> Outcome<T>) -> SurefootStatus {
    guard(|| unsafe {
        put(handle, ptr::null_mut(), name)?;
        put(handle, Box::into_raw(Box::new(make()?)), name)
    })
}
