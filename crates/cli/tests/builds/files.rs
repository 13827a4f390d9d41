//! No run destroys an input, a log or another output, or hides damage to a container.

use std::fs;

use crate::project::{HLSLC, MANIFEST, Project, Run, finish};

const COMPILE: &str = "-T ps_6_6 -DSTEPS=1 -I include tint.hlsl";
const LOST_INPUT: &str = "would replace a source";
const SAME_OUTPUT: &str = "are the same file";

impl Project {
    /// Runs what must fail with `message`, and change no file.
    fn refuses(&self, arguments: &str, message: &str) {
        let before = self.everything();
        let run = self.run(arguments);
        assert!(!run.is_success && run.errors.contains(message), "{arguments}: {}", run.errors);
        assert!(self.everything() == before, "{arguments} changed a file");
    }

    /// In `script`, `$0` is the program.
    fn shell(&self, script: &str) -> Run {
        finish(self.command("sh", "-c").args([script, HLSLC]))
    }

    fn temporary_files(&self) -> usize {
        self.everything().keys().filter(|path| path.extension().is_some_and(|it| it == "tmp")).count()
    }
}

#[test]
fn no_output_replaces_an_input() {
    let project = Project::new();
    project.write("flags.rsp", COMPILE);
    project.write("private.bin", "data");
    fs::hard_link(project.path("tint.hlsl"), project.path("alias")).unwrap();
    let flags = ["-Fo", "-Fc", "-Fh", "-Fe", "-Fre", "-Fsh", "-MF", "-Zi -Fd", "--emit-header", "-P -Fi"];
    for flag in flags {
        for input in ["include/../tint.hlsl", "alias", "include/scale.hlsli", "flags.rsp", "private.bin"] {
            project.refuses(&format!("@flags.rsp -setprivate private.bin {flag} {input}"), LOST_INPUT);
        }
    }
    project.refuses("@flags.rsp -ftime-trace=tint.hlsl", LOST_INPUT);
    project.refuses("-T ps_6_6 tint.hlsl -Fe tint.hlsl", "'scale.hlsli'");
    project.refuses("private.bin @flags.rsp -Fo private.bin", LOST_INPUT);
    project.refuses("-P tint.hlsl -I include other.hlsl", "looks like a source");
    project.refuses("-P tint.hlsl include/scale.hlsli", "looks like a source");

    assert!(project.run("-T lib_6_6 -DSTEPS=1 -I include tint.hlsl -Fo a.dxil -Fc a.ll").is_success);
    for arguments in
        ["--rewrite a.dxil -Fo", "-dumpbin a.dxil -Fc", "-link a.dxil -T lib_6_6 -Fo", "--validate a.dxil -Fe"]
    {
        project.refuses(&format!("{arguments} ./a.dxil"), LOST_INPUT);
    }
    project.refuses("--assemble a.ll -Fo a.ll", LOST_INPUT);
}

#[test]
fn no_report_replaces_a_header_that_a_failed_compile_did_not_reach() {
    let project = Project::new();
    project.write("late.hlsl", "#include \"missing.hlsli\"\n#include \"table.def\"");
    project.write("table.def", "#define SIZE 4");
    for flag in ["-Fe ", "-ftime-trace="] {
        project.refuses(&format!("-T ps_6_6 late.hlsl {flag}table.def"), LOST_INPUT);
        project.refuses(&format!("-T ps_6_6 tint.hlsl {flag}include/scale.hlsli"), LOST_INPUT);
    }
    project.write("log", "old");
    assert!(!project.run("-T ps_6_6 late.hlsl -Fe log").is_success);
    assert!(project.read("log").starts_with(b"late.hlsl:1:10: error: 'missing.hlsli' file not found"));
}

#[test]
fn no_output_replaces_another() {
    let project = Project::new();
    for exists in [false, true] {
        if exists {
            project.write("x", "old");
        }
        for second in ["-Zi -Fd ./x", "-Fc include/../x", "-MF x", "-Fe x", "-Fe x -DSTEPS=@"] {
            project.refuses(&format!("{COMPILE} -Fo x {second}"), SAME_OUTPUT);
        }
    }
}

