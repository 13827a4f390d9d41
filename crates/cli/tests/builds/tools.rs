//! Depfiles as Ninja and Make read them.

use crate::project::{HLSLC, Project};

const AWKWARD_HEADER: &str = "fog #1 $x.hlsli";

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
        let compiles = || project.succeed(tool, &[]).contains("tint.hlsl");
        assert!(compiles() && !compiles(), "{tool}: {header}");
        project.edit(header, "static const float fog = 2;");
        assert!(compiles(), "{tool}: {header}");
        project.write("include/fog.hlsli", "static const float fog = 3;");
        std::fs::remove_file(project.path(header)).unwrap();
        assert!(compiles(), "{tool}: {header}");
    }
}
