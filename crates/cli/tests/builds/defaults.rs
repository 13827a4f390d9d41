//! The files that options write when none is named, and the streams that reports go to.

use crate::project::{HLSLC, Project, finish};

const FLAGS: &str = "-T ps_6_6 -DSTEPS=1 -I include";

#[test]
fn preprocessing_writes_where_dxc_does() {
    let project = Project::new();
    let expected = project.run(&format!("{FLAGS} -P tint.hlsl -Fi -")).output;
    assert!(expected.contains("static const float scale = 2;"));
    for (arguments, file) in [
        ("-P tint.hlsl", "tint.i"),
        ("-P a.i tint.hlsl", "a.i"),
        ("tint.hlsl /P b.hlsl", "b.hlsl"),
        ("tint.hlsl -P b.hlsl", "b.hlsl"),
        ("-P tint.hlsl -Fi c.txt", "c.txt"),
    ] {
        let run = project.run(&format!("{FLAGS} {arguments}"));
        assert!(run.is_success && run.output.is_empty() && project.read(file) == expected.as_bytes(), "{arguments}");
    }
    let run = project.run(&format!("{FLAGS} -WX -P tint.hlsl -Fo a.dxil"));
    assert!(run.is_success && run.errors.contains("-Fo is ignored") && !project.path("a.dxil").exists());
}

#[test]
fn the_depfile_is_named_after_the_source() {
    let project = Project::new();
    assert!(project.run(&format!("{FLAGS} tint.hlsl -MD -Fo a.dxil")).is_success);
    assert_eq!(project.read("tint.d"), b"a.dxil: tint.hlsl \\\n  include/scale.hlsli\n");
}

#[test]
fn reports_are_comments_on_standard_output() {
    let project = Project::new();
    let run = |flag: &str| project.run(&format!("{FLAGS} tint.hlsl -Fo a.dxil {flag}"));
    assert_eq!(run("-H").output, "; Opening file [./include/scale.hlsli], stack top [0]\n");
    assert!(run("-ftime-report").output.starts_with("; preprocess"));
    assert!(run("--time-report").errors.starts_with("preprocess"));
    assert!(run("-ftime-trace").output.starts_with("; { \"traceEvents\": ["));

    for (granularity, has_phases) in [(0, true), (1_000_000_000, false)] {
        assert_eq!(run(&format!("-ftime-trace=a.json -ftime-trace-granularity={granularity}")).output, "");
        let trace: serde_json::Value = serde_json::from_slice(&project.read("a.json")).unwrap();
        let events = trace["traceEvents"].as_array().unwrap();
        assert_eq!(events.iter().any(|event| event["name"] == "parse" && event["dur"].is_u64()), has_phases);
    }
}

#[test]
fn an_empty_argument_is_an_argument() {
    let project = Project::new();
    project.write("near.hlsli", "float2x2 m;");
    project.write("src/a.hlsl", "#include <near.hlsli>\nfloat main() : SV_Target { return m[0][1]; }");
    let listing = |more: &[&str]| finish(project.command(HLSLC, "-T ps_6_6 src/a.hlsl").args(more)).output;
    let expected = listing(&["-I.", "-Zpr"]);
    assert!(expected.contains("row_major") && listing(&["-I", "", "-Zpr"]) == expected);
    for flag in ["-D", "-E", "-HV", "-Fo", "-Fd", "-denorm", "-rootsig-define", "-validator-version", ""] {
        assert!(listing(&["-I.", flag, "", "-Zpr"]) == expected, "{flag}");
    }
    assert!(listing(&["-I.", "-E", "other", "-E", "", "-Zpr"]) == expected);
    project.write("flags.rsp", "-I \"\" -Zpr");
    assert!(listing(&["@flags.rsp"]) == expected);
}

#[test]
fn recompiling_reads_and_writes_only_what_its_own_command_line_names() {
    let project = Project::new();
    let outputs = "-Fo a.dxil -Fd a.pdb -Fc a.ll -Fsh a.hash -MD -ftime-trace=a.json";
    assert!(project.run(&format!("{FLAGS} tint.hlsl -DFOG -Zs {outputs}")).is_success);
    let elsewhere = Project::new();
    elsewhere.write("a.pdb", project.read("a.pdb"));
    elsewhere.write("include/fog.hlsli", "not this one");
    let count = elsewhere.everything().len();
    assert_eq!(elsewhere.run("-recompile a.pdb -Fo b.dxil -Fsh b.hash").errors, "");
    assert!(elsewhere.read("b.hash") == project.read("a.hash") && elsewhere.everything().len() == count + 2);
}
