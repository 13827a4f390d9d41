//! `hlslc_add_shaders`, and depfiles as Ninja and Make read them.

use std::fs::File;
use std::time::{Duration, SystemTime};

use crate::project::{HLSLC, Project, finish};

const AWKWARD_HEADER: &str = "fog #1 $x.hlsli";

const CMAKE_LISTS: &str = r#"
cmake_minimum_required(VERSION 3.21)
project(game NONE)
include("${HLSLC_MODULE}")
hlslc_add_shaders(shaders PROFILE ps_6_6 SOURCES tint.hlsl INCLUDE_DIRECTORIES include
    DEFINES "STEPS=max(1, 2)" $<$<CONFIG:Never>:FOG>)
hlslc_add_shaders(shaders PROFILE ps_6_6 SOURCES tint.hlsl INCLUDE_DIRECTORIES include
    DEFINES "$<1:STEPS=1;FOG>" SUFFIX -fog OPTIONS "$<1:-Zi;-Qembed_debug>" HEADERS)
"#;

fn succeed(project: &Project, program: &str, arguments: &[&str]) -> String {
    let run = finish(project.command(program, "").args(arguments));
    assert!(run.is_success, "{}{}", run.output, run.errors);
    run.output
}

/// Saves a header so that it is newer than any output, however coarse the clock.
fn edit(project: &Project, name: &str, text: &str) {
    project.write(name, text);
    let file = File::options().write(true).open(project.path(name)).unwrap();
    file.set_modified(SystemTime::now() + Duration::from_secs(2)).unwrap();
}

fn configured() -> Project {
    let project = Project::new();
    project.write("CMakeLists.txt", CMAKE_LISTS);
    let module = format!("-DHLSLC_MODULE:FILEPATH={}/cmake/Hlslc.cmake", env!("CARGO_MANIFEST_DIR"));
    succeed(&project, "cmake", &["-GNinja", "-Bbuild", &module, &format!("-DHLSLC_EXECUTABLE={HLSLC}")]);
    project
}

fn shaders_built(project: &Project) -> Vec<String> {
    let log = succeed(project, "ninja", &["-C", "build"]);
    let mut names: Vec<_> =
        log.lines().filter_map(|line| Some(line.split_once("Compiling shader ")?.1.into())).collect();
    names.sort();
    names
}

#[test]
#[ignore = "needs CMake and Ninja"]
fn ninja_rebuilds_the_shaders_that_include_an_edited_header() {
    let project = configured();
    assert_eq!(shaders_built(&project), ["tint.main", "tint.main-fog"]);
    assert!(shaders_built(&project).is_empty());
    let before = project.read("build/shaders/tint.main-fog.h");
    assert!(before.starts_with(b"const unsigned char g_tint_main_fog[]"));
    edit(&project, "include/fog.hlsli", "static const float fog = 0.75;");
    assert_eq!(shaders_built(&project), ["tint.main-fog"]);
    assert!(project.read("build/shaders/tint.main-fog.h") != before);
}

#[test]
#[ignore = "needs CMake and Ninja"]
fn cmake_builds_the_same_bytes_in_any_folder() {
    let [one, other] = [configured(), configured()].map(|project| {
        shaders_built(&project);
        project.read("build/shaders/tint.main-fog.dxil")
    });
    assert!(one == other);
}

#[test]
#[ignore = "needs Make and Ninja"]
fn make_and_ninja_read_awkward_names_from_depfiles() {
    let command = format!("\"{HLSLC}\" -T ps_6_6 -DSTEPS=1 -DFOG -I include tint.hlsl -Fo a.dxil -MF a.d -MP");
    let makefile = format!("a.dxil:\n\t{command}\n-include a.d\n");
    let ninja_file = format!("rule hlsl\n  command = {command}\n  depfile = a.d\nbuild a.dxil: hlsl\n");
    let in_make =
        [AWKWARD_HEADER, "a;b.h", "a|b.h", "it's a&b.h"].map(|header| ("make", "Makefile", &makefile, header));
    for (tool, name, rules, header) in
        in_make.into_iter().chain([("ninja", "build.ninja", &ninja_file, AWKWARD_HEADER)])
    {
        let project = Project::new();
        project.write(name, rules);
        project.write("include/fog.hlsli", format!("#include <{header}>"));
        let header = &format!("include/{header}");
        project.write(header, "static const float fog = 1;");
        let compiles = || succeed(&project, tool, &[]).contains("tint.hlsl");
        assert!(compiles() && !compiles(), "{tool}: {header}");
        edit(&project, header, "static const float fog = 2;");
        assert!(compiles(), "{tool}: {header}");
        project.write("include/fog.hlsli", "static const float fog = 3;");
        std::fs::remove_file(project.path(header)).unwrap();
        assert!(compiles(), "{tool}: {header}");
    }
}

#[test]
#[ignore = "needs CMake and Ninja"]
fn cmake_builds_one_source_for_both_targets() {
    let project = configured();
    let call = "hlslc_add_shaders(both PROFILE ps_6_6 SOURCES tint.hlsl INCLUDE_DIRECTORIES include DEFINES STEPS=1";
    project.write("CMakeLists.txt", format!("{CMAKE_LISTS}{call} SUFFIX -fog SPIRV HEADERS)\n"));
    succeed(&project, "cmake", &["build"]);
    assert_eq!(shaders_built(&project), ["tint.main", "tint.main-fog", "tint.main-fog.spv"]);
    assert!(project.read("build/shaders/tint.main-fog.spv").starts_with(&0x0723_0203_u32.to_le_bytes()));
    assert!(project.read("build/shaders/tint.main-fog.dxil").starts_with(b"DXBC"));
}
