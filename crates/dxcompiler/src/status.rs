//! `HRESULT`s as Rust results.

use std::io;
use std::sync::PoisonError;

pub type Hresult = i32;
pub const S_OK: Hresult = 0;
pub const S_FALSE: Hresult = 1;

pub type Fallible<T> = Result<T, Failure>;
/// What a method that returns an `HRESULT` returns here.
pub type Status = Fallible<()>;
pub const NOT_IMPLEMENTED: Status = Err(Failure::NOT_IMPLEMENTED);

/// An `HRESULT` that tells of a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failure(u32);

impl Failure {
    pub const NOT_IMPLEMENTED: Self = Self(0x8000_4001);
    pub const NO_INTERFACE: Self = Self(0x8000_4002);
    pub const NULL_POINTER: Self = Self(0x8000_4003);
    /// `E_FAIL`
    pub const GENERAL: Self = Self(0x8000_4005);
    pub const OUT_OF_BOUNDS: Self = Self(0x8000_000B);
    pub const INVALID_STORAGE_FUNCTION: Self = Self(0x8003_0001);
    pub const STORAGE_ACCESS_DENIED: Self = Self(0x8003_0005);
    pub const CLASS_NOT_REGISTERED: Self = Self(0x8004_0154);
    pub const FILE_NOT_FOUND: Self = Self(0x8007_0002);
    pub const ACCESS_DENIED: Self = Self(0x8007_0005);
    pub const OUT_OF_MEMORY: Self = Self(0x8007_000E);
    pub const INVALID_ARGUMENT: Self = Self(0x8007_0057);
    pub const INVALID_STATE: Self = Self(0x8007_139F);
    pub const VERIFICATION_FAILED: Self = Self(0x80AA_0009);
    pub const INVALID_CONTAINER: Self = Self(0x80AA_000D);
    pub const MISSING_PROGRAM: Self = Self(0x80AA_000E);
    pub const DUPLICATE_PART: Self = Self(0x80AA_0011);
    pub const MISSING_PART: Self = Self(0x80AA_0012);
    pub const INCORRECT_ROOT_SIGNATURE: Self = Self(0x80AA_0014);

    /// `HRESULT_FROM_WIN32`
    pub const fn of_system_error(code: u16) -> Self {
        Self(0x8007_0000 | code as u32)
    }

    pub const fn code(self) -> Hresult {
        self.0.cast_signed()
    }
}

pub fn code(status: Status) -> Hresult {
    status.map_or_else(Failure::code, |()| S_OK)
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if let Some(code) = error.raw_os_error().filter(|_| cfg!(windows)) {
            return Self::of_system_error(code as u16);
        }
        match error.kind() {
            io::ErrorKind::NotFound => Self::FILE_NOT_FOUND,
            io::ErrorKind::PermissionDenied => Self::ACCESS_DENIED,
            _ => Self::GENERAL,
        }
    }
}

impl From<hlslc_container::Error> for Failure {
    fn from(error: hlslc_container::Error) -> Self {
        match error {
            hlslc_container::Error::MissingPart(_) => Self::MISSING_PART,
            hlslc_container::Error::NoSuchIndex(_) => Self::OUT_OF_BOUNDS,
            hlslc_container::Error::NotAProgram(_) => Self::NOT_IMPLEMENTED,
            _ => Self::INVALID_CONTAINER,
        }
    }
}

impl From<hlslc::reflect::Error> for Failure {
    fn from(error: hlslc::reflect::Error) -> Self {
        match error {
            hlslc::reflect::Error::Container(error) => error.into(),
            _ => Self::INVALID_CONTAINER,
        }
    }
}

impl<T> From<PoisonError<T>> for Failure {
    fn from(_: PoisonError<T>) -> Self {
        Self::INVALID_STATE
    }
}
