//! Building part of a manifest, asking about its jobs, and what a batch makes of all of them.

use std::fs;

use crate::project::{MANIFEST, Project, counts};

#[test]
fn a_pattern_chooses_jobs_and_the_others_stay_up_to_date() {
    let project = Project::new();
    assert_eq!(project.build("--only tint*STEPS=20*FOG"), [1, 1, 0, 0]);
    assert_eq!(Vec::from_iter(project.outputs().into_keys()), ["6.dxil", "7.dxil"]);
    assert_eq!(project.build("--only out/0 --only out/1"), [1, 1, 0, 0]);
    assert_eq!(project.build(""), [2, 2, 4, 0]);
    assert!(project.run("--only blur").errors.contains("no job matches 'blur'"));
}

#[test]
fn the_list_says_why_a_job_is_out_of_date_and_writes_nothing() {
    let project = Project::new();
    let (before, state) =
        (project.everything(), |more: &str| project.run(&format!("--list --only out/2 {more}")).output);
    assert_eq!(state(""), "tint.hlsl, main, STEPS=1, FOG=1\tout/2.dxil\tit is new, or failed last time\n");
    assert!(project.everything() == before);
    project.build("");
    assert!(state("").ends_with("\tup to date\n") && state("-Od").ends_with("\tits arguments have changed\n"));
    fs::remove_file(project.path("out/2.dxil")).unwrap();
    assert!(state("").ends_with("\tthe output 'out/2.dxil' is missing\n"));
    project.write("include/fog.hlsli", "static const float fog = 1;");
    assert!(state("").ends_with("include/fog.hlsli' has changed\n"), "{}", state(""));
    project.write("scale.hlsli", "static const float scale = 1;");
    let built = project.run("--why --only out/2").output;
    assert!(built.starts_with("tint.hlsl, main, STEPS=1, FOG=1: '") && built.contains("scale.hlsli' has appeared\n"));
}

#[test]
fn a_fault_in_a_header_is_shown_once_whatever_includes_it() {
    let project = Project::new();
    project.write("shaders.cfg", "tint.hlsl -T ps -D STEPS=1\nfx/other.hlsl -T ps");
    project.write("fx/other.hlsl", "\n#include \"../include/scale.hlsli\"\nfloat main() : SV_Target { return scale; }");
    for header in ["static const float scale = typo;", "#define scale (2 * typo)"] {
        project.write("include/scale.hlsli", header);
        let run = project.run("--batch shaders.cfg -I include");
        assert_eq!((counts(&run.output), run.errors.matches("'typo'").count()), ([0, 0, 0, 2], 1), "{}", run.errors);
    }
}

#[test]
fn an_array_is_named_after_a_source_with_dots() {
    let project = Project::new();
    fs::rename(project.path("tint.hlsl"), project.path("tint.ps.hlsl")).unwrap();
    let more = "arguments = ['-Fh', 'out/{index}.h', '-Vn', '{name}_{index}']";
    project.write("shaders.toml", MANIFEST.replace("tint", "tint.ps") + more);
    project.build("");
    assert!(project.read("out/3.h").starts_with(b"const unsigned char tint_ps_3[]"));
}

#[test]
fn one_file_has_the_host_structs_of_all_jobs() {
    let project = Project::new();
    project.write("shaders.cfg", "a.hlsl -T ps -D N={2,3}\nb.hlsl -T ps");
    let shared = "cbuffer Frame : register(b2) { float time; }";
    let main = "float main() : SV_Target { return time + own.x; }";
    project.write("a.hlsl", format!("{shared} cbuffer Own : register(b0) {{ vector<float, N> own; }} {main}"));
    project.write("b.hlsl", format!("{shared} cbuffer Own : register(b1) {{ int own; }} {main}"));
    for expected in [[3, 0, 0, 0], [0, 0, 3, 0]] {
        assert_eq!(project.build("shaders.cfg -Qstrip_reflect --emit-rust gen/all.rs --emit-prefix Fx"), expected);
        let text = String::from_utf8(project.read("gen/all.rs")).unwrap();
        let names = Vec::from_iter(text.lines().filter_map(|line| line.strip_prefix("pub struct ")));
        assert_eq!(names, ["FxFrame {", "Fxa_main_N_2_Own {", "Fxa_main_N_3_Own {", "Fxb_Own {"]);
        for constant in ["FXFRAME_REGISTER: u32 = 2", "FXA_OWN_REGISTER: u32 = 0", "FXB_OWN_REGISTER: u32 = 1"] {
            assert_eq!(text.matches(constant).count(), 1, "{constant} in {text}");
        }
        fs::remove_file(project.path("gen/all.rs")).unwrap();
    }
    project.write("shaders.toml", "version = 1\nhost_structs.header = 'b.hlsl'\n[[shadermake]]\nlist = 'shaders.cfg'");
    let run = project.run("--batch");
    assert!(!run.is_success && project.read("b.hlsl").starts_with(b"cbuffer"), "{}", run.errors);
}