#[test]
fn one_output_that_cannot_be_written_keeps_all_as_they_were() {
    let project = Project::new();
    project.write("x", "old");
    for second in ["absent/", "absent/y", "include", "tint.hlsl/y", &"y".repeat(300)] {
        project.refuses(&format!("{COMPILE} -Fo x -Fc {second}"), "cannot write");
    }
    #[cfg(target_os = "linux")]
    project.refuses(&format!("{COMPILE} -Fo x -Fc /dev/full"), "cannot write");
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_stay() {
    let project = Project::new();
    for (target, link) in [("tint.hlsl", "source"), ("include", "folder"), ("../new", "include/dangling")] {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
    }
    project.refuses(&format!("{COMPILE} -Fo source"), LOST_INPUT);
    project.refuses(&format!("{COMPILE} -Fo folder/scale.hlsli"), LOST_INPUT);
    project.refuses(&format!("{COMPILE} -Fo new -Fc folder/dangling"), SAME_OUTPUT);
    assert!(project.run(&format!("{COMPILE} -Fo include/dangling")).is_success);
    assert!(project.read("new").starts_with(b"DXBC") && project.path("include/dangling").is_symlink());
}

#[cfg(unix)]
#[test]
fn devices_pipes_and_open_files_are_written_through() {
    let project = Project::new();
    let listing = project.run(COMPILE).output;
    for (name, redirection) in [("/dev/stdout", ">"), ("/dev/stderr", "2>"), ("/dev/fd/1", ">")] {
        let stream = if redirection == ">" { "" } else { ">&2" };
        project.shell(&format!("(echo a {stream}; \"$0\" {COMPILE} -Fc {name}; echo b {stream}) {redirection}log"));
        assert!(project.read("log") == format!("a\n{listing}b\n").as_bytes(), "{name}");
    }
    project.shell(&format!("echo a >log; \"$0\" {COMPILE} -Fc /dev/fd/3 3>>log"));
    assert!(project.read("log") == format!("a\n{listing}").as_bytes());
    assert!(project.shell(&format!("mkfifo pipe; cat pipe & \"$0\" {COMPILE} -Fc pipe; wait")).output == listing);
    fs::remove_file(project.path("pipe")).unwrap();
    assert!(project.run(&format!("{COMPILE} -Fo /dev/null -Fc /dev/null")).is_success);

    let source = project.read("tint.hlsl");
    for script in ["tint.hlsl >>tint.hlsl", "- -Fo tint.hlsl <tint.hlsl"] {
        let run = project.shell(&format!("\"$0\" -T ps_6_6 -DSTEPS=1 -I include {script}"));
        assert!(run.errors.contains(LOST_INPUT) && project.read("tint.hlsl") == source, "{script}");
    }
}

/// The limit on the size of files lets the container through, and kills the process as it writes the PDB.
#[cfg(unix)]
#[test]
fn the_next_run_removes_what_a_killed_one_left_in_any_folder() {
    let project = Project::new();
    fs::create_dir(project.path("pdb")).unwrap();
    project.write("include/scale.hlsli", "// long\n".repeat(10_000) + "static const float scale = 2;");
    let outputs = "-Fo a.dxil -Zs -Fd pdb/";
    assert!(!project.shell(&format!("ulimit -c 0; ulimit -f 32; exec \"$0\" {COMPILE} -DFOG {outputs}")).is_success);
    assert_eq!(project.temporary_files(), 2);
    // Its PDB has another name.
    assert!(project.run(&format!("{COMPILE} {outputs}")).is_success);
    assert_eq!(project.temporary_files(), 0);

    project.write("shaders.toml", format!("{MANIFEST}arguments = ['-Zs', '-Fd', 'symbols/']"));
    assert!(!project.shell("ulimit -c 0; ulimit -f 32; exec \"$0\" --batch --jobs 1").is_success);
    assert_eq!(project.temporary_files(), 2);
    project.write("shaders.toml", MANIFEST.replace("out/", "elsewhere/"));
    project.build("");
    assert_eq!(project.temporary_files(), 0);
}

#[test]
fn runs_that_write_one_file_at_once_all_succeed() {
    let project = Project::new();
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| (0..5).for_each(|_| assert_eq!(project.run(&format!("{COMPILE} -Fo a.dxil")).errors, "")));
        }
    });
    assert!(project.run("--validate a.dxil").is_success && project.temporary_files() == 0);
}

