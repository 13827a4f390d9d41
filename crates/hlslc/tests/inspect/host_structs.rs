//! The generated C and Rust compile, which proves their assertions, and put a value where the shader reads it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use hlslc::reflect::Reflection;

use crate::compile;

/// The layouts that plain structs get wrong, and names that the host languages reserve.
const AWKWARD: &str = "
    struct Tail { double wide; float narrow; };
    struct Empty {};
    struct Base { half3 color; };
    struct Derived : Base { Empty nothing; uint16_t match; Tail tails[2]; float after; };
    cbuffer Scene { Tail tail; float packed_after_tail; Derived derived; float3x2 matrices[2]; float fn; double3x3 big; };
    cbuffer Placed { float late : packoffset(c3.y); int2 early : packoffset(c0); };
    float2 global[2];
    StructuredBuffer<Derived> instances;
    StructuredBuffer<float4x3> bones;
    float main() : SV_Target { return fn + late + global[1].y + instances[0].after + bones[0]._11; }";

fn reflection() -> Reflection {
    compile(AWKWARD, "-T ps_6_6 -enable-16bit-types").reflect().unwrap()
}

fn offset(name: &str) -> u32 {
    reflection().resources().variable(name).unwrap().1.start_offset
}

fn scratch(name: &str, text: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, text).unwrap();
    path
}

fn expect_success(command: &mut Command) {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?}\n{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn the_rust_items_compile() {
    let checks = format!(
        "const _: () = {{
            assert!(core::mem::offset_of!(Scene, fn_) == {} && core::mem::offset_of!(Scene, packed_after_tail) == 12);
            assert!(size_of::<bones_element>() == 48 && PLACED_REGISTER == 2);
        }};
        pub fn last_column(scene: &Scene) -> [f32; 3] {{ scene.matrices_last }}",
        offset("fn")
    );
    let path = scratch("host_structs.rs", &(reflection().to_rust().unwrap() + &checks));
    let mut command = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    command.args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "-Dwarnings", "--out-dir"]);
    expect_success(command.arg(env!("CARGO_TARGET_TMPDIR")).arg(path));
}

/// On Unix, Rust itself needs `cc` to link.
#[test]
#[cfg(unix)]
fn the_header_compiles_as_c_and_cpp() {
    scratch("host_structs.h", &reflection().to_c_header().unwrap());
    let source = format!(
        r#"#include "host_structs.h"
        static_assert(offsetof(Placed, late) == 52 && offsetof(Globals, global[1].value[1]) == 20, "");
        static_assert(offsetof(Scene, big[2].value) == {} + 64 && INSTANCES_COUNT == 1, "");
        "#,
        offset("big")
    );
    let path = scratch("host_structs.c", &source);
    let has_cpp = Command::new("c++").arg("--version").output().is_ok();
    for (compiler, language) in
        [("cc", ["-xc", "-std=c11"])].into_iter().chain(has_cpp.then_some(("c++", ["-xc++", "-std=c++11"])))
    {
        expect_success(
            Command::new(compiler).args(language).args(["-Wall", "-Wpadded", "-Werror", "-fsyntax-only"]).arg(&path),
        );
    }
}

#[test]
#[cfg(unix)]
fn headers_that_share_a_buffer_compile_together() {
    for (name, register) in [("shared_a.h", "b0"), ("shared_b.h", "b1"), ("shared_c.h", "b0")] {
        let source = format!(
            "cbuffer Frame : register({register}) {{ float2 weights[2]; }} Texture2D sky : register(t4);
            float main() : SV_Target {{ return weights[1].x + sky[uint2(0, 0)].x; }} // {name}"
        );
        scratch(name, &(compile(&source, "-T ps_6_6").reflect().unwrap().to_c_header().unwrap() + "// " + name + "\n"));
    }
    let check = |condition: &str| {
        let includes = ["a", "b", "c"].map(|name| format!("#include \"shared_{name}.h\"\n")).concat();
        let mut command = Command::new("cc");
        let path = scratch("shared.c", &format!("{includes}static_assert({condition}, \"\");\n"));
        command.args(["-std=c11", "-Wall", "-Werror", "-fsyntax-only"]).arg(path);
        command
    };
    expect_success(&mut check("sizeof(Frame) == 32 && SKY_REGISTER == 4"));
    let errors = check("FRAME_REGISTER == 0").output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&errors).contains("FRAME_REGISTER_differs_between_shaders"));
}
