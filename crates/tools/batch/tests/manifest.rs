//! What a manifest means, and how its mistakes are reported.

use hlslc_batch::manifest::Manifest;

/// A folder with `shaders.toml` and `lists/a.cfg`.
struct Files<'a>(&'a str, &'a str);

impl hlslc::FileProvider for Files<'_> {
    fn read(&self, path: &str) -> std::io::Result<Vec<u8>> {
        Ok(if path == "lists/a.cfg" { self.1 } else { self.0 }.into())
    }
}

fn load(manifest: &str, list: &str) -> Result<Manifest, String> {
    Manifest::load("shaders.toml", &Files(manifest, list), &[]).map_err(|failure| failure.into_text())
}

fn parse(body: &str) -> Result<Manifest, String> {
    load(&format!("version = 1\n{body}"), "")
}

fn command_lines(body: &str) -> Vec<String> {
    parse(body).unwrap().jobs().map(|job| job.arguments(&[]).join(" ")).collect()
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
    assert!(load("version = 2", "").unwrap_err().contains("must be 1 for this release"));
}

#[test]
fn each_target_has_its_own_arguments_and_extension() {
    let shader = "[[shader]]\nsource = 'fx/2.cs.hlsl'\nprofile = 'cs_6_0'\narguments = ['-Vn', '{name}_{target}']";
    let expected = [
        "-T cs_6_0 -E main fx/2.cs.hlsl -Fo out/2.cs.main.dxil -Vn _2_cs_dxil",
        "-T cs_6_0 -E main fx/2.cs.hlsl -Fo out/2.cs.main.spv -Vn _2_cs_spirv -fvk-invert-y -spirv",
    ];
    assert_eq!(command_lines(&format!("targets = {{ dxil = [], spirv = ['-fvk-invert-y'] }}\n{shader}")), expected);
    assert_eq!(command_lines(&format!("targets = ['dxil']\n{shader}")), expected[..1]);
}

const WITH_LIST: &str = "version = 1
    defines = { FAST = true }
    targets = { dxil = [], spirv = ['-fvk-t-shift', '8', 'all'] }
    [[shadermake]]
    list = 'lists/a.cfg'";

#[test]
fn a_shadermake_list_is_read_for_each_target() {
    let list = r#"// Comment
        fx\a.cs.hlsl -T cs -m 6_2 -D A={0, 1} -DB -s _x -O0 --noRegShifts // More
        #ifdef __spirv__
        #else
        #ifdef FAST
        "my b.hlsl" --profile=ps -E {one,two} -o ../bin -X "-Zpr -WX" --compilerOptionsSPIRV -fspv-reflect
        #endif
        #endif
        #if 0
        c.hlsl -T ps
        #endif"#;
    let manifest = load(WITH_LIST, list).unwrap();
    let lines = Vec::from_iter(manifest.jobs().map(|job| job.arguments(&[]).join(" ")));
    let a = |value, extension| {
        format!(
            "-T cs_6_2 -E main -DFAST=1 -DA={value} -DB=1 lists/fx/a.cs.hlsl \
            -Fo out/fx/a_x.cs.main-A_{value}-B_1.{extension} -enable-16bit-types -Od"
        )
    };
    let b = |entry| {
        format!(
            "-T ps_6_5 -E {entry} -DFAST=1 lists/my b.hlsl -Fo out/bin/my b.{entry}.dxil -enable-16bit-types -Zpr -WX"
        )
    };
    assert_eq!(
        lines,
        [a(0, "dxil"), a(1, "dxil"), b("one"), b("two"), a(0, "spv") + " -spirv", a(1, "spv") + " -spirv"]
    );
}

#[test]
fn mistakes_in_a_list_are_located() {
    for (line, message) in [
        ("a.hlsl", "this line needs a stage"),
        ("a.hlsl -T", "-T needs a value"),
        ("a.hlsl -T ps -Zi", "'-Zi' is no option"),
        ("a.hlsl -T ps -D A={0,1", "a } is missing"),
        ("a.hlsl -T ps --compilerDXIL slang", "this shader is for the compiler 'slang'"),
        ("#if A", "a list knows only"),
        ("#if 1", "this has no #endif"),
        ("#else", "'#else' follows no #if"),
    ] {
        let error = load(WITH_LIST, &format!("\n{line}")).unwrap_err();
        assert!(error.starts_with(&format!("lists/a.cfg:2: error: {message}")), "{error}");
    }
}