#[test]
fn host_structs_are_those_of_spirv_where_there_is_no_dxil() {
    let project = Project::new();
    project.write("a.hlsl", "cbuffer Frame : register(b2) { float time; } float main() : SV_Target { return time; }");
    let start = "version = 1\nhost_structs.header = 'all.h'\n[[shader]]\nsource = 'a.hlsl'\nprofile = 'ps_6_0'";
    for (targets, arguments, constant) in [
        ("targets = ['spirv']", "", "FRAME_BINDING 2u"),
        ("targets = ['dxil', 'spirv']", "", "FRAME_REGISTER 2u"),
        ("targets = ['dxil', 'spirv']", "-spirv", "FRAME_REGISTER 2u"),
        ("", "-spirv", "FRAME_BINDING 2u"),
    ] {
        project.write("shaders.toml", format!("{start}\n{targets}"));
        project.build(arguments);
        let text = String::from_utf8(project.read("all.h")).unwrap();
        assert!(text.contains("float time;") && text.contains(constant), "{targets} {arguments}: {text}");
    }
}

#[test]
fn host_structs_of_sources_with_one_name_get_their_folders() {
    let project = Project::new();
    project.write("shaders.cfg", "{sky,sea}/main.hlsl -T ps");
    for (folder, register) in [("sky", 1), ("sea", 2)] {
        let source = format!("Buffer<float> t : register(t{register}); float main() : SV_Target {{ return t[0]; }}");
        project.write(&format!("{folder}/main.hlsl"), source);
    }
    project.build("shaders.cfg --emit-header all.h");
    let text = String::from_utf8(project.read("all.h")).unwrap();
    assert!(text.contains("SKY_MAIN_T_REGISTER 1u") && text.contains("SEA_MAIN_T_REGISTER 2u"), "{text}");
}

#[test]
fn host_structs_say_that_they_wait_for_the_other_jobs() {
    let project = Project::new();
    let run = project.run("--only out/0 --emit-header all.h");
    assert!(run.is_success && run.errors.contains("wait until every job") && !project.path("all.h").exists());
}

#[test]
fn a_header_of_a_job_that_is_left_out_or_fails_is_not_replaced() {
    let project = Project::new();
    project.write("shaders.cfg", "a.hlsl -T cs\nb.hlsl -T cs");
    project.write("a.hlsl", "[numthreads(1, 1, 1)] void main() {}");
    project.write("b.hlsl", "#include \"b.h\"");
    project.write("b.h", project.read("a.hlsl"));
    project.build("shaders.cfg --emit-header all.h");
    for arguments in ["--only a.hlsl --emit-header b.h", "--only a.hlsl -Fh b.h", "-Fh b.h"] {
        let run = project.run(&format!("--batch shaders.cfg {arguments}"));
        assert!(run.errors.contains("would replace a source"), "{arguments}: {}", run.errors);
        assert_eq!(project.read("b.h"), project.read("a.hlsl"));
        project.write("b.hlsl", "#include \"missing.h\"\n#include \"b.h\"");
    }
}

#[test]
fn two_builds_are_compared_by_folder() {
    let project = Project::new();
    project.build("");
    fs::rename(project.path("out"), project.path("before")).unwrap();
    project.write("include/fog.hlsli", "static const float fog = 0.5;");
    project.build("");
    fs::remove_file(project.path("out/0.dxil")).unwrap();
    let run = project.run("--compare before out");
    assert!(run.output.starts_with("0.dxil\tdifferent\tthere is no") && run.output.contains("\n1.dxil\tsame"));
    assert!(!run.is_success && run.output.ends_with("\n3 same, 0 inconclusive, 5 different\n"), "{}", run.output);
}

#[test]
fn spirv_of_shaders_without_that_target_is_an_error() {
    let project = Project::new();
    for (keys, arguments, message) in [
        ("", "--batch -spirv", "leaves nothing to build"),
        ("arguments = ['-spirv']", "--batch", "shaders.toml:5: error: `targets` lacks \"spirv\""),
    ] {
        let shader = "[[shader]]\nsource = 'tint.hlsl'\nprofile = 'ps_6_6'\ntargets = ['dxil']";
        project.write("shaders.toml", format!("version = 1\n{shader}\n{keys}"));
        let run = project.run(arguments);
        assert!(!run.is_success && run.errors.contains(message), "{}", run.errors);
    }
}

#[test]
fn one_manifest_builds_both_targets() {
    let project = Project::new();
    project.write("shaders.toml", MANIFEST.replace(".dxil", ".{extension}") + "targets = ['dxil', 'spirv']");
    assert_eq!(project.build("-spirv"), [4, 4, 0, 0]);
    assert_eq!(project.build("")[3], 0);
    assert!(project.read("out/7.dxil").starts_with(b"DXBC"));
    assert!(project.read("out/7.spv").starts_with(&0x0723_0203u32.to_le_bytes()));
}
