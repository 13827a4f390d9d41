//! The rules for Bazel, in its workers and on a server of the Remote Execution API. Nothing is downloaded.

use std::collections::BTreeMap;
use std::fs;
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::Child;
use std::time::Duration;

use serde_json::{Deserializer, Value};

use super::{Sample, copy_folder, prefix, samples};
use crate::project::{HLSLC, Project, Run, files_under, finish};

const MODULE: &str = r#"
bazel_dep(name = "platforms")
bazel_dep(name = "rules_hlslc")
local_path_override(module_name = "rules_hlslc", path = "rules")

hlslc_archive = use_repo_rule("@rules_hlslc//:toolchain.bzl", "hlslc_archive")
hlslc_archive(name = "hlslc_linux", urls = ["file://ARCHIVE"], sha256 = "CHECKSUM", runs_on = ["@platforms//os:linux"])
register_toolchains("@hlslc_linux//:toolchain")
"#;

const BUILD: &str = r##"
load("@rules_hlslc//:defs.bzl", "hlsl_library", "hlsl_shader")
load(":generate.bzl", "generate")

generate(name = "generated/fog.hlsli", text = "static const float fog = 0.5;")
hlsl_library(name = "sample_headers", hdrs = glob(["hlsl-samples/include/*"]))
hlsl_library(name = "scale", hdrs = ["include/scale.hlsli"], includes = ["include"], defines = ["STEPS=1"])
hlsl_library(name = "fog", hdrs = [":generated/fog.hlsli"], includes = ["generated"], defines = ["FOG"], deps = [":scale"])

hlsl_shader(name = "tint-debug", src = "tint.hlsl", profile = "ps_6_6", deps = [":fog"], header = True, pdb = True)
hlsl_shader(name = "tint", src = "tint.hlsl", profile = "ps_6_6", deps = [":scale"], defines = ["STEPS=max(1, 2)"], spirv = True)

generate(name = "inner/beside.hlsli", text = "#if STEPS != 1\n#error\n#endif\nfloat main() : SV_Target { return 1; }")
generate(name = "inner/generated.hlsl", text = '#include "beside.hlsl"')
hlsl_library(name = "two_steps", defines = ["STEPS=2"], deps = [":scale"])
hlsl_shader(name = "overriding", src = "inner/generated.hlsl", profile = "ps_6_6", hdrs = ["inner/beside.hlsl", ":inner/beside.hlsli"],
    deps = [":two_steps"], defines = ["STEPS=1"], pdb = True, copts = ["-WX", "-Zs"], tags = ["manual"])
hlsl_shader(name = "undeclared", src = "tint.hlsl", profile = "ps_6_6", deps = [":scale"], defines = ["FOG"], tags = ["manual"])
"##;
const GENERATE: &str = r#"
def _generate(ctx):
    file = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.write(file, ctx.attr.text)
    return DefaultInfo(files = depset([file]))

generate = rule(_generate, attrs = {"text": attr.string()})
"#;
/// Those of [`BUILD`] that are not manual. Both include `scale.hlsli`.
const TINTS: usize = 2;

/// Bazel's own tools depend on these, and would have them fetched. The rules need none.
const UNUSED_MODULES: [&str; 9] = [
    "apple_support",
    "buildozer",
    "protobuf",
    "rules_cc",
    "rules_java",
    "rules_license",
    "rules_proto",
    "rules_python",
    "zlib",
];

/// A workspace with an output base, and so a Bazel server, of its own.
struct Checkout {
    project: Project,
    /// Outside the workspace.
    scratch: Project,
    samples: Vec<Sample>,
}

