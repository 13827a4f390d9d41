//! `hlslc_add_shaders` and `find_package(hlslc)`.

use super::{VERSION, prefix, root};
use crate::project::{HLSLC, Project, counts, finish};

const SHADERS: &str = r#"
cmake_minimum_required(VERSION 3.21)
project(game NONE)
include("${HLSLC_MODULE}")
hlslc_add_shaders(shaders PROFILE ps_6_6 SOURCES tint.hlsl INCLUDE_DIRECTORIES include
    DEFINES "STEPS=max(1, 2)" $<$<CONFIG:Never>:FOG>)
hlslc_add_shaders(shaders PROFILE ps_6_6 SOURCES tint.hlsl INCLUDE_DIRECTORIES include
    DEFINES "$<1:STEPS=1;FOG>" SUFFIX -fog OPTIONS "$<1:-Zi;-Qembed_debug>" HEADERS)
"#;

const GAME: &str = r#"
cmake_minimum_required(VERSION 3.21)
project(game C CXX)
find_package(hlslc ${WANTED} REQUIRED)
add_subdirectory(again)
foreach(kind shared static)
    add_executable(${kind} game.cpp)
    target_link_libraries(${kind} PRIVATE hlslc::${kind})
    target_compile_definitions(${kind} PRIVATE STEPS=3 $<$<COMPILE_LANGUAGE:CXX>:IS_HOST>)
    hlslc_add_shaders(${kind} PROFILE ps_6_6 SOURCES tint.hlsl INCLUDE_DIRECTORIES include HEADERS
        DEFINES $<TARGET_PROPERTY:${kind},COMPILE_DEFINITIONS> OUTPUT_DIRECTORY ${kind}-shaders)
endforeach()
"#;

const GAME_CODE: &str = r#"
#include <cstring>
#include <hlslc.h>
#include "tint.main.h"
int main() {
    const char *arguments[] = {"tint.hlsl", "-T", "ps_6_6", "-I", "include", "-DSTEPS=3"};
    size_t size;
    const void *object = hlslc_output(hlslc_compile(arguments, 6, nullptr, 0, nullptr, nullptr), HLSLC_OBJECT, &size);
    return size != sizeof g_tint_main || std::memcmp(object, g_tint_main, size) != 0;
}
"#;

fn configured(generator: &str, further: &str) -> Project {
    let project = Project::new();
    project.write("CMakeLists.txt", [SHADERS, further].concat());
    let module = format!("-DHLSLC_MODULE:FILEPATH={}", root().join("integrations/cmake/Hlslc.cmake").display());
    project.succeed("cmake", &["-G", generator, "-Bbuild", &module, &format!("-DHLSLC_EXECUTABLE={HLSLC}")]);
    project
}

/// The [`counts`] of each batch that a build runs.
fn batches(project: &Project, configuration: &str) -> Vec<[usize; 4]> {
    let log = project.succeed("cmake", &["--build", "build", "--config", configuration]);
    log.lines().filter(|line| line.contains(" compiled, ")).map(counts).collect()
}

#[test]
#[ignore = "needs CMake, Make and Ninja"]
fn one_batch_builds_what_has_changed() {
    for generator in ["Ninja", "Ninja Multi-Config", "Unix Makefiles"] {
        let project = configured(generator, "");
        let build = || batches(&project, "Debug");
        assert_eq!((build(), build()), (vec![[2, 0, 0, 0]], vec![]), "{generator}");
        let before = project.read("build/shaders/tint.main-fog.h");
        assert!(before.starts_with(b"const unsigned char g_tint_main_fog[]"));
        project.edit("include/fog.hlsli", "static const float fog = 0.75;");
        assert_eq!((build(), build()), (vec![[1, 0, 1, 0]], vec![]), "{generator}");
        assert!(project.read("build/shaders/tint.main-fog.h") != before);
        std::fs::remove_file(project.path("build/shaders/tint.main.dxil")).unwrap();
        assert_eq!((build(), build()), (vec![[0, 1, 1, 0]], vec![]), "{generator}");
        project.edit("CMakeLists.txt", SHADERS.replace("max(1, 2)", "5"));
        assert_eq!((build(), build()), (vec![[1, 0, 1, 0]], vec![]), "{generator}");
        project.edit("include/fog.hlsli", "#error on purpose");
        let fails = || !finish(&mut project.command("cmake", "--build build")).is_success;
        assert!(fails() && fails(), "{generator}");
    }
}

#[test]
#[ignore = "needs CMake and Ninja"]
fn the_bytes_are_the_same_in_any_folder() {
    let [one, other] = [configured("Ninja", ""), configured("Ninja", "")].map(|project| {
        batches(&project, "");
        project.read("build/shaders/tint.main-fog.dxil")
    });
    assert!(one == other);
}

