//! Turns Rust methods into the entries of a vtable. No panic unwinds out of one.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::panic::{self, AssertUnwindSafe};
use std::{mem, ptr};

use super::parameters::Parameter;
use crate::status::{self, Failure, Fallible, Hresult, Status};

/// What a method may return.
pub trait Reply {
    type Raw;
    const AFTER_PANIC: Self::Raw;
    fn into_raw(self) -> Self::Raw;
}

impl Reply for Status {
    type Raw = Hresult;
    const AFTER_PANIC: Hresult = Failure::GENERAL.code();

    fn into_raw(self) -> Hresult {
        status::code(self)
    }
}

/// For a method that can succeed in more than one way.
impl Reply for Fallible<Hresult> {
    type Raw = Hresult;
    const AFTER_PANIC: Hresult = Failure::GENERAL.code();

    fn into_raw(self) -> Hresult {
        self.unwrap_or_else(Failure::code)
    }
}

macro_rules! plain_replies {
    ($($(<$parameter:ident>)? $after_panic:literal $type:ty;)*) => {$(
        impl$(<$parameter>)? Reply for $type {
            type Raw = Self;
            const AFTER_PANIC: Self = $after_panic as Self;

            fn into_raw(self) -> Self {
                self
            }
        }
    )*};
}

plain_replies! { 0 i32; 0 u32; 0 u64; 0 usize; <T> 0 *const T; }

pub fn guarded<R: Reply>(work: impl FnOnce() -> R) -> R::Raw {
    panic::catch_unwind(AssertUnwindSafe(work)).map_or(R::AFTER_PANIC, R::into_raw)
}

/// What methods are called on.
pub trait Receiver: Sync + 'static {
    /// # Safety
    /// `this` is the interface pointer of a live object of this type.
    unsafe fn of(this: *const c_void) -> *const Self;
}

/// A function of a `&T` and of parameters that C can pass.
pub trait Method<T, Parameters>: Copy {
    const ENTRY: *const ();
}

macro_rules! methods {
    (@one $($name:ident $type:ident)*) => {
        impl<T: Receiver, R: Reply, F: Copy + Fn(&T, $($type),*) -> R, $($type: Parameter),*> Method<T, ($($type,)*)> for F {
            const ENTRY: *const () = {
                assert!(size_of::<F>() == 0);
                unsafe extern "system" fn enter<T: Receiver, R: Reply, F: Fn(&T, $($type),*) -> R, $($type),*>(
                    this: *const c_void,
                    $($name: $type),*
                ) -> R::Raw {
                    // SAFETY: only a `Slot` calls this. It was given an `F`, which has no size, so any other is the same.
                    // The caller holds a reference to the object, and `F` takes a borrow of any length.
                    let (method, receiver) = unsafe { (mem::zeroed::<F>(), &*T::of(this)) };
                    guarded(|| method(receiver, $($name),*))
                }
                enter::<T, R, F, $($type),*> as *const ()
            };
        }
    };
    () => { methods!(@one); };
    ($first_name:ident $first_type:ident $($rest:ident)*) => {
        methods!(@one $first_name $first_type $($rest)*);
        methods!($($rest)*);
    };
}

methods!(a P1 b P2 c P3 d P4 e P5 f P6 g P7 h P8 i P9 j P10 k P11 l P12);

/// One entry of a vtable of `T`.
#[repr(transparent)]
pub struct Slot<T>(*const (), PhantomData<T>);

impl<T> Slot<T> {
    pub const fn of<Parameters, F: Method<T, Parameters>>(_: F) -> Self {
        Self::raw(F::ENTRY)
    }

    pub(super) const fn raw(function: *const ()) -> Self {
        Slot(function, PhantomData)
    }
}

/// The address of a constant table of [`Slot`]s.
#[repr(transparent)]
pub struct Vtable<T>(*const Slot<T>);

// SAFETY: it points to a constant, which holds only the addresses of functions.
unsafe impl<T> Send for Vtable<T> {}
// SAFETY: as above.
unsafe impl<T> Sync for Vtable<T> {}

impl<T> Vtable<T> {
    pub const fn new(slots: &'static [Slot<T>]) -> Self {
        Vtable(slots.as_ptr())
    }
}

/// An object without `IUnknown`, which lives as long as the one that handed it out.
#[repr(C)]
pub struct SubObject<T> {
    vtable: Vtable<Self>,
    /// `None` in the object that D3D12 returns for a bad index or name, all of whose methods fail.
    pub value: Option<T>,
}

impl<T> SubObject<T> {
    pub const fn new(vtable: Vtable<Self>, value: Option<T>) -> Self {
        SubObject { vtable, value }
    }

    pub fn is(&self, other: *const Self) -> bool {
        ptr::eq(self, other)
    }
}

impl<T: Sync + 'static> Receiver for SubObject<T> {
    unsafe fn of(this: *const c_void) -> *const Self {
        this.cast()
    }
}
