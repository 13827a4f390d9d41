//! A small COM client.

use std::ffi::c_void;
use std::ptr::{null, null_mut};

use crate::com::Guid;
use crate::com::platform::WideChar;
use crate::text::wide;

pub const E_INVALIDARG: i32 = 0x8007_0057_u32.cast_signed();
pub const E_NOINTERFACE: i32 = 0x8000_4002_u32.cast_signed();
pub const E_FAIL: i32 = 0x8000_4005_u32.cast_signed();
pub const UTF8: u32 = 65001;

pub const COMPILER: &str = "73e22d93-e6ce-47f3-b5bf-f0664f39c1b0";
pub const I_UNKNOWN: &str = "00000000-0000-0000-c000-000000000046";
pub const I_BLOB: &str = "8ba5fb08-5195-40e2-ac58-0d989c3a0102";
pub const I_BLOB_UTF8: &str = "3da636c9-ba71-4024-a301-30cbf125305b";
pub const I_COMPILER3: &str = "228b4687-5a6a-4730-900c-9702b2203f54";
pub const I_RESULT: &str = "58346cda-dde7-4497-9461-6f87af5e0659";
pub const I_SHADER_REFLECTION: &str = "5a58797d-a72c-478d-8ba2-efc6b0efe88e";

pub const SHADER: &str = "
    struct Light { float3 direction; float power; };
    cbuffer Scene : register(b1) { float4 tint; Light light; }
    Texture2D<float4> albedo : register(t3, space2);
    float4 main(int3 at : TEXEL) : SV_Target { return albedo.Load(at) * tint * light.power; }";

pub type Raw = *mut c_void;

/// Calls a slot of an object's vtable with arguments of the types given. The reply is an `i32` unless named.
macro_rules! call {
    (@type $argument:expr) => { _ };
    (-> $reply:ty, $object:expr, $slot:expr $(, $argument:expr)*) => {{
        let object = &$object;
        let this: Raw = object.0;
        let method = method_in::<extern "system" fn(Raw $(, call!(@type $argument))*) -> $reply>(this, $slot);
        method(this $(, $argument)*)
    }};
    ($object:expr, $slot:expr $(, $argument:expr)*) => { call!(-> i32, $object, $slot $(, $argument)*) };
}

pub fn method_in<F: Copy>(this: Raw, slot: usize) -> F {
    assert!(!this.is_null());
    unsafe { *(*this.cast::<*const F>()).add(slot) }
}

pub fn copy_of(start: *const u8, length: usize) -> Vec<u8> {
    unsafe { std::slice::from_raw_parts(start, length) }.to_vec()
}

pub fn c_text(start: *const u8) -> String {
    unsafe { std::ffi::CStr::from_ptr(start.cast()) }.to_string_lossy().into_owned()
}

pub fn wide_text(start: *const WideChar) -> String {
    let units: Vec<_> = (0..).map(|index| unsafe { *start.add(index) }).take_while(|&unit| unit != 0).collect();
    widestring::WideStr::from_slice(&units).to_string_lossy()
}

/// An object that is not counted.
#[repr(transparent)]
pub struct Borrowed(pub Raw);

#[derive(Debug)]
pub struct Object(pub Raw);

unsafe impl Sync for Object {}

impl Drop for Object {
    fn drop(&mut self) {
        call!(self, 2);
    }
}

/// The object that a call leaves in its last parameter. A failed call must leave null.
pub fn receive(call: impl FnOnce(*mut Raw) -> i32) -> Result<Object, i32> {
    let mut raw: Raw = std::ptr::dangling_mut();
    let status = call(&raw mut raw);
    assert!(status == 0 || raw.is_null());
    if raw.is_null() { Err(status) } else { Ok(Object(raw)) }
}

impl Object {
    pub fn query(&self, interface: &str) -> Result<Object, i32> {
        receive(|out| call!(self, 0, &Guid::parse(interface), out))
    }

    pub fn references(&self) -> i32 {
        call!(self, 1);
        call!(self, 2)
    }

    pub fn bytes(&self) -> Vec<u8> {
        copy_of(call!(-> *const u8, self, 3), call!(-> usize, self, 4))
    }

    pub fn text(&self) -> String {
        let blob = self.query(I_BLOB_UTF8).unwrap();
        let text = c_text(call!(-> *const u8, blob, 6));
        assert_eq!(text.len(), call!(-> usize, blob, 7));
        text
    }

    pub fn status(&self) -> i32 {
        let mut status = 1;
        assert_eq!(call!(self, 3, &raw mut status), 0);
        status
    }

    pub fn primary(&self) -> Object {
        assert_eq!(self.status(), 0, "{}", self.errors());
        receive(|out| call!(self, 4, out)).unwrap()
    }

    pub fn errors(&self) -> String {
        receive(|out| call!(self, 5, out)).unwrap().text()
    }

    pub fn output(&self, kind: u32) -> Result<Object, i32> {
        receive(|out| call!(self, 7, kind, &Guid::parse(I_BLOB), out, null_mut::<Raw>()))
    }
}

pub fn create(class: &str, interface: &str) -> Result<Object, i32> {
    type Create = extern "system" fn(*const Guid, *const Guid, *mut Raw) -> i32;
    let create = unsafe { std::mem::transmute::<*const (), Create>(crate::com::DxcCreateInstance as *const ()) };
    receive(|out| create(&Guid::parse(class), &Guid::parse(interface), out))
}

pub fn utils() -> Object {
    create("6245d6af-66e0-48fd-80b4-4d271796748c", "4605c4cb-2019-492a-ada4-65f20bb7d67f").unwrap()
}

pub fn compiler() -> Object {
    create(COMPILER, I_COMPILER3).unwrap()
}

pub fn blob(bytes: &[u8], code_page: u32) -> Object {
    receive(|out| call!(utils(), 6, bytes.as_ptr(), bytes.len() as u32, code_page, out)).unwrap()
}

#[repr(C)]
pub struct Buffer(*const u8, usize, u32);

pub fn buffer(bytes: &[u8]) -> Buffer {
    Buffer(bytes.as_ptr(), bytes.len(), 0)
}

pub fn with_arguments<T>(line: &str, work: impl FnOnce(*const *const WideChar, u32) -> T) -> T {
    let words: Vec<_> = line.split_whitespace().map(wide).collect();
    let pointers: Vec<_> = words.iter().map(|word| word.as_ptr()).collect();
    work(if pointers.is_empty() { null() } else { pointers.as_ptr() }, pointers.len() as u32)
}

pub fn compile_with(compiler: &Object, source: &str, line: &str, handler: Raw) -> Object {
    let source = buffer(source.as_bytes());
    with_arguments(line, |words, count| {
        receive(|out| call!(compiler, 3, &source, words, count, handler, &Guid::parse(I_RESULT), out)).unwrap()
    })
}

pub fn compile(source: &str, line: &str) -> Object {
    compile_with(&compiler(), source, line, null_mut())
}

pub fn reflect(bytes: &[u8], interface: &str) -> Result<Object, i32> {
    receive(|out| call!(utils(), 13, &buffer(bytes), &Guid::parse(interface), out))
}