#[test]
#[ignore = "needs CMake and Ninja"]
fn one_source_is_built_for_both_targets_and_each_configuration() {
    let call = r#"hlslc_add_shaders(both PROFILE ps_6_6 SOURCES tint.hlsl INCLUDE_DIRECTORIES include
        DEFINES "STEPS=$<IF:$<CONFIG:Debug>,1,2>" "$<1:UNUSED=f(1, 2)>" OUTPUT_DIRECTORY $<CONFIG> HEADERS"#;
    let project = configured("Ninja Multi-Config", &format!("{call})\n{call} SPIRV)\n"));
    for (configuration, steps) in [("Debug", 1), ("Release", 2)] {
        batches(&project, configuration);
        for (extension, flag) in [("dxil", ""), ("spv", "-spirv")] {
            assert!(
                project.run(&format!("-T ps_6_6 -I include -DSTEPS={steps} tint.hlsl -Fo alone {flag}")).is_success
            );
            assert!(project.read(&format!("build/{configuration}/tint.main.{extension}")) == project.read("alone"));
        }
        assert!(project.path(&format!("build/{configuration}/tint.main.spv.h")).exists());
    }
}

#[test]
#[ignore = "needs CMake and Ninja"]
fn paths_may_be_generated() {
    let calls = r#"add_custom_command(OUTPUT copy.hlsl COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_SOURCE_DIR}/tint.hlsl" copy.hlsl)
        hlslc_add_shaders(copy PROFILE ps_6_6 SOURCES copy.hlsl INCLUDE_DIRECTORIES include DEFINES STEPS=1
            OUTPUT_DIRECTORY "$<IF:$<CONFIG:Never>,${CMAKE_BINARY_DIR}/never,${CMAKE_BINARY_DIR}/chosen>")"#;
    let project = configured("Ninja", calls);
    batches(&project, "");
    assert!(project.path("build/chosen/copy.main.dxil").exists());
}

#[test]
#[ignore = "needs CMake and Ninja"]
fn two_targets_may_not_share_an_output() {
    let project = configured("Ninja", "");
    project.edit("CMakeLists.txt", SHADERS.to_owned() + "hlslc_add_shaders(editor PROFILE ps_6_6 SOURCES tint.hlsl)");
    let run = finish(&mut project.command("cmake", "-Bbuild"));
    assert!(!run.is_success && run.errors.contains("SUFFIX"), "{}", run.errors);
}

#[test]
#[ignore = "needs CMake, Ninja, a C++ compiler and a build of the library"]
fn a_program_builds_against_the_package() {
    let project = Project::new();
    project.write("CMakeLists.txt", GAME);
    project.write("game.cpp", GAME_CODE);
    let again = "find_package(hlslc REQUIRED)\nadd_custom_target(version ALL hlslc::hlslc --version)\n";
    project.write("again/CMakeLists.txt", again);
    let path = format!("-DCMAKE_PREFIX_PATH={}", prefix(&project));
    let series = VERSION.rsplit_once('.').unwrap().0;
    let exact = format!("{VERSION};EXACT");
    for (wanted, is_found) in
        [("999", false), ("0.0.1", false), ("0.0.1...999", true), ("", true), (&exact, true), (series, true)]
    {
        let run = finish(project.command("cmake", "-GNinja -Bbuild").args([&path, &format!("-DWANTED={wanted}")]));
        assert_eq!(run.is_success, is_found, "{wanted}: {}", run.errors);
    }
    assert!(project.succeed("cmake", &["--build", "build"]).contains(&format!("hlslc {VERSION}")));
    for kind in ["shared", "static"] {
        project.succeed(project.path("build").join(kind).to_str().unwrap(), &[]);
    }
}

/// As projects write their rules for DXC.
#[test]
#[ignore = "needs CMake and Ninja"]
fn a_rule_for_dxc_works() {
    let project = Project::new();
    project.link_as("dxc");
    let rule = r#"cmake_minimum_required(VERSION 3.21)
        project(game NONE)
        find_program(DXC dxc REQUIRED PATHS "${CMAKE_SOURCE_DIR}" NO_DEFAULT_PATH)
        add_custom_command(OUTPUT tint.cso DEPFILE tint.d VERBATIM
            COMMAND "${DXC}" /nologo /Emain /Tps_6_0 /Od /Zi /DSTEPS=1 /I "${CMAKE_SOURCE_DIR}/include" -MD -MF tint.d
                /Fo "${CMAKE_BINARY_DIR}/tint.cso" /Fd "${CMAKE_BINARY_DIR}/tint.pdb" "${CMAKE_SOURCE_DIR}/tint.hlsl")
        add_custom_target(shaders ALL DEPENDS tint.cso)"#;
    project.write("CMakeLists.txt", rule);
    project.succeed("cmake", &["-GNinja", "-Bbuild"]);
    let compiles = || project.succeed("ninja", &["-Cbuild"]).contains("Generating tint.cso");
    assert!(compiles() && !compiles());
    project.edit("include/scale.hlsli", "static const float scale = 3;");
    assert!(compiles());
    project.succeed(HLSLC, &["--validate", "build/tint.cso"]);
}
