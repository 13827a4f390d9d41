//! The two symbols that the library exports.

use super::method::guarded;
use super::{Allocator, Guid, Lent, OutObject, Ref};
use crate::status::{Failure, Hresult};

#[unsafe(no_mangle)]
pub extern "system" fn DxcCreateInstance(class: Ref<Guid>, interface: Ref<Guid>, out: OutObject) -> Hresult {
    guarded(|| out.give_as(&interface, || crate::create(*class.get().ok_or(Failure::NULL_POINTER)?)))
}

/// The allocator is not used: objects free their own memory, so a caller cannot tell.
#[unsafe(no_mangle)]
pub extern "system" fn DxcCreateInstance2(
    _: Lent<Allocator>,
    class: Ref<Guid>,
    interface: Ref<Guid>,
    out: OutObject,
) -> Hresult {
    DxcCreateInstance(class, interface, out)
}
