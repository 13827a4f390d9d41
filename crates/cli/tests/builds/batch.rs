//! What `--batch` and `--watch` write, skip and report.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::project::{HLSLC, MANIFEST, Project, counts, finish};

#[test]
fn each_job_writes_what_its_command_line_would() {
    let project = Project::new();
    let more = "arguments = ['-Fh', 'out/{index}.h', '-Vn', 'g_{index}', '-Fc', 'out/{index}.ll', '-MD']";
    project.write("shaders.toml", [MANIFEST, more].concat());
    assert_eq!(project.build("--jobs 4"), [4, 4, 0, 0]);
    let built = project.outputs();
    for index in 0..8 {
        let defines = [["-DSTEPS=1", "-DSTEPS=20"][index / 4], ["", "-DFOG"][index / 2 % 2]].join(" ");
        let outputs =
            format!("-Fo out/{index}.dxil -Fh out/{index}.h -Vn g_{index} -Fc out/{index}.ll -MF out/{index}.d");
        assert!(project.run(&format!("-T ps_6_6 -I include {defines} tint.hlsl {outputs}")).is_success);
    }
    assert!(built.len() == 32 && built == project.outputs());
}

#[test]
fn only_what_a_change_affects_is_redone() {
    let project = Project::new();
    project.build("");
    let first = project.outputs();
    assert_eq!(project.build(""), [0, 0, 8, 0]);

    project.write("include/fog.hlsli", "static const float fog = 0.75;");
    assert_eq!(project.build(""), [2, 2, 4, 0]);
    assert!(project.read("out/2.dxil") != first["2.dxil"]);
    project.write("include/fog.hlsli", "static const float fog = 0.25;");
    assert_eq!(project.build(""), [0, 4, 4, 0]);

    fs::remove_file(project.path("out/0.dxil")).unwrap();
    project.write("out/7.dxil", "damaged");
    assert_eq!(project.build(""), [0, 2, 6, 0]);
    assert!(project.outputs() == first);
    assert_eq!(project.build("-Od"), [4, 4, 0, 0]);
}

#[test]
fn a_header_that_hides_another_is_noticed() {
    let project = Project::new();
    project.build("");
    project.write("fog.hlsli", "static const float fog = 3;");
    assert_eq!(project.build(""), [2, 2, 4, 0]);
}

#[test]
fn files_that_flags_name_are_inputs() {
    let project = Project::new();
    for contents in ["first", "later"] {
        project.write("private.bin", contents);
        assert_eq!(project.build("-setprivate private.bin"), [4, 4, 0, 0]);
        assert!(project.read("out/1.dxil").ends_with(contents.as_bytes()));
    }
}

#[test]
fn pragmas_tell_inputs_apart() {
    let project = Project::new();
    project.write(
        "tint.hlsl",
        "#if STEPS > 1\n#pragma pack_matrix(row_major)\n#endif
        #ifdef FOG\n#pragma dxc diagnostic error \"-Wconversion\"\n#endif
        float2x2 m; float main(float2 x : X) : SV_Target { return mul(m, x); }",
    );
    assert_eq!(counts(&project.run("--batch").output), [2, 2, 0, 4]);
    assert!(project.read("out/0.dxil") != project.read("out/4.dxil"));
}

#[test]
fn jobs_with_the_same_tokens_report_their_own_places() {
    const MAIN: &str = "float main() : SV_Target { return 1; }";
    const NARROW: &str = "float narrow(float2 x) { return x; }";
    let included = format!("#ifdef FOG\n#include \"fog.hlsli\"\n#else\n#include \"fog.hlsli\"\n#endif\n{MAIN}");
    let renumbered = format!("#ifdef FOG\n#line 100\n#endif\n{NARROW}\n{MAIN}");
    for (source, place) in [(included, "tint.hlsl:2:10: note"), (renumbered, "tint.hlsl:101:33: warning")] {
        let project = Project::new();
        project.write("include/fog.hlsli", NARROW);
        project.write("tint.hlsl", source);
        project.run("--batch --jobs 1");
        let errors = project.run("--batch --only FOG=1").errors;
        assert!(errors.contains(place), "{errors}");
    }
}

#[test]
fn bytes_do_not_depend_on_threads_or_folders() {
    let (one, other) = (Project::new(), Project::new());
    one.build("-Zi -Zss -Fd out/ --jobs 1");
    let mut from_elsewhere = one.command(HLSLC, "--jobs 7 -Zi -Zss --batch -Fd out/");
    assert!(finish(from_elsewhere.arg(other.path("shaders.toml"))).is_success);
    assert!(one.outputs().len() == 16 && one.outputs() == other.outputs());
}

#[test]
fn checkouts_can_share_a_cache() {
    let (one, other) = (Project::new(), Project::new());
    other.write("shaders.toml", format!("cache = '{}'\n{MANIFEST}", one.path(".hlslc-cache").display()));
    assert_eq!([one.build(""), other.build(""), one.build("")], [[4, 4, 0, 0], [0, 8, 0, 0], [0, 0, 8, 0]]);
}

