//! `hlslc.targets`, in the MSBuild of .NET. Visual Studio's own targets are not there.

use super::{Sample, prefix, samples};
use crate::project::{HLSLC, Project, Run, counts, finish};

/// The target `FxCompile` stands for Visual Studio's.
const PROJECT: &str = r#"<Project DefaultTargets="Build">
  <PropertyGroup><IntDir>obj/</IntDir><OutDir>out/</OutDir></PropertyGroup>
  <ItemDefinitionGroup>
    <FxCompile>
      <ShaderModel>6.6</ShaderModel>
      <AdditionalIncludeDirectories>no such folder; "include";%(AdditionalIncludeDirectories)</AdditionalIncludeDirectories>
    </FxCompile>
  </ItemDefinitionGroup>
  <ItemGroup>ITEMS</ItemGroup>
  <Target Name="FxCompile">
    <Message Importance="high" Text="FXC gets %(FxCompile.Identity)" Condition="'%(FxCompile.ExcludedFromBuild)' != 'true'" />
  </Target>
  <Target Name="Build" DependsOnTargets="FxCompile" />
  <Target Name="Clean" />
  <Import Project="PREFIX/share/hlslc/msbuild/hlslc.targets" />
</Project>"#;

const TINTS: &str = r#"
    <FxCompile Include="tint.hlsl" ShaderType="Pixel" PreprocessorDefinitions="STEPS=max(1, 2) * 3;;NOTE=it's $x?" />
    <FxCompile Include="tint.hlsl" ShaderType="Pixel" PreprocessorDefinitions="FOG" EntryPointName="main"
      AdditionalOptions='-D "STEPS=(1 ? 2 : 3) * 4" -Qembed_debug' DisableOptimizations="true" EnableDebuggingInformation="true"
      TreatWarningAsError="true" AllResourcesBound="true" HeaderFileOutput="out/fog $1.h" VariableName="g_fog"
      AssemblerOutput="AssemblyCode" AssemblerOutputFile="out/fog.asm" />
    <FxCompile Include="root.hlsl" ShaderType="RootSignature" ShaderModel="rootsig_1.1" EntryPointName="ROOT" />
    <FxCompile Include="old.hlsl" ShaderType="Pixel" ShaderModel="5.1" />
    <FxCompile Include="include/fog.hlsli" ExcludedFromBuild="true" />"#;

/// These keep .NET off the network, and from needing ICU.
const SETTINGS: [(&str, &str); 4] = [
    ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
    ("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "true"),
    ("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false"),
    ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
];

fn write_project(project: &Project, items: &str) {
    project.write("game.proj", PROJECT.replace("ITEMS", items).replace("PREFIX", &prefix(project)));
}

fn msbuild(project: &Project, target: &str) -> Run {
    let mut command = project.command("dotnet", "msbuild game.proj -nologo -nodeReuse:false -terminalLogger:off");
    command.env("DOTNET_CLI_HOME", project.path("home")).envs(SETTINGS);
    finish(command.arg(format!("-target:{target}")))
}

/// The [`counts`] of the one batch, and the log.
fn build(project: &Project) -> ([usize; 4], String) {
    let run = msbuild(project, "Build");
    let batches = Vec::from_iter(run.output.lines().filter(|line| line.contains(" compiled, ")).map(counts));
    assert!(run.is_success && batches.len() == 1, "{}{}", run.output, run.errors);
    (batches[0], run.output)
}

#[test]
#[ignore = "needs the .NET SDK"]
fn items_are_built_as_their_metadata_says() {
    let project = Project::new();
    write_project(&project, TINTS);
    project.write("root.hlsl", "#define ROOT \"CBV(b0)\"");
    let (counts, log) = build(&project);
    assert_eq!(counts, [3, 0, 0, 0]);
    assert!(log.contains("FXC gets old.hlsl") && log.matches("FXC gets").count() == 1, "{log}");
    let outputs = project.outputs();
    assert_eq!(Vec::from_iter(outputs.keys()), ["fog $1.h", "fog.asm", "root.cso", "tint.cso"]);
    project.succeed(HLSLC, &["-Tps_6_6", "-Iinclude", "-DSTEPS=6", "tint.hlsl", "-Fo", "alone"]);
    assert!(outputs["tint.cso"] == project.read("alone"));
    assert!(outputs["fog $1.h"].starts_with(b"const unsigned char g_fog[]"));
    let listing = String::from_utf8_lossy(&outputs["fog.asm"]);
    for flag in ["-Od", "-Zi", "-WX", "-all-resources-bound", "STEPS=(1 ? 2 : 3) * 4"] {
        assert!(listing.contains(&format!("!\"{flag}\"")), "{flag}: {listing}");
    }

    project.write("include/fog.hlsli", "static const float fog = 0.75;");
    assert_eq!(build(&project).0, [1, 0, 2, 0]);
    project.write("include/fog.hlsli", "#error on purpose");
    let run = msbuild(&project, "Build");
    assert!(!run.is_success && run.output.contains("fog.hlsli(1,2): error "), "{}", run.output);
    assert!(msbuild(&project, "Clean").is_success && project.outputs().is_empty());
}

#[test]
#[ignore = "needs the .NET SDK"]
fn the_samples_have_the_bytes_of_the_program() {
    let project = Project::new();
    let samples = samples(&project);
    let item = |(index, Sample { source, profile, options }): (usize, &Sample)| {
        let (stage, model) = profile.split_once('_').unwrap();
        let kinds = ["Amplification", "Compute", "Domain", "Geometry", "Hull", "Library", "Mesh", "Pixel", "Vertex"];
        let kind = kinds.iter().find(|kind| kind[..1].eq_ignore_ascii_case(&stage[..1])).unwrap();
        let (model, options) = (model.replace('_', "."), options.join(" "));
        format!(
            "<FxCompile Include='{source}' ShaderType='{kind}' ShaderModel='{model}' AdditionalOptions='{options}'
                ObjectFileOutput='out/{index}' />"
        )
    };
    write_project(&project, &String::from_iter(samples.iter().enumerate().map(item)));
    assert_eq!(build(&project).0, [samples.len(), 0, 0, 0]);
    for (index, sample) in samples.iter().enumerate() {
        assert!(project.read(&format!("out/{index}")) == sample.compile(&project), "{}", sample.source);
    }
}
