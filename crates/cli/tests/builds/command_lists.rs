//! Batches of whole command lines, and the depfile of a batch.

use crate::project::Project;

const LIST: &str = "# A comment
-T ps_6_6 -I include \"-DSTEPS=max(1, 2)\" tint.hlsl -Fo out/{plain}.dxil

@common.rsp
  tint.hlsl -Zi
\t-DFOG=\"a b\"
\t
\t-Fh
\tout/a #1.h
";

fn listed() -> Project {
    let project = Project::new();
    project.write("build/a.commands", LIST);
    project.write("common.rsp", "-T ps_6_6 -I include -DSTEPS=3");
    project
}

#[test]
fn each_command_writes_what_it_would_alone() {
    let project = listed();
    assert_eq!(project.build("build/a.commands"), [2, 0, 0, 0]);
    assert!(project.path("build/.hlslc-cache").is_dir());
    let together = project.outputs();
    assert_eq!(Vec::from_iter(together.keys()), ["a #1.h", "{plain}.dxil"]);
    for (words, rest) in [
        ("-T ps_6_6 -I include", &["-DSTEPS=max(1, 2)", "tint.hlsl", "-Fo", "out/{plain}.dxil"][..]),
        ("@common.rsp tint.hlsl -Zi", &["-DFOG=\"a b\"", "-Fh", "out/a #1.h"]),
    ] {
        project.succeed(crate::project::HLSLC, &[&Vec::from_iter(words.split(' ')), rest].concat());
    }
    assert!(project.outputs() == together);
    project.write("common.rsp", "-T ps_6_6 -I include -DSTEPS=4");
    assert_eq!(project.build("build/a.commands"), [1, 0, 1, 0]);
}

#[test]
fn a_bad_command_is_located() {
    let project = Project::new();
    for (list, error) in [
        ("\t-Zi", "1: error: an indented line continues a command"),
        ("\n-T ps_6_6 tint.hlsl", "2: error: this command writes no file"),
        ("-T ps_6_6 a.hlsl tint.hlsl -Fo a", "1: error: a command takes one source"),
        ("--validate a", "1: error: these arguments ask for something other than compiling"),
        ("@missing", "1: error: cannot read 'missing'"),
        ("-T ps_6_6 tint.hlsl -Fo a\n-T ps_6_0 tint.hlsl -Fo a", "2: error: 'a' would be written for both"),
        ("-T ps_6_6 tint.hlsl -Fo a.commands", "1: error: the output 'a.commands'"),
    ] {
        project.write("a.commands", list);
        let run = project.run("--batch a.commands");
        assert!(!run.is_success && run.errors.starts_with(&format!("a.commands:{error}")), "{}", run.errors);
    }
}

#[test]
fn the_depfile_of_a_batch_lists_all_that_it_reads() {
    let project = listed();
    let inputs = ["build/a.commands", "common.rsp", "include/fog.hlsli", "include/scale.hlsli", "tint.hlsl"];
    let inputs = inputs.join(" \\\n  ");
    project.build("build/a.commands -MF a.d");
    assert_eq!(project.read("a.d"), format!("out/{{plain}}.dxil out/a\\ \\#1.h: {inputs}\n").as_bytes());
    assert_eq!(project.build("build/a.commands -MF a.d -MT stamp"), [0, 0, 2, 0]);
    assert_eq!(project.read("a.d"), format!("stamp: {inputs}\n").as_bytes());

    project.write("empty.COMMANDS", "");
    assert_eq!(project.build("empty.COMMANDS -MF a.d"), [0; 4]);
    assert_eq!(project.read("a.d"), b"a.d: empty.COMMANDS\n");

    let header = project.read("include/fog.hlsli");
    assert!(!project.run("--batch build/a.commands -MF include/fog.hlsli").is_success);
    assert_eq!(project.read("include/fog.hlsli"), header);
}

#[test]
fn what_a_job_that_does_not_run_would_use_is_not_replaced() {
    let project = Project::new();
    project.write("a.hlsl", "void main() {}");
    project.write("b.hlsl", "#include \"b.h\"");
    let kept = ["b.h", "private.bin", "b.dxil"];
    kept.iter().for_each(|path| project.write(path, "void main() {}"));
    for (first, second, further) in [
        ("", "", "--only a.hlsl -MF b.h"),
        ("", "", "--only a.hlsl -MF b.dxil"),
        ("-Fh private.bin", "", "--only a.hlsl"),
        ("-Fh private.bin", "-H", ""),
    ] {
        let list = format!(
            "-T ps_6_0 a.hlsl -Fo a.dxil {first}\n-T ps_6_0 b.hlsl -Fo b.dxil -setprivate private.bin {second}"
        );
        project.write("a.commands", list);
        let run = project.run(&format!("--batch a.commands {further}"));
        assert!(run.errors.contains("would replace a source"), "{first} {second} {further}: {}", run.errors);
        assert!(kept.iter().all(|path| project.read(path) == b"void main() {}"));
    }
}
