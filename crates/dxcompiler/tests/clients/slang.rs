//! Slang's compiler, which generates HLSL and loads DXC's library to compile and link that.

use std::path::Path;
use std::process::Command;

use hlslc::inspect;

use crate::built::{LIBRARY, succeed};

const SOURCE: &str = r#"
    interface IShape { float area(); }
    struct Disc : IShape { float radius; float area() { return 3.14159 * radius * radius; } }
    float doubled<T : IShape>(T shape) { return 2 * shape.area(); }

    struct Scene { StructuredBuffer<Disc> discs; float4x4 view; Texture2D albedo; SamplerState filter; }
    ParameterBlock<Scene> scene;
    RWStructuredBuffer<float> areas;
    RaytracingAccelerationStructure world;
    struct Hit { float distance; }

    [shader("compute")] [numthreads(32, 2, 1)]
    void measure(uint id : SV_DispatchThreadID) { areas[id] = WaveActiveSum(doubled(scene.discs[id])); }

    [shader("fragment")]
    float4 shade(float2 at : TEXCOORD) : SV_Target { return mul(scene.view, scene.albedo.Sample(scene.filter, at)); }

    [shader("raygeneration")]
    void trace() {
        Hit hit = { 0 };
        RayDesc ray = { float3(0), 0, float3(0, 0, 1), 100 };
        TraceRay(world, 0, 0xff, 0, 0, 0, ray, hit);
        areas[DispatchRaysIndex().x] = hit.distance;
    }"#;

fn slangc(folder: &Path, source: &str, arguments: &str) -> Command {
    std::fs::write(folder.join("shapes.slang"), source).unwrap();
    let mut command = Command::new("slangc");
    command.current_dir(folder).env("LD_LIBRARY_PATH", LIBRARY.parent().unwrap());
    command.arg("shapes.slang").args(arguments.split(' '));
    command
}

#[test]
#[ignore = "needs slangc"]
fn compiles_to_valid_dxil() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, expected) in [
        ("-profile sm_6_6 -entry measure", "NumThreads=(32,2,1)"),
        ("-profile sm_6_0 -entry shade -O3 -matrix-layout-row-major", "@dx.op.sample.f32"),
        ("-profile sm_6_6 -entry shade -O0 -g", "!DILocation("),
        ("-profile lib_6_6 -entry trace", "@dx.op.traceRay."),
    ] {
        succeed(slangc(folder.path(), SOURCE, arguments).args(["-target", "dxil", "-o", "shapes.dxil"]));
        let container = std::fs::read(folder.path().join("shapes.dxil")).unwrap();
        inspect::validate(&container).unwrap();
        let listing = inspect::disassemble(&container).unwrap();
        assert!(listing.contains(expected) && listing.contains("hlslc"), "{arguments}\n{listing}");
    }
}

#[test]
#[ignore = "needs slangc"]
fn disassembles() {
    let folder = tempfile::tempdir().unwrap();
    let listing = succeed(&mut slangc(folder.path(), SOURCE, "-profile sm_6_6 -entry measure -target dxil-asm"));
    assert!(listing.contains("@dx.op.waveActiveOp.f32"), "{listing}");
}

#[test]
#[ignore = "needs slangc"]
fn shows_errors_that_only_the_library_finds() {
    let folder = tempfile::tempdir().unwrap();
    let source = SOURCE.replace("WaveActiveSum", "missing") + r#"float missing(float x) { __intrinsic_asm "absent"; }"#;
    let arguments = "-profile sm_6_6 -entry measure -target dxil -o shapes.dxil";
    let output = slangc(folder.path(), &source, arguments).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && errors.contains("'absent'"), "{errors}");
}
