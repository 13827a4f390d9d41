//! Calls to objects that may be the caller's own.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr::NonNull;

use super::memory::elements;
use super::parameters::Parameter;
use super::platform::WideChar;
use super::{Guid, Lent};
use crate::status::{Failure, Fallible, Hresult};
use crate::text::{self, CodePage};

/// `IDxcBlobEncoding`
pub const ENCODED_BLOB: Guid = Guid::parse("7241d424-2646-4191-97c0-98e96e42fc68");

const QUERY_INTERFACE: usize = 0;
const ADD_REFERENCE: usize = 1;
const RELEASE: usize = 2;
const BLOB_POINTER: usize = 3;
const BLOB_SIZE: usize = 4;
const BLOB_ENCODING: usize = 5;
const LOAD_SOURCE: usize = 3;
const FREE: usize = 5;

/// Calls the method in a slot. It is for the user to see that the interface has it, with these types.
macro_rules! call {
    ($object:expr, $slot:expr, fn($($argument:expr => $type:ty),*) -> $reply:ty) => {{
        let this = $object.0.as_ptr();
        let vtable = *this.cast::<*const unsafe extern "system" fn(*mut c_void, $($type),*) -> $reply>();
        (*vtable.add($slot))(this, $($argument),*)
    }};
}

/// A counted reference to any COM object.
#[repr(transparent)]
pub struct Com(pub(super) NonNull<c_void>);

// SAFETY: every `Class` is both. An object of the caller's is only touched within a call that the caller makes.
unsafe impl Send for Com {}
// SAFETY: as above.
unsafe impl Sync for Com {}

impl Com {
    pub fn query(&self, id: Guid) -> Fallible<Com> {
        let mut found = None;
        // SAFETY: every object has `IUnknown`.
        let status =
            unsafe { call!(self, QUERY_INTERFACE, fn(&id => &Guid, &mut found => &mut Option<Com>) -> Hresult) };
        received(status, found).ok_or(Failure::NO_INTERFACE)
    }
}

/// What a failed call leaves in its result is no reference, and must not be released.
fn received<T>(status: Hresult, object: Option<T>) -> Option<T> {
    if status < 0 {
        std::mem::forget(object);
        return None;
    }
    object
}

impl Clone for Com {
    fn clone(&self) -> Com {
        // SAFETY: every object has `IUnknown`.
        unsafe { call!(self, ADD_REFERENCE, fn() -> u32) };
        Com(self.0)
    }
}

impl Drop for Com {
    fn drop(&mut self) {
        // SAFETY: every object has `IUnknown`.
        unsafe { call!(self, RELEASE, fn() -> u32) };
    }
}

/// An `IDxcBlob`.
#[derive(Clone)]
#[repr(transparent)]
pub struct AnyBlob(Com);

impl AnyBlob {
    pub(super) fn extent(&self) -> (*mut u8, usize) {
        // SAFETY: these are the methods of `IDxcBlob`.
        unsafe { (call!(self.0, BLOB_POINTER, fn() -> *mut u8), call!(self.0, BLOB_SIZE, fn() -> usize)) }
    }

    pub fn bytes(&self) -> &[u8] {
        let (start, length) = self.extent();
        // SAFETY: a blob's memory lasts as long as the blob.
        unsafe { elements(start, length) }
    }

    pub fn code_page(&self) -> CodePage {
        let Ok(encoded) = self.0.query(ENCODED_BLOB) else { return CodePage::UNKNOWN };
        let (mut is_known, mut page) = (0, CodePage::UNKNOWN);
        // SAFETY: this is the method of `IDxcBlobEncoding`.
        unsafe { call!(encoded, BLOB_ENCODING, fn(&mut is_known => &mut i32, &mut page => &mut CodePage) -> Hresult) };
        if is_known == 0 { CodePage::UNKNOWN } else { page }
    }

    pub fn query(&self, id: Guid) -> Fallible<Com> {
        self.0.query(id)
    }
}

/// The `IDxcBlob` that a validator is given. It cannot be cloned, so nothing here reads it while it is written.
#[repr(transparent)]
pub struct EditableBlob(Lent<AnyBlob>);

/// `DxcValidatorFlags`. Only the caller can make them, and so allow an edit in place.
#[repr(transparent)]
pub struct ValidatorFlags(u32, PhantomData<EditableBlob>);

impl Parameter for EditableBlob {}
impl Parameter for ValidatorFlags {}

impl ValidatorFlags {
    const IN_PLACE: u32 = 1;

    pub fn is_in_place(&self) -> bool {
        self.0 & Self::IN_PLACE != 0
    }

    /// The other flags, which say what to check.
    pub fn scope(&self) -> u32 {
        self.0 & !Self::IN_PLACE
    }
}

impl EditableBlob {
    pub fn bytes(&self) -> Fallible<&[u8]> {
        self.0.required().map(AnyBlob::bytes)
    }

    /// Replaces the first bytes and gives the blob, if the caller has asked for that.
    pub fn overwrite(&mut self, flags: &ValidatorFlags, bytes: &[u8]) -> Option<Com> {
        let blob = self.0.get().filter(|_| flags.is_in_place())?;
        let (start, length) = blob.extent();
        // SAFETY: by asking, the caller vouches that the memory is writable and that nothing else is reading it.
        unsafe { start.copy_from(bytes.as_ptr(), bytes.len().min(length)) };
        Some(blob.0.clone())
    }
}

/// An `IDxcIncludeHandler`.
#[repr(transparent)]
pub struct AnyIncludeHandler(Com);

impl AnyIncludeHandler {
    pub fn load(&self, path: &str) -> Option<AnyBlob> {
        let (path, mut blob) = (text::wide(path), None);
        // SAFETY: this is the method of `IDxcIncludeHandler`, and the path ends in NUL.
        let status = unsafe {
            call!(self.0, LOAD_SOURCE, fn(path.as_ptr() => *const WideChar, &mut blob => &mut Option<AnyBlob>) -> Hresult)
        };
        received(status, blob)
    }
}

/// An `IMalloc`.
#[derive(Clone)]
#[repr(transparent)]
pub struct Allocator(Com);

impl Allocator {
    /// # Safety
    /// The memory came from this allocator, and is not used again.
    pub(super) unsafe fn free(&self, memory: *mut u8) {
        unsafe { call!(self.0, FREE, fn(memory => *mut u8) -> ()) }
    }
}
