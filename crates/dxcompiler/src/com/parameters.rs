//! The types of parameters that are pointers. Each has the layout of its C counterpart, and may be null.
//!
//! They carry no lifetime, so a method must not keep one after it returns.

use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_ulong};
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ptr::NonNull;

use widestring::WideCStr;

use super::memory::elements;
use super::platform::WideChar;
use super::{Com, Guid};
use crate::status::{Failure, Fallible, Status};
use crate::text::CodePage;

/// What a method may take. No reference is among these, since a method could ask for one that outlasts the call.
/// Only this folder can name the trait, and so add to them.
pub trait Parameter {}

impl Parameter for i32 {}
impl Parameter for u32 {}
impl Parameter for i64 {}
impl Parameter for u64 {}
impl<T> Parameter for *const T {}
impl<T> Parameter for *mut T {}
impl<T> Parameter for Ref<T> {}
impl<T> Parameter for Out<T> {}
impl<T> Parameter for Lent<T> {}
impl<T, Role> Parameter for Array<T, Role> {}
impl<T, Role> Parameter for Count<T, Role> {}
impl Parameter for CodePage {}
impl Parameter for WideString {}
impl Parameter for NarrowString {}
impl Parameter for Room {}
impl Parameter for RoomSize {}

/// A value that the caller passes by its address.
#[repr(transparent)]
pub struct Ref<T>(*const T);

impl<T> Ref<T> {
    pub fn get(&self) -> Option<&T> {
        // SAFETY: it lasts for the call, as `self` does at most.
        unsafe { self.0.as_ref() }
    }

    pub fn required(&self) -> Fallible<&T> {
        self.get().ok_or(Failure::INVALID_ARGUMENT)
    }
}

/// Where a result goes.
#[repr(transparent)]
pub struct Out<T>(*mut T);

pub type OutObject = Out<Option<Com>>;

impl<T> Out<T> {
    pub fn is_wanted(&self) -> bool {
        !self.0.is_null()
    }

    /// For the methods in which DXC takes null for an invalid argument, and not for a bad pointer.
    pub fn required(&self) -> Fallible<&Self> {
        self.is_wanted().then_some(self).ok_or(Failure::INVALID_ARGUMENT)
    }

    /// Writes only the first `size` bytes, for an interface whose struct is an older and shorter one.
    pub fn set_start(&self, value: T, size: usize) -> Status {
        let value = ManuallyDrop::new(value);
        let start = self.required()?.0.cast::<u8>();
        // SAFETY: the caller has made room for so much of a `T`.
        unsafe { start.copy_from_nonoverlapping((&raw const value).cast(), size.min(size_of::<T>())) };
        Ok(())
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
    pub fn give_as(&self, interface: &Ref<Guid>, make: impl FnOnce() -> Fallible<Com>) -> Status {
        self.give(|| make()?.query(*interface.get().ok_or(Failure::NULL_POINTER)?))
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

    /// As [`Self::required`], for the methods in which DXC takes null for a bad pointer.
    pub fn pointer(&self) -> Fallible<&T> {
        self.get().ok_or(Failure::NULL_POINTER)
    }
}

/// `LPCWSTR`
#[repr(transparent)]
pub struct WideString(*const WideChar);

impl WideString {
    pub fn get(&self) -> Option<String> {
        // SAFETY: the string ends in NUL.
        (!self.0.is_null()).then(|| unsafe { WideCStr::from_ptr_str(self.0) }.to_string_lossy())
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

/// The first of several elements. Two arrays of one method differ in `T` or in `Role`, so that each fits only its own
/// [`Count`].
#[repr(transparent)]
pub struct Array<T, Role = ()>(pub(super) *const T, PhantomData<Role>);

/// The length of an [`Array`].
#[repr(transparent)]
pub struct Count<T, Role = ()>(u32, PhantomData<*const (T, Role)>);

/// The role of memory that the caller promises to keep beyond the call, or hands over.
pub enum Kept {}

impl<T, Role> Array<T, Role> {
    pub fn with(&self, count: Count<T, Role>) -> Fallible<&[T]> {
        if self.0.is_null() && count.0 != 0 {
            return Err(Failure::INVALID_ARGUMENT);
        }
        // SAFETY: the caller has given so many.
        Ok(unsafe { elements(self.0, count.0 as usize) })
    }
}

/// Bytes for a method to write.
#[repr(transparent)]
pub struct Room(*mut u8);

/// The size of a [`Room`], as a `ULONG`, which DXC makes an `unsigned long` everywhere.
#[repr(transparent)]
pub struct RoomSize(c_ulong, PhantomData<Room>);

impl Room {
    /// Copies as many of `bytes` as fit. Tells how many, and whether they fill the room.
    pub fn fill(self, size: RoomSize, bytes: &[u8]) -> Fallible<(usize, bool)> {
        let (start, count) = (NonNull::new(self.0).ok_or(Failure::NULL_POINTER)?, bytes.len().min(size.0 as usize));
        // SAFETY: the caller has made so much room.
        unsafe { start.as_ptr().copy_from(bytes.as_ptr(), count) };
        Ok((count, count == size.0 as usize))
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
