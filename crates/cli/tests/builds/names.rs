//! The program under the names of DXC's programs.

use crate::project::{Project, finish};

const COMPILE: &str = "-T ps_6_6 -I include -DSTEPS=1 tint.hlsl";

#[test]
fn dxv_validates_and_signs() {
    let project = Project::new();
    let dxv = project.link_as("dxv");
    let run = |arguments| finish(&mut project.command(&dxv, arguments));
    assert!(project.run(&format!("{COMPILE} -Fo good.dxil -Fc good.ll")).is_success);
    let mut bytes = project.read("good.dxil");
    bytes[4..20].fill(0);
    project.write("unsigned.dxil", &bytes);
    for arguments in ["good.dxil", "good.ll", "unsigned.dxil -o signed.dxil", "-o=assembled.dxil good.ll"] {
        let run = run(arguments);
        assert!(run.is_success && run.output == "Validation succeeded.\n", "{arguments}: {}", run.errors);
    }
    assert!(project.read("signed.dxil") == project.read("good.dxil"));
    assert!(project.run("--validate assembled.dxil").is_success);

    project.write("wide.hlsl", "[numthreads(1, 1, 1)] void main() {}");
    let listing = project.run("-T cs_6_6 wide.hlsl").output;
    project.write("wide.ll", listing.replace("!{i32 1, i32 1, i32 1}", "!{i32 2000, i32 1, i32 1}"));
    assert!(project.run("--assemble wide.ll -Vd -Fo wide.dxil").is_success);
    bytes[4] = 1;
    project.write("damaged.dxil", bytes);
    for (arguments, error) in [
        ("wide.ll -o never", "2000"),
        ("wide.dxil -o never", "2000"),
        ("damaged.dxil -o never", "digest"),
        ("tint.hlsl", "tint.hlsl:1:"),
        ("good.dxil -o good.dxil", "the output 'good.dxil'"),
        ("good.dxil good.ll", "one input"),
        ("good.dxil -o", "needs a value"),
        ("", "no input file"),
    ] {
        let run = run(arguments);
        assert!(!run.is_success && run.output.is_empty() && run.errors.contains(error), "{arguments}: {}", run.errors);
    }
    assert!(!project.path("never").exists());
}

/// The switches of MSBuild's task `FXC`, in a response file as its C++ tasks write one.
#[test]
fn dxc_reads_the_command_line_of_visual_studio() {
    let project = Project::new();
    let switches = r#"/I"no such folder\\" /I"include" /D STEPS=2 /D "FOG" /Zi /E"main" /Od /Vn"g_tint" /WX
        /Fh"tint shader.h" /Fo"tint shader.cso" /Fc"tint.asm" /T ps_6_6 /nologo /all_resources_bound
        /enable_unbounded_descriptor_tables "tint.hlsl""#;
    let text = format!("\u{feff}{}\r\n", switches.replace('\n', " "));
    project.write("task.rsp", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    project.succeed(&project.link_as("dxc"), &["@task.rsp"]);
    assert!(project.read("tint shader.h").starts_with(b"const unsigned char g_tint[]"));
    assert!(project.succeed(crate::project::HLSLC, &["-dumpbin", "tint shader.cso"]).contains("!DICompileUnit"));
}
