//! The types of parameters that are pointers. Each has the layout of its C counterpart, and may be null.

use std::borrow::Cow;
use std::ffi::{CStr, c_char};
use std::marker::PhantomData;
use std::mem::ManuallyDrop;

use super::memory::elements;
use super::platform::{self, WideChar};
use super::{Com, Guid};
use crate::status::{Failure, Fallible, Status};
use crate::text::CodePage;

/// Where a result goes.
#[repr(transparent)]
pub struct Out<T>(*mut T);

pub type OutObject = Out<Option<Com>>;

impl<T> Out<T> {
    pub fn is_wanted(&self) -> bool {
        !self.0.is_null()
    }

    pub fn set(&self, value: T) -> Status {
        self.set_if_wanted(value);
        self.is_wanted().then_some(()).ok_or(Failure::NULL_POINTER)
    }

    pub fn set_if_wanted(&self, value: T) {
        if self.is_wanted() {
            // SAFETY: the caller has made room for a `T`.
            unsafe { self.0.write(value) }
        }
    }
}

impl OutObject {
    /// Hands over what `make` returns, and leaves null if that fails.
    pub fn give(&self, make: impl FnOnce() -> Fallible<Com>) -> Status {
        self.set(None)?;
        self.set(Some(make()?))
    }

    /// The same, through the interface that the caller names.
    pub fn give_as(&self, interface: Option<&Guid>, make: impl FnOnce() -> Fallible<Com>) -> Status {
        self.give(|| make()?.query(*interface.ok_or(Failure::NULL_POINTER)?))
    }
}

/// An interface pointer whose reference stays the caller's.
#[repr(transparent)]
pub struct Lent<T>(Option<ManuallyDrop<T>>, PhantomData<*const T>);

impl<T> Lent<T> {
    pub fn get(&self) -> Option<&T> {
        self.0.as_deref()
    }

    pub fn required(&self) -> Fallible<&T> {
        self.get().ok_or(Failure::INVALID_ARGUMENT)
    }
}

/// `LPCWSTR`
#[repr(transparent)]
pub struct WideString(*const WideChar);

impl WideString {
    pub fn get(&self) -> Option<String> {
        // SAFETY: the string ends in NUL.
        (!self.0.is_null()).then(|| unsafe {
            let length = (0..).take_while(|&index| *self.0.add(index) != 0).count();
            platform::narrow(elements(self.0, length))
        })
    }

    pub fn required(&self) -> Fallible<String> {
        self.get().ok_or(Failure::INVALID_ARGUMENT)
    }
}

/// `LPCSTR`
#[repr(transparent)]
pub struct NarrowString(*const c_char);

impl NarrowString {
    pub fn get(&self) -> Option<&CStr> {
        // SAFETY: the string ends in NUL.
        (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) })
    }

    pub fn required(&self) -> Fallible<Cow<'_, str>> {
        self.get().map(CStr::to_string_lossy).ok_or(Failure::INVALID_ARGUMENT)
    }
}

/// The first of several elements.
#[repr(transparent)]
pub struct Array<T>(pub(super) *const T);

/// The length of an [`Array`].
#[repr(transparent)]
pub struct Count(u32);

impl<T> Array<T> {
    /// The elements. `count` must be the parameter that the interface pairs with this one.
    pub fn with(&self, count: Count) -> Fallible<&[T]> {
        if self.0.is_null() && count.0 != 0 {
            return Err(Failure::INVALID_ARGUMENT);
        }
        // SAFETY: the caller has given so many.
        Ok(unsafe { elements(self.0, count.0 as usize) })
    }
}

/// `DxcBuffer`
#[repr(C)]
pub struct Buffer {
    start: *const u8,
    length: usize,
    pub code_page: CodePage,
}

impl Buffer {
    pub fn bytes(&self) -> &[u8] {
        // SAFETY: the caller has given so many.
        unsafe { elements(self.start, self.length) }
    }
}