impl Checkout {
    fn new() -> Checkout {
        let (project, scratch) = (Project::with_plain_path(), Project::with_plain_path());
        let samples = samples(&project);
        let rule = |(index, Sample { source, profile, options }): (usize, &Sample)| {
            let attributes = format!("src = {source:?}, profile = {profile:?}, copts = {options:?}");
            format!("hlsl_shader(name = \"{index}\", {attributes}, deps = [\":sample_headers\"])\n")
        };
        project.write("BUILD.bazel", BUILD.to_owned() + &String::from_iter(samples.iter().enumerate().map(rule)));
        project.write("generate.bzl", GENERATE);
        let checkout = Checkout { project, scratch, samples };
        checkout.add_toolchain();
        checkout.go_offline();
        checkout
    }

    fn add_toolchain(&self) {
        let (prefix, archive) = (PathBuf::from(prefix(&self.scratch)), self.scratch.path("hlslc.tar"));
        let [parent, archive] = [prefix.parent().unwrap(), &archive].map(|path| path.to_str().unwrap());
        let program = format!("{}/bin/hlslc", prefix.file_name().unwrap().display());
        self.scratch.succeed("tar", &["--dereference", "-cf", archive, "-C", parent, &program]);
        let checksum = &self.scratch.succeed("sha256sum", &[archive])[..64];
        self.project.write("MODULE.bazel", MODULE.replace("CHECKSUM", checksum).replace("ARCHIVE", archive));
        copy_folder(&prefix.join("share/hlslc/bazel"), &self.project.path("rules"));
    }

    fn go_offline(&self) {
        let scratch = self.scratch.path("").display().to_string();
        let mut settings = format!(
            "startup --output_base={scratch}output --max_idle_secs=300 --host_jvm_args=-XX:TieredStopAtLevel=1
            common --experimental_repository_disable_download --distdir={scratch} --repository_cache=
            common --registry=file://{scratch} --lockfile_mode=off --noenable_workspace
            common --repo_env=BAZEL_DO_NOT_DETECT_CPP_TOOLCHAIN=1\n"
        );
        for name in UNUSED_MODULES.into_iter().chain(["platforms"]) {
            self.scratch.write(&format!("{name}/MODULE.bazel"), format!("module(name = {name:?})"));
            settings += &format!("common --override_module={name}={scratch}{name}\n");
        }
        self.project.write(".bazelrc", settings);
        // Bazel carries a copy of this one, but not as a module.
        let installation = self.project.succeed("bazel", &["--nosystem_rc", "--nohome_rc", "info", "install_base"]);
        copy_folder(&Path::new(installation.trim()).join("platforms"), &self.scratch.path("platforms"));
        let module = "module(name = 'platforms')\n\
            use_repo(use_extension('//host:extension.bzl', 'host_platform'), 'host_platform')";
        self.scratch.write("platforms/MODULE.bazel", module);
    }

    fn bazel(&self, arguments: &str) -> Run {
        finish(&mut self.project.command("bazel", &format!("--nosystem_rc --nohome_rc {arguments}")))
    }

    /// Builds all, and gives the number of shaders that each of Bazel's runners has provided.
    fn build(&self, flags: &str) -> Vec<(String, usize)> {
        let spawns = self.scratch.path("spawns.json");
        let run = self.bazel(&format!("build //:all {flags} --execution_log_json_file={}", spawns.display()));
        assert!(run.is_success, "{}", run.errors);
        let mut runners = BTreeMap::new();
        for spawn in Deserializer::from_slice(&fs::read(spawns).unwrap()).into_iter::<Value>() {
            *runners.entry(spawn.unwrap()["runner"].as_str().unwrap().to_owned()).or_default() += 1;
        }
        runners.into_iter().collect()
    }

    fn shaders(&self) -> usize {
        self.samples.len() + TINTS
    }

    fn output(&self, name: &str) -> Vec<u8> {
        self.project.read(&format!("bazel-bin/{name}"))
    }

