//! Whatever befalls a batch, each output is whole and right, or as it was before.

use std::fs;
use std::process::Stdio;

use crate::project::{HLSLC, MANIFEST, Project, counts, files_under};

const MANY_JOBS: usize = 200;

fn large_project() -> Project {
    let project = Project::new();
    let steps: Vec<_> = (1..=MANY_JOBS / 4).collect();
    project.write("shaders.toml", MANIFEST.replace("[1, 20]", &format!("{steps:?}")));
    project
}

#[test]
fn a_damaged_cache_is_rebuilt() {
    let project = Project::new();
    project.build("");
    let expected = project.outputs();
    let damages: [fn(&mut Vec<u8>); 3] = [
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes.iter_mut().skip(100).take(1).for_each(|byte| *byte ^= 1),
        |bytes| bytes.fill(0),
    ];
    for damage in damages {
        for path in files_under(&project.path(".hlslc-cache")) {
            let mut bytes = fs::read(&path).unwrap();
            damage(&mut bytes);
            fs::write(path, bytes).unwrap();
        }
        assert_eq!(project.build(""), [4, 4, 0, 0]);
        assert!(project.outputs() == expected);
    }
}

#[test]
fn a_cache_that_cannot_be_written_costs_only_time() {
    let (project, healthy) = (Project::new(), Project::new());
    project.write(".hlslc-cache", "a file is in the way");
    let run = project.run("--batch");
    assert!(run.is_success && run.errors.starts_with("hlslc: warning: cannot write to the cache"), "{}", run.errors);
    healthy.build("");
    assert!(project.outputs() == healthy.outputs());
}

#[cfg(unix)]
#[test]
fn closed_streams_neither_kill_the_program_nor_become_its_output_file() {
    let project = Project::new();
    project.write("warns.hlsl", "#warning careful\nfloat main() : SV_Target { return 1; }");
    let run = |script: &str| project.command("sh", "-c").args([script, HLSLC]).status().unwrap();
    assert!(run("\"$0\" -T ps_6_6 warns.hlsl -Fo out.dxil <&- >&- 2>&-").success());
    assert!(project.run("--validate out.dxil").is_success);

    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert!(project.command(HLSLC, "-dumpbin out.dxil").stdout(writer).status().unwrap().success());
}

/// A limit on the size of files cuts writes short as a full disk does, and needs no privileges.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_outputs() {
    let project = Project::new();
    project.build("");
    let before = project.outputs();
    project.write("include/scale.hlsli", "static const float scale = 3;");
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" --batch";
    let run = crate::project::finish(project.command("sh", "-c").args([script, HLSLC]));
    assert!(!run.is_success && run.errors.contains("cannot write 'out/0.dxil'"), "{}", run.errors);
    assert!(counts(&run.output) == [0, 0, 0, 8] && project.outputs() == before);
    assert_eq!(project.build(""), [4, 4, 0, 0]);
}

/// Here the limit kills the process in the middle of its first write.
#[cfg(unix)]
#[test]
fn the_next_build_removes_what_a_killed_one_left() {
    let project = Project::new();
    let script = "ulimit -c 0; ulimit -f 1; exec \"$0\" --batch";
    assert!(!crate::project::finish(project.command("sh", "-c").args([script, HLSLC])).is_success);
    let left = project.outputs();
    assert!(!left.is_empty() && left.keys().all(|name| name.ends_with(".tmp")), "{:?}", left.keys());
    assert_eq!((project.build(""), project.outputs().len()), ([4, 4, 0, 0], 8));
}

#[test]
fn a_killed_build_leaves_only_whole_outputs() {
    let (project, undisturbed) = (large_project(), large_project());
    undisturbed.build("");
    let expected = undisturbed.outputs();
    for awaited in [3, 40, 90] {
        let mut build = project.command(HLSLC, "--batch").stdout(Stdio::null()).spawn().unwrap();
        while !project.path(&format!("out/{awaited}.dxil")).exists() && build.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        build.kill().and_then(|()| build.wait()).unwrap();
        assert!(project.outputs().iter().all(|(name, bytes)| name.ends_with(".tmp") || expected[name] == *bytes));
    }
    project.build("");
    assert!(project.outputs() == expected);
}

#[test]
fn builds_that_start_together_take_turns() {
    let (project, undisturbed) = (large_project(), large_project());
    let mut all_counts = std::thread::scope(|scope| {
        [(); 3].map(|()| scope.spawn(|| project.run("--batch"))).map(|run| counts(&run.join().unwrap().output))
    });
    all_counts.sort_unstable();
    assert_eq!(all_counts, [[0, 0, MANY_JOBS, 0], [0, 0, MANY_JOBS, 0], undisturbed.build("")]);
    assert!(project.outputs() == undisturbed.outputs());
}