#[test]
fn every_failure_is_reported_and_each_message_once() {
    let project = Project::new();
    let more = "[[shader]]\nsource = 'none.hlsl'\nprofile = 'ps_6_6'\n[[shader]]\nsource = 'tint.hlsl'\nprofile = 'x'";
    project.write("shaders.toml", [MANIFEST, more].concat());
    project.write("include/fog.hlsli", "static const float fog = mist;");
    let run = project.run("--batch");
    assert!(!run.is_success);
    assert_eq!((counts(&run.output), project.outputs().len()), ([2, 2, 0, 6], 4));
    assert!(run.output.contains("failed: tint.hlsl, main, STEPS=20, FOG=1, UNUSED=1\n"), "{}", run.output);
    for message in [
        "include/fog.hlsli:1:26: error: use of undeclared identifier 'mist'",
        "note: while compiling tint.hlsl, main, STEPS=1, FOG=1\n",
        "shaders.toml:8: error: cannot read 'none.hlsl'",
        "shaders.toml:11: error: invalid profile 'x'",
    ] {
        assert_eq!(run.errors.matches(message).count(), 1, "{message} in {}", run.errors);
    }
}

#[test]
fn warnings_are_repeated_from_the_cache_in_the_style_asked_for() {
    let project = Project::new();
    project.write("include/scale.hlsli", "static const float scale = float2(1, 2);");
    let (first, second) = (project.run("--batch"), project.run("--batch"));
    assert!(first.errors.contains("warning: implicit truncation"), "{}", first.errors);
    assert_eq!((counts(&second.output), second.errors), ([0, 0, 8, 0], first.errors));
    let json = project.run("--batch --diagnostics-format json").errors;
    assert!(json.starts_with(r#"{"job":"tint.hlsl, main, STEPS=1","code":"conversion""#), "{json}");
}

#[test]
fn outputs_that_collide_are_errors() {
    let project = Project::new();
    assert!(project.run("--batch -Fh out/all.h").errors.contains("'out/all.h' would be written for both"));
    assert!(project.run("--batch -Fo out/all.dxil").errors.contains("set `output` instead"));
    for (output, message) in [("{FOG}", "'0' would be written for both"), ("./tint.hlsl", "would replace a source")] {
        project.write("shaders.toml", MANIFEST.replace("out/{index}.dxil", output));
        let run = project.run("--batch");
        assert!(!run.is_success && run.errors.contains(message), "{}", run.errors);
    }
}

#[test]
fn a_manifest_may_be_saved_in_any_usual_way() {
    let project = Project::new();
    project.build("");
    let utf16 =
        format!("\u{feff}{}", MANIFEST.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let legacy = [b"# caf\xe9\r", MANIFEST.replace('\n', "\r").replace('/', "\\").as_bytes(), b"\0"].concat();
    for saved in [utf16, legacy, format!("\u{feff}{MANIFEST}").into_bytes()] {
        project.write("shaders.toml", saved);
        assert_eq!(project.build(""), [0, 0, 8, 0]);
    }
}

/// Ends the process even if the test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Gives the counts of each build in turn.
fn watch(project: &Project, arguments: &str) -> impl Fn() -> [usize; 4] + use<> {
    let mut command = project.command(HLSLC, arguments);
    let mut watcher = Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let (lines, (sender, receiver)) = (BufReader::new(watcher.0.stdout.take().unwrap()).lines(), mpsc::channel());
    let summaries = lines.map_while(Result::ok).filter(|line| !line.starts_with("failed:"));
    std::thread::spawn(move || summaries.for_each(|line| drop(sender.send(line))));
    move || {
        let _running = &watcher;
        counts(&receiver.recv_timeout(Duration::from_secs(60)).expect("a build"))
    }
}

/// Windows does not let the current folder of a process be moved.
#[test]
#[cfg(unix)]
fn watching_survives_a_new_folder_and_restores_outputs() {
    let project = Project::new();
    for (folder, value) in [("branch", 1), ("other", 2)] {
        project.write(&format!("{folder}/shaders.cfg"), "a.hlsl -T ps");
        project.write(&format!("{folder}/a.hlsl"), format!("float main() : SV_Target {{ return {value}; }}"));
    }
    let next_build = watch(&project, "--watch branch/shaders.cfg");
    assert_eq!(next_build(), [1, 0, 0, 0]);
    let first = project.read("branch/out/a.main.dxil");
    fs::rename(project.path("branch"), project.path("old")).unwrap();
    fs::rename(project.path("other"), project.path("branch")).unwrap();
    assert_eq!(next_build(), [1, 0, 0, 0]);
    let second = project.read("branch/out/a.main.dxil");
    fs::remove_file(project.path("branch/out/a.main.dxil")).unwrap();
    assert_eq!(next_build(), [0, 1, 0, 0]);
    assert!(first != second && project.read("branch/out/a.main.dxil") == second);
}

#[test]
fn watching_follows_headers_and_the_manifest() {
    let project = Project::new();
    let next_build = watch(&project, "--batch --watch");
    assert_eq!(next_build(), [4, 4, 0, 0]);
    project.write("include/fog.hlsli", "#include \"mist.hlsli\"");
    assert_eq!(next_build(), [0, 0, 4, 4]);
    project.write("include/mist.hlsli", "static const float fog = 0.5;");
    assert_eq!(next_build(), [2, 2, 4, 0]);
    project.write("shaders.toml", MANIFEST.replace("[1, 20]", "[1, 20, 3]"));
    assert_eq!(next_build(), [2, 2, 8, 0]);
}
