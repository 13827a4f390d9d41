//! A small engine's shaders, which change at random.

use std::collections::BTreeMap;
use std::io;
use std::sync::Mutex;

use fastrand::Rng;
use hlslc::FileProvider;

/// Text for the end of a header, in which `@` makes names unique. Each leaves something behind that the rest could meet.
const ODDITIES: &[&str] = &[
    "",
    "// A comment, which moves what follows.",
    "#pragma pack_matrix(row_major)",
    "#pragma dxc diagnostic ignored \"-Wconversion\"",
    "#pragma dxc diagnostic warning \"-Wunused-variable\"",
    "#pragma message(\"in \" __FILE__)",
    "#undef SCALE\n#define SCALE 3",
    "#define SCALE 4",
    "#define TWICE(x) ((x) * 2.0)",
    "#define tint shade",
    "#line 500 \"elsewhere.h\"\nstatic const int line@ = __LINE__;",
    "static const int counted@ = __COUNTER__ + __INCLUDE_LEVEL__;",
    "#if __has_include(\"optional.h\")\n#include \"optional.h\"\n#endif",
    "#pragma push_macro(\"SCALE\")\n#undef SCALE\n#pragma pop_macro(\"SCALE\")",
    "static const float passed@ = PASS(\n#include \"number.h\"\n);",
    "float truncated@(float4 v) { int unused; return v; }",
    "int;",
    "float unreachable@() { return unknown@; }",
    "float unparsed@() { return 1 +; }",
    "struct Open@ { float x; }",
    "static const bool same@ = std::is_same<int, float>::value;",
    "min16float narrow@(min16float x) { return x * x; }",
    "static float computed@ = sin(gain);",
    "template <typename T> float cut@(T x) { return x; }\nfloat cutting@(float2 x) { return square(cut@(x)); }",
    "template <> float square<float>(float x) { return x + 1; }",
    "float describe(Light light, int spare = 0) { return 2; }",
    "#if __SHADER_TARGET_STAGE == __SHADER_STAGE_PIXEL\n#define WIDE\n#endif",
];

const COMMON: &str = "
#ifndef COMMON
#define COMMON
#ifndef SCALE
#define SCALE 2
#endif
#define PASS(x) x
#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define NAMED(prefix) JOIN(prefix, SUFFIX)
#define EMPTY
EMPTY
#include <config.h>
cbuffer Frame { float4x3 view; float gain; float NAMED(bias); };
Texture2D<float4> image, other;
struct Light {
    float3 color;
#ifdef WIDE
    float width;
#endif
    float power() { return color.x * SCALE; }
};
template <typename T> T square(T x) { return x * x; }
template <typename T> struct Box { T value; T get() { return square(value); } };
namespace tools { float tint(float x, float by = 0.5) { return x * by; } }
template <typename T> float describe(T x) { return square(x.color.y); }
template <typename T> float relay(T x) { return describe(x); }
float relayed(float x) { return relay((Light)x); }
float later(float x);
float pick(int x) { return 1; }
static const float TABLE[3] = { 1, 2, SCALE };
void choose(inout Texture2D<float4> texture) {}
float early(float x) { Box<float> box = { later(x) }; return box.get() + pick(x) + mul(x.xxxx, view).y; }
";

const BODIES: &[&str] = &[
    "return early(x) + common7(x);",
    "Box<int> box = { x }; return box.get() + pick(x) + TABLE[x];",
    "Light light = (Light)x; return light.power() + sizeof(light) + lighting3(x);",
    "return tools::tint(x) + tools::extra(x) + CONFIG + __LINE__ + __COUNTER__;",
    "choose(image); return image[x.xx].x + other[x.xx].y + TWICE(x);",
    "int narrow = x.xx; return narrow + mul(x.xxxx, view).z + std::is_same<int, int>::value;",
    "return relayed(x) + square(x);",
    "return common1x(x) + lighting(x);",
];

const PREAMBLES: &[&str] = &[
    "#include \"common.h\"",
    "#include \"common.h\"\n#include \"lighting.h\"",
    "#include \"common.h\"\n#include \"lighting.h\"",
    "#include \"lighting.h\"",
    "// Longer than the others.\n#define UNRELATED 1\n#include \"lighting.h\"\n#include \"common.h\"",
    "#define WIDE\n#include \"wrapper.h\"",
    "#include \"wrapper.h\"",
    "#pragma pack_matrix(row_major)\n#include \"wrapper.h\"",
    "static float first;\n#include \"wrapper.h\"",
    "namespace inner {\n#include \"wrapper.h\"\n}\nusing namespace inner;",
];

