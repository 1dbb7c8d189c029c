//! Structs that may grow, read and written at the size that the caller was compiled with.

use std::mem::MaybeUninit;

use crate::pointer::{check_array, check_room, put};
use crate::status::{Outcome, SurefootStatus};

/// A struct to which later versions may append fields, after any padding at its end.
///
/// # Safety
///
/// All zeros must be a valid value. One that is read must start with its `struct_size`.
pub unsafe trait Growable: Sized {
    /// The size of the fields that have no default.
    const LEAST: usize;
}

fn check_size<T: Growable>(size: usize, name: &str) -> Outcome {
    let cause = match size {
        _ if size > size_of::<T>() => "is not set, or is from a newer header than this library",
        _ if size < T::LEAST || !size.is_multiple_of(align_of::<T>()) => "is not its sizeof",
        _ => return Ok(()),
    };
    let message = format!("the struct size of `{name}` is {size}, which {cause}; here it is {}", size_of::<T>());
    Err(SurefootStatus::BadStructSize.because(message))
}

/// Fields that the caller's version lacks are zero.
pub unsafe fn read<T: Growable>(given: *const T, name: &str) -> Outcome<T> {
    check_array(given, 1, size_of::<T>(), name)?;
    let size = unsafe { given.cast::<usize>().read() };
    check_size::<T>(size, name)?;
    let mut whole = MaybeUninit::<T>::zeroed();
    unsafe {
        given.cast::<u8>().copy_to_nonoverlapping(whole.as_mut_ptr().cast(), size);
        Ok(whole.assume_init())
    }
}

/// Passes each of an array to `take`. The first one's size is the stride.
pub unsafe fn read_each<T: Growable>(
    first: *const T,
    count: usize,
    name: &str,
    mut take: impl FnMut(T) -> Outcome,
) -> Outcome {
    if count == 0 {
        return Ok(());
    }
    check_array(first, count, size_of::<T>(), name)?;
    let stride = unsafe { first.cast::<usize>().read() };
    (0..count).try_for_each(|index| {
        let item = unsafe { first.byte_add(index * stride) };
        let read = if unsafe { item.cast::<usize>().read() } == stride {
            unsafe { read(item, name) }
        } else {
            Err(SurefootStatus::BadStructSize.because("its `struct_size` is not that of the first"))
        };
        read.and_then(&mut take).map_err(|failure| failure.within(name, index))
    })
}

/// Fields that the caller's version lacks are left out.
pub unsafe fn write<T: Growable>(value: T, place: *mut T, size: usize, name: &str) -> Outcome {
    check_size::<T>(size, name)?;
    check_array(place, 1, size, name)?;
    unsafe { (&raw const value).cast::<u8>().copy_to_nonoverlapping(place.cast(), size) };
    Ok(())
}

/// The caller's array, with the place for how many items there are.
pub struct List<T> {
    pub first: *mut T,
    pub struct_size: usize,
    pub capacity: usize,
    pub count: *mut usize,
}

impl<T: Growable> List<T> {
    /// `items` is gone through twice, so that a short buffer is left as it was.
    pub unsafe fn fill<I: Iterator<Item = T>>(self, name: &str, items: impl Fn() -> I) -> Outcome {
        let (Self { first, struct_size, capacity, count }, wanted) = (self, items().count());
        check_size::<T>(struct_size, name)?;
        if capacity > 0 {
            check_array(first, capacity, struct_size, name)?;
        }
        unsafe { put(count, wanted, "count") }?;
        check_room(capacity, wanted, name)?;
        let mut items = items().enumerate();
        items.try_for_each(|(index, item)| unsafe {
            write(item, first.byte_add(index * struct_size), struct_size, name)
        })
    }
}
