//! Links libraries of DXC's with ours, and has Microsoft's validator check every result.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::programs::PROGRAMS;
use crate::{compile, path_of};

fn reference() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../../shared/reference/dxref.py")
}

fn run(command: &mut Command) {
    let reply = command.output().expect("the reference starts");
    let messages = String::from_utf8_lossy(&[reply.stdout, reply.stderr].concat()).into_owned();
    assert!(reply.status.success(), "{command:?}\n{messages}");
}

#[test]
#[ignore = "needs DXC, as ../shared/reference/setup installs it"]
fn libraries_of_either_compiler_link_into_valid_shaders() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("linked");
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    let compile_with_dxc = |program: &str, line: &str| {
        let (source, library) = (PathBuf::from(path_of(program)), folder.join("library.dxil"));
        let mut command = Command::new(reference());
        command.current_dir(source.parent().unwrap()).arg("compile").arg(source.file_name().unwrap());
        run(command.args(line.split(' ')).arg("-Fo").arg(&library));
        fs::read(library).unwrap()
    };
    let (mut files, mut seen) = (Vec::new(), HashSet::new());
    for program in &PROGRAMS {
        for profile in program.libraries {
            let makers =
                [("hlslc", program.parts(profile, compile)), ("dxc", program.parts(profile, compile_with_dxc))];
            for (first, second) in makers.iter().flat_map(|first| makers.iter().map(move |second| (first, second))) {
                let makers = format!("{}-{}", first.0, second.0);
                let containers = program.check([&first.1[0], &second.1[1]], profile, &makers);
                for container in containers.into_iter().filter(|container| seen.insert(container.clone())) {
                    let file = format!("{}-{profile}-{makers}-{}.dxil", program.name, files.len());
                    fs::write(folder.join(&file), container).unwrap();
                    files.push(file);
                }
            }
        }
    }
    run(Command::new(reference()).current_dir(&folder).arg("validate").args(files));
}
