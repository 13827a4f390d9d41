//! What a manifest means, and how its mistakes are reported.

use hlslc_batch::manifest::Manifest;

fn parse(body: &str) -> Result<Manifest, String> {
    Manifest::parse(&format!("version = 1\n{body}")).map_err(|error| error.to_string())
}

fn command_lines(body: &str) -> Vec<String> {
    parse(body).unwrap().jobs().map(|job| job.arguments().join(" ")).collect()
}

#[test]
fn entries_multiply_with_permutations_in_the_order_written() {
    let lines = command_lines(
        "[[shader]]
        source = 'fx/a.hlsl'
        entries = { vertex = 'vs_6_0', pixel = 'ps_6_0' }
        permutations = { TAPS = [4, 8], FOG = [false, true] }
        exclude = [{ TAPS = 8, FOG = false }]",
    );
    let expected = [
        "-T vs_6_0 -E vertex -DTAPS=4 fx/a.hlsl -Fo out/a.vertex-TAPS_4-FOG_0.dxil",
        "-T vs_6_0 -E vertex -DTAPS=4 -DFOG=1 fx/a.hlsl -Fo out/a.vertex-TAPS_4-FOG_1.dxil",
        "-T vs_6_0 -E vertex -DTAPS=8 -DFOG=1 fx/a.hlsl -Fo out/a.vertex-TAPS_8-FOG_1.dxil",
    ];
    assert_eq!((&lines[..3], lines.len()), (&expected.map(str::to_owned)[..], 6));
    assert!(lines[3].starts_with("-T ps_6_0 -E pixel -DTAPS=4 fx"));
}

#[test]
fn a_shader_adds_to_and_overrides_the_top_level() {
    let lines = command_lines(
        r"profile = 'cs_6_6'
        include = ['shared\inc']
        defines = { A = 1, B = 0x10, C = 1.50, T = 'int' }
        arguments = ['-Fh', '{name}.{index}.h']
        output = '{profile}/{T}.bin'
        [[shader]]
        source = 'a.hlsl'
        include = ['own']
        defines = { A = false }
        arguments = ['-DLIST={1,2}']
        permutations = { T = ['vector<half, 2>'] }",
    );
    let expected = "-T cs_6_6 -E main -DB=16 -DC=1.50 -DT=vector<half, 2> -I own -I shared/inc a.hlsl \
        -Fo cs_6_6/vector_half__2_.bin -Fh a.0.h -DLIST={1,2}";
    assert_eq!(lines, [expected]);
}

#[test]
fn mistakes_are_located_and_explained() {
    let huge: String = (0..70).map(|axis| format!("permutations.M{axis} = [0, 1]\n")).collect();
    for (line, message) in [
        ("sorce = 'a'", "5: error: `sorce` is not a key here; use `source`"),
        ("defines = ['A']", "5: error: `defines` must be a table"),
        ("defines = { 'A B' = 1 }", "`A B` cannot name a macro"),
        ("permutations = { A = [] }", "`A` has no values"),
        ("exclude = [{ A = 1 }]", "`A` is never 1 in `permutations`"),
        ("entries = { main = 'ps_6_0' }", "`profile` cannot be given with `entries`"),
        ("output = '{stage}.dxil'", "unknown placeholder {stage}"),
        (r#"output = "bin\new.dxil""#, "5: error: `output` has a control character"),
        (r#"output = "bin\shaders""#, "write a path with / or in 'single quotes'"),
        ("entry = “main”", "5: error: not valid TOML: this line has a curly quote (U+201C)"),
        ("entry\u{a0}= 'main'", "no-break space (U+00A0)"),
        (&huge, "2: error: with this shader there are more than 1048576 permutations"),
    ] {
        let error = parse(&format!("[[shader]]\nsource = 'a.hlsl'\nprofile = 'ps_6_0'\n{line}")).unwrap_err();
        assert!(error.contains(message), "{line}: {error}");
    }
    assert!(Manifest::parse("version = 2").unwrap_err().message.contains("must be 1 for this release"));
}
