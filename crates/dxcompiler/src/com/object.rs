//! Reference-counted objects: their layout, and `IUnknown`.

use std::ffi::c_void;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU32, Ordering};

use super::method::{Receiver, guarded};
use super::{Com, Guid, OutObject, Slot, Vtable};
use crate::status::{Failure, Hresult};

const UNKNOWN: Guid = Guid::parse("00000000-0000-0000-c000-000000000046");
const MAX_VTABLES: usize = 4;

/// A vtable with these methods.
macro_rules! vtable {
    ($($method:expr),* $(,)?) => { const { $crate::com::Vtable::new(&const { [$($crate::com::Slot::of($method)),*] }) } };
}

/// An [`Interface`] with these identifiers, and these methods after those of `IUnknown`.
macro_rules! interface {
    ([$($id:expr),* $(,)?], [$($method:expr),* $(,)?] $(,)?) => {{
        use $crate::com::{Interface, Slot};
        Interface {
            ids: &const { [$($id),*] },
            slots: &const { [Slot::QUERY_INTERFACE, Slot::ADD_REFERENCE, Slot::RELEASE, $(Slot::of($method)),*] },
        }
    }};
}

/// A vtable, and the interfaces that it serves. Each of those is a prefix of it.
pub struct Interface<T: 'static> {
    pub ids: &'static [Guid],
    pub slots: &'static [Slot<T>],
}

/// The state of a COM object.
pub trait Class: Send + Sync + Sized + 'static {
    const INTERFACES: &'static [Interface<Self>];

    /// Whether this particular object has an interface that its class lists.
    fn offers(&self, _id: Guid) -> bool {
        true
    }
}

/// What an interface pointer points to.
#[repr(C)]
struct Face<T> {
    vtable: Vtable<T>,
    object: *mut Object<T>,
}

struct Object<T> {
    faces: [Face<T>; MAX_VTABLES],
    references: AtomicU32,
    state: T,
}

impl<T: Class> Receiver for T {
    unsafe fn of(this: *const c_void) -> *const T {
        // SAFETY: the interface pointers of a class point to the faces of a live object.
        unsafe { &raw const (*(*this.cast::<Face<T>>()).object).state }
    }
}

impl Com {
    /// A new object, seen through the first of its interfaces.
    pub fn new<T: Class>(state: T) -> Com {
        const { assert!(!T::INTERFACES.is_empty() && T::INTERFACES.len() <= MAX_VTABLES) };
        let object = Box::into_raw(Box::<Object<T>>::new_uninit()).cast::<Object<T>>();
        let slots = |index| T::INTERFACES.get(index).map_or(&[][..], |interface: &Interface<T>| interface.slots);
        let faces = std::array::from_fn(|index| Face { vtable: Vtable::new(slots(index)), object });
        // SAFETY: the memory is new, and its one reference goes to the result.
        unsafe {
            object.write(Object { faces, references: AtomicU32::new(1), state });
            face(object, 0)
        }
    }
}

/// # Safety
/// The object is live, and the result takes over one of its references.
unsafe fn face<T>(object: *mut Object<T>, index: usize) -> Com {
    unsafe { Com(NonNull::new_unchecked(&raw mut (*object).faces[index]).cast()) }
}

impl<T: Class> Slot<T> {
    pub const QUERY_INTERFACE: Self = Self::raw(query_interface::<T> as *const ());
    pub const ADD_REFERENCE: Self = Self::raw(add_reference::<T> as *const ());
    pub const RELEASE: Self = Self::raw(release::<T> as *const ());
}

unsafe extern "system" fn query_interface<T: Class>(
    this: *const Face<T>,
    id: Option<&Guid>,
    out: OutObject,
) -> Hresult {
    guarded(|| {
        out.give(|| {
            let id = *id.ok_or(Failure::NULL_POINTER)?;
            // SAFETY: the caller holds a reference, and the result gets one of its own.
            unsafe {
                let object = (*this).object;
                let serves = |interface: &Interface<T>| interface.ids.contains(&id) && (*object).state.offers(id);
                let index = if id == UNKNOWN { Some(0) } else { T::INTERFACES.iter().position(serves) };
                let index = index.ok_or(Failure::NO_INTERFACE)?;
                add_reference(this);
                Ok(face(object, index))
            }
        })
    })
}

unsafe extern "system" fn add_reference<T>(this: *const Face<T>) -> u32 {
    // SAFETY: the caller holds a reference.
    unsafe { (*(*this).object).references.fetch_add(1, Ordering::Relaxed).wrapping_add(1) }
}

unsafe extern "system" fn release<T>(this: *const Face<T>) -> u32 {
    // SAFETY: the caller gives up a reference. After the last, nothing else can reach the box that `Com::new` made.
    guarded(|| unsafe {
        let object = (*this).object;
        let remaining = (*object).references.fetch_sub(1, Ordering::AcqRel) - 1;
        if remaining == 0 {
            drop(Box::from_raw(object));
        }
        remaining
    })
}