const ARGUMENTS: &[&str] = &[
    "-DSCALE=5",
    "-DSCALE=(1+1)",
    "-DWIDE",
    "-DSUFFIX=Two",
    "-DUNRELATED=long_enough_to_move_offsets",
    "-Dgain=boost",
    "-Zpr",
    "-enable-16bit-types",
    "-HV 202x",
    "-flegacy-macro-expansion",
    "-Zi -Qembed_debug",
    "-Od -Zi -Qembed_debug",
    "-fcgl",
    "-P",
    "-WX",
    "-Wall",
];

const PROFILES: &[&str] = &["-T ps_6_6", "-T ps_6_6", "-T vs_6_6 -E vertex", "-T ps_6_2", "-T lib_6_6"];

fn any<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// Enough functions to be worth keeping, with conditionals among them.
pub fn functions(name: &str, count: usize) -> String {
    let function = |index| {
        let extra = if index % 50 == 49 { "\n#ifdef WIDE\nx += 1;\n#endif\n" } else { "" };
        format!("float {name}{index}(float x) {{ {extra} const float k = {index}.5; return square(x + k) * gain; }}\n")
    };
    (0..count).map(function).collect()
}

#[derive(Clone)]
pub struct Project {
    files: BTreeMap<String, String>,
}

impl Project {
    pub fn new() -> Project {
        let mut project = Project { files: BTreeMap::new() };
        project.write("shaders/wrapper.h", "#define WRAPPED\n#include \"common.h\"\n#include \"lighting.h\"\n");
        project.write("shaders/number.h", "1.5");
        project.write("second/config.h", "#pragma once\n#define CONFIG 1\n#define TWICE(x) ((x) * 2.0)\n");
        project.write_common("");
        project.write_lighting("");
        project
    }

    pub fn write(&mut self, path: &str, text: &str) {
        self.files.insert(path.to_owned(), text.to_owned());
    }

    fn write_common(&mut self, oddity: &str) {
        self.write(
            "shaders/common.h",
            &format!("{COMMON}{}{}\n#endif\n", functions("common", 130), oddity.replace('@', "A")),
        );
    }

    fn write_lighting(&mut self, oddity: &str) {
        let (functions, oddity) = (functions("lighting", 30), oddity.replace('@', "B"));
        self.write("shaders/lighting.h", &format!("#pragma once\n#include \"common.h\"\n{functions}{oddity}\n"));
    }

    /// Changes a header, or makes one appear or vanish.
    pub fn edit(&mut self, rng: &mut Rng) {
        let (path, text) = match rng.u8(..8) {
            0..3 => return self.write_common(any(rng, ODDITIES)),
            3..6 => return self.write_lighting(any(rng, ODDITIES)),
            // It hides the one in the second folder, and is just as long.
            6 => ("first/config.h", "#pragma once\n#define CONFIG 2\n#define TWICE(x) ((x) * 2.0)\n"),
            _ => ("shaders/optional.h", "#pragma once\nfloat pick(half x) { return 3; }\n"),
        };
        if self.files.remove(path).is_none() {
            self.write(path, text);
        }
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader { project: self, calls: Mutex::default() }
    }
}

/// A source and its arguments.
pub fn shader(rng: &mut Rng) -> (String, Vec<&'static str>) {
    let source = format!(
        "{}\nfloat later(float x) {{ return x + 1; }}\nfloat pick(float x) {{ return 2; }}\n\
        namespace tools {{ float extra(float x) {{ return tint(x, 2); }} }}\nfloat value(float x) {{ {} }}\n\
        [shader(\"pixel\")] float4 main(float x : X) : SV_Target {{ return value(x); }}\n\
        [shader(\"vertex\")] float4 vertex(float x : X) : SV_Position {{ return value(x); }}\n",
        any(rng, PREAMBLES),
        any(rng, BODIES)
    );
    let mut lines = vec!["-I first -I second", any(rng, PROFILES)];
    lines.extend(rng.bool().then(|| any(rng, ARGUMENTS)));
    (source, lines.into_iter().flat_map(|line| line.split(' ')).collect())
}

/// Notes what it is asked.
pub struct Reader<'a> {
    project: &'a Project,
    pub calls: Mutex<Vec<String>>,
}

impl FileProvider for Reader<'_> {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.calls.lock().unwrap().push(format!("read {path}"));
        self.project.files.get(path).map(|text| text.clone().into_bytes()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&self, directory: &str) -> Vec<String> {
        self.calls.lock().unwrap().push(format!("list {directory}"));
        Vec::new()
    }
}