#[test]
fn a_batch_replaces_no_input_of_any_job() {
    let project = Project::new();
    project.write("first.hlsl", "float main() : SV_Target { return 1; }");
    let first = "[[shader]]\nsource = 'first.hlsl'\nprofile = 'ps_6_6'\n";
    let sources = ["tint.hlsl", "include/fog.hlsli", "first.hlsl"].map(|name| (name, project.read(name)));
    for setting in [
        "output = 'include/../tint.hlsl'",
        "arguments = ['-Fh', 'include/fog.hlsli']",
        "arguments = ['-Fc', 'first.hlsl']",
        "arguments = ['-Fc', 'shaders.toml']",
    ] {
        let manifest = MANIFEST.replacen("[[shader]]", &format!("{first}{setting}\n[[shader]]"), 1);
        project.write("shaders.toml", &manifest);
        let run = project.run("--batch --jobs 1");
        assert!(!run.is_success && run.errors.contains(LOST_INPUT), "{setting}: {}", run.errors);
        assert!(sources.iter().all(|(name, bytes)| project.read(name) == *bytes));
        assert_eq!(project.read("shaders.toml"), manifest.as_bytes());
    }
}

#[test]
fn a_batch_replaces_a_strange_file_only_if_one_job_asks_for_it() {
    let project = Project::new();
    project.write("out/0.dxil", "old");
    project.write("shaders.toml", format!("{MANIFEST}arguments = ['-Fc', 'out/../out/0.dxil']"));
    assert!(!project.run("--batch").is_success && project.read("out/0.dxil") == b"old");
    project.write("shaders.toml", MANIFEST);
    project.build("");
    assert!(project.read("out/0.dxil").starts_with(b"DXBC"));
}

#[test]
fn a_damaged_container_is_never_signed() {
    let project = Project::new();
    project.write("a.hlsl", "[RootSignature(\"CBV(b0)\")] float main() : SV_Target { return 1; }");
    assert!(project.run("-T ps_6_6 a.hlsl -Zi -Fo good -Frs good.rs").is_success);
    for (good, bad) in [("good", "bad"), ("good.rs", "bad.rs")] {
        let mut bytes = project.read(good);
        bytes[5] ^= 1;
        project.write(bad, bytes);
    }
    for arguments in [
        "--rewrite bad",
        "-recompile bad",
        "-dumpbin bad -Qstrip_reflect",
        "-dumpbin bad -extractrootsignature",
        "-dumpbin bad -setrootsignature good.rs",
        "-dumpbin good -setrootsignature bad.rs",
    ] {
        project.refuses(&format!("{arguments} -Fo new"), "its digest does not match");
    }
    project.refuses("-dumpbin bad -Frs new", "its digest does not match");
    assert!(project.run("-dumpbin bad").is_success);
}

#[test]
fn every_file_given_is_checked_or_refused() {
    let project = Project::new();
    assert!(project.run(&format!("{COMPILE} -Fo good")).is_success);
    project.write("junk", "junk");
    assert!(project.run("--validate good good").is_success);
    for files in ["junk good", "good junk", "absent good junk good"] {
        project.refuses(&format!("--validate {files}"), "junk: error");
    }
    for action in ["--reflect", "-dumpbin", "--rewrite", "--assemble", "--run", "--batch", "-recompile", "-link"] {
        project.refuses(&format!("{action} junk good"), "takes one input");
    }
    project.refuses("--validate junk --reflect", "cannot be used together");
    project.refuses("--validate good -Fo new", "-Fo cannot be used with --validate");
}
