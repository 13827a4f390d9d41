//! Creation, reference counts, blobs and lists of arguments.

use std::ffi::c_ulong;
use std::ptr::{null, null_mut};

use super::client::*;
use crate::com::Guid;
use crate::com::platform::WideChar;
use crate::text::wide;

#[test]
fn classes_and_interfaces_that_are_not_offered_are_refused() {
    let optimizer = "ae2cd79f-cc22-453f-9b6b-b124e7a5204c";
    assert_eq!(create(optimizer, I_UNKNOWN).unwrap_err(), 0x8004_0154_u32.cast_signed());
    assert_eq!(create(COMPILER, I_BLOB).unwrap_err(), E_NOINTERFACE);
}

#[test]
fn all_interfaces_of_an_object_share_its_identity_and_count() {
    type Create = extern "system" fn(Raw, *const Guid, *const Guid, *mut Raw) -> i32;
    let create = unsafe { std::mem::transmute::<*const (), Create>(crate::com::DxcCreateInstance2 as *const ()) };
    let compiler = receive(|out| create(null_mut(), &Guid::parse(COMPILER), &Guid::parse(I_COMPILER3), out)).unwrap();
    assert_eq!(compiler.references(), 1);
    let version = compiler.query("fb6904c4-42f0-4b62-9c46-983af7da7c83").unwrap();
    assert_eq!(version.query(I_UNKNOWN).unwrap().0, compiler.query(I_UNKNOWN).unwrap().0);
    assert_eq!(compiler.references(), 2);
    drop(compiler);
    let (mut major, mut minor) = (0u32, 0u32);
    assert_eq!(call!(version, 3, &raw mut major, &raw mut minor), 0);
    assert_eq!((major, minor, version.references()), (1, 9, 1));
}

#[test]
fn a_slice_keeps_its_parent_alive_and_stays_within_it() {
    let parent = blob(b"abcdef", 0);
    let slice = |offset: u32, length: u32| receive(|out| call!(utils(), 3, parent.0, offset, length, out));
    assert_eq!(slice(4, 3).unwrap_err(), E_INVALIDARG);
    assert_eq!(slice(u32::MAX, 2).unwrap_err(), E_INVALIDARG);
    let middle = slice(2, 3).unwrap();
    assert_eq!(parent.references(), 2);
    drop(parent);
    assert_eq!(middle.bytes(), b"cde");
}

#[test]
fn a_pinned_blob_is_the_callers_memory() {
    let memory = *b"text";
    let pinned = receive(|out| call!(utils(), 4, memory.as_ptr(), 4u32, UTF8, out)).unwrap();
    assert_eq!(call!(-> *const u8, pinned, 3), memory.as_ptr());
    assert_eq!(pinned.query(I_BLOB_UTF8).unwrap_err(), E_NOINTERFACE, "it does not end in NUL");
}

#[test]
fn text_converts_between_encodings() {
    let utf16: Vec<u8> = "π 🙂".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let source = blob(&utf16, 1200);
    let widened = receive(|out| call!(utils(), 11, source.0, out)).unwrap();
    assert_eq!(wide_text(call!(-> *const WideChar, widened, 6)), "π 🙂");
    assert_eq!(receive(|out| call!(utils(), 10, widened.0, out)).unwrap().text(), "π 🙂");
}

#[test]
fn arguments_are_built_in_order_and_the_given_profile_wins() {
    let (name, profile, key, value) = (wide("a.hlsl"), wide("ps_6_0"), wide("N"), wide("2"));
    let defines = [[key.as_ptr(), value.as_ptr()], [key.as_ptr(), null()]];
    let no_entry = null::<WideChar>();
    let list = with_arguments("-T vs_6_0 -O1 /Tcs_6_0", |words, count| {
        receive(|out| call!(utils(), 14, name.as_ptr(), no_entry, profile.as_ptr(), words, count, &defines, 2u32, out))
    })
    .unwrap();
    assert_eq!(call!(list, 6, &[c"-WX".as_ptr()], 1u32), 0);
    let words =
        unsafe { std::slice::from_raw_parts(call!(-> *const *const WideChar, list, 3), call!(list, 4) as usize) };
    let words: Vec<_> = words.iter().map(|&word| wide_text(word)).collect();
    assert_eq!(words.join(" "), "a.hlsl -T ps_6_0 -O1 -D N=2 -D N -WX");
}

#[test]
fn a_copy_of_text_is_a_string_without_its_mark() {
    assert_eq!(blob(b"\xEF\xBB\xBFa\rb", UTF8).bytes(), b"a\rb\0");
    assert_eq!(blob(b"a\0", UTF8).text(), "a");
    assert_eq!(blob(b"\xEF\xBB\xBFa", 0).bytes(), b"\xEF\xBB\xBFa", "it may not be text");
}

#[test]
fn conversions_follow_the_code_page_and_keep_line_ends() {
    let as_utf8 = |bytes: &[u8], code_page| {
        let source = blob(bytes, code_page);
        receive(|out| call!(utils(), 10, source.0, out)).map(|converted| converted.text())
    };
    assert_eq!(as_utf8(b"\xE6\r", 1251).unwrap(), "ж\r");
    assert_eq!(as_utf8(b"\x95\x5C\r\n", 932).unwrap(), "表\r\n");
    assert_eq!(as_utf8(b"\xFF\xFE\0\0\xE9\0\0\0", 0).unwrap(), "é");
    assert!(as_utf8(b"\0\xD8", 1200).is_err() && as_utf8(b"a", 12345).is_err());
}

#[test]
fn a_stream_reads_a_string_up_to_its_nul() {
    let text = blob(b"abcdef", UTF8);
    let stream = receive(|out| call!(utils(), 8, text.0, out)).unwrap();
    let (mut bytes, mut count, mut position) = ([0u8; 8], 0 as c_ulong, 0u64);
    assert_eq!((call!(stream, 5, -4i64, 2u32, &raw mut position), position), (0, 2));
    assert_eq!(call!(stream, 3, bytes.as_mut_ptr(), 8 as c_ulong, &raw mut count), 1, "it is not full");
    assert_eq!(&bytes[..count as usize], b"cdef");
    assert_eq!(call!(stream, 5, 1i64, 1u32, &raw mut position), E_FAIL);
}