    fn assert_gives_the_bytes_of_the_program(&self) {
        for (index, sample) in self.samples.iter().enumerate() {
            assert!(self.output(&format!("{index}.dxil")) == sample.compile(&self.project), "{}", sample.source);
        }
        self.project.succeed(HLSLC, &["-Tps_6_6", "-spirv", "-Iinclude", "-DSTEPS=2", "tint.hlsl", "-Fo", "alone"]);
        assert!(self.output("tint.spv") == self.project.read("alone"));
        assert!(self.output("tint-debug.h").starts_with(b"const unsigned char g_tint_debug[]"));
        assert!(self.output("tint-debug.pdb").starts_with(b"Microsoft C/C++ MSF"));
    }

    fn assert_hides_undeclared_headers(&self, flags: &str) {
        let run = self.bazel(&format!("build //:undeclared {flags}"));
        let is_located = |line: &str| line.starts_with("tint.hlsl:3:") && line.contains("fog.hlsli");
        assert!(!run.is_success && run.errors.lines().any(is_located), "{}", run.errors);
    }
}

impl Drop for Checkout {
    fn drop(&mut self) {
        // This also stops the server, and removes the folders that it has made read-only.
        self.bazel("clean --expunge");
    }
}

/// BuildBox's server, which runs each action in a root that has nothing but its inputs.
struct Farm {
    server: Child,
    port: u16,
    _storage: Project,
}

impl Farm {
    fn start() -> Farm {
        let (storage, address) = (Project::with_plain_path(), TcpListener::bind("127.0.0.1:0").unwrap().local_addr());
        let (address, runner) = (address.unwrap(), storage.succeed("sh", &["-c", "command -v buildbox-run"]));
        let mut command = storage.command("buildbox-casd", &format!("--bind={address} --reserved=0"));
        let server = command.arg(format!("--buildbox-run={}", runner.trim())).arg(storage.path("cache")).spawn();
        let mut farm = Farm { server: server.unwrap(), port: address.port(), _storage: storage };
        while TcpStream::connect(address).is_err() {
            assert!(farm.server.try_wait().unwrap().is_none(), "buildbox-casd has ended");
            std::thread::sleep(Duration::from_millis(50));
        }
        farm
    }
}

impl Drop for Farm {
    fn drop(&mut self) {
        _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

fn all_by(runner: &str, count: usize) -> Vec<(String, usize)> {
    vec![(runner.to_owned(), count)]
}

#[test]
#[ignore = "needs Bazel 7"]
fn one_worker_compiles_all() {
    let checkout = Checkout::new();
    assert_eq!(checkout.build(""), all_by("worker", checkout.shaders()));
    checkout.assert_gives_the_bytes_of_the_program();

    checkout.project.write("include/scale.hlsli", "static const float scale = 3;");
    assert_eq!(checkout.build(""), all_by("worker", TINTS));
    checkout.assert_gives_the_bytes_of_the_program();
    checkout.assert_hides_undeclared_headers("");
    checkout.assert_hides_undeclared_headers("--strategy=HlslCompile=sandboxed");
    // Each process has a log.
    assert_eq!(files_under(&checkout.scratch.path("output/bazel-workers")).len(), 1);

    checkout.project.write("inner/beside.hlsl", "#include \"beside.hlsli\"");
    let run = checkout.bazel("build //:overriding");
    assert!(run.is_success, "{}", run.errors);
}

#[test]
#[ignore = "needs Bazel 7, BuildBox and Bubblewrap"]
fn a_farm_compiles_once_for_two_checkouts() {
    let farm = Farm::start();
    let remote = &format!("--remote_executor=grpc://127.0.0.1:{} --spawn_strategy=remote", farm.port);
    let first = Checkout::new();
    assert_eq!(first.build(remote), all_by("remote", first.shaders()));
    first.assert_gives_the_bytes_of_the_program();
    first.assert_hides_undeclared_headers(remote);

    let second = Checkout::new();
    assert_eq!(second.build(remote), all_by("remote cache hit", second.shaders()));
    second.assert_gives_the_bytes_of_the_program();
    second.project.write("include/scale.hlsli", "static const float scale = 3;");
    assert_eq!(second.build(remote), all_by("remote", TINTS));
    second.assert_gives_the_bytes_of_the_program();
}
