//! That linked code has the lines and the variables of its libraries, and is the same code with them as without.

use hlslc::{Compilation, Options};
use hlslc_container::PartKind;

use crate::debugger::{self, PRELUDE};
use crate::{compile_source, debug_module, part, unary_locations};

const DEBUG: &str = "-Zi -Qembed_debug";

fn link(libraries: [&[u8]; 2], flags: &str) -> Compilation {
    let options = Options::from_arguments(format!("-link {flags}").split_whitespace()).unwrap();
    hlslc::link(&[("first", libraries[0]), ("second", libraries[1])], &options)
}

fn library(source: &str, flags: &str) -> Vec<u8> {
    compile_source(source, format!("-T lib_6_6 {flags}").trim_end()).object
}

const CALLEE: &str = "#include \"wave.h\"\nexport float far(float x) {\n  return cos(wave(x));\n}";
const CALLER: &str = "float far(float x);\nfloat near(float x) { return far(x); }
[shader(\"pixel\")] float main(float x : X) : SV_Target {\n  return log2(near(x)) + far(x + 1);\n}";

#[test]
fn a_call_across_libraries_is_inlined_in_the_lines_too() {
    let linked = link([&library(CALLEE, DEBUG), &library(CALLER, DEBUG)], "-T ps_6_6 -Zi").into_result().unwrap();
    // Both main files have one name, so that of the other library is set apart.
    let expected = [
        "./wave.h:2:10 in wave<float> at first/main.hlsl:3:14 in far at main.hlsl:2:30 in near at main.hlsl:4:15 in main",
        "first/main.hlsl:3:10 in far at main.hlsl:2:30 in near at main.hlsl:4:15 in main",
        "main.hlsl:4:10 in main",
        "./wave.h:2:10 in wave<float> at first/main.hlsl:3:14 in far at main.hlsl:4:26 in main",
        "first/main.hlsl:3:10 in far at main.hlsl:4:26 in main",
    ];
    assert_eq!(unary_locations(&debug_module(&linked.pdb)), expected);
    let embedded = link([&library(CALLEE, DEBUG), &library(CALLER, DEBUG)], &format!("-T ps_6_6 {DEBUG}"));
    let sources = debug_module(&embedded.into_result().unwrap().object).sources().unwrap();
    let names: Vec<_> = sources.files.iter().map(|file| file.0.as_str()).collect();
    assert_eq!((names, sources.files[1].1.as_str()), (vec!["main.hlsl", "first/main.hlsl", "./wave.h"], CALLEE));
}

#[test]
fn a_library_without_debug_information_is_named() {
    let first_location = |libraries: [&[u8]; 2], bare: &str| {
        let linked = link(libraries, "-T ps_6_6 -Zi");
        let [warning] = &linked.diagnostics[..] else { panic!("{:?}", linked.diagnostics) };
        assert!(warning.message().starts_with(&format!("'{bare}' has no debug information")));
        let mut module = debug_module(&linked.output.unwrap().pdb);
        let body = &mut module.llvm.functions.iter_mut().find(|function| function.name == "main").unwrap().body;
        let attachments = body.attachments.clone();
        body.blocks.iter_mut().for_each(|block| block.retain(|inst| attachments.contains_key(inst)));
        unary_locations(&module).swap_remove(0)
    };
    assert_eq!(
        first_location([&library(CALLEE, ""), &library(CALLER, DEBUG)], "first"),
        "main.hlsl:2:30 in near at main.hlsl:4:15 in main"
    );
    assert_eq!(
        first_location([&library(CALLEE, DEBUG), &library(CALLER, "")], "second"),
        "./wave.h:2:10 in wave<float> at main.hlsl:3:14 in far at main.hlsl:0:0 in main"
    );
}

#[test]
fn a_debugger_sees_the_variables_of_both_libraries() {
    let source = format!(
        "{PRELUDE}
        #if PART == 1
        export uint mix(uint2 pair, uint count, inout uint total) {{
            SHOW(pair.y); SHOW(count);
            uint table[3] = {{ pair.x, pair.y, 7 }};
            table[count % 3] += 5;
            SHOW(table[1]);
            uint sum = 0;
            for (uint i = 0; i < count; i++) {{ sum += table[i % 3]; SHOW(i); SHOW(sum); }}
            if (sum > 9) sum ^= 1; else sum += pair.y;
            SHOW(sum);
            total += sum;
            return sum * 2;
        }}
        #else
        uint mix(uint2 pair, uint count, inout uint total);
        [shader(\"compute\")] [numthreads(1, 1, 1)] void main(uint3 id : SV_GroupID) {{
            uint total = id.x;
            uint first = mix(uint2(id.x, 3), id.x + 1, total);
            SHOW(first); SHOW(total);
            uint second = mix(uint2(4, first), 2, total);
            SHOW(first); SHOW(second); SHOW(total);
        }}
        #endif"
    );
    for level in ["-Od", "-O3"] {
        let [first, second] = [1, 2].map(|part| library(&source, &format!("-DPART={part} {level} {DEBUG}")));
        let linked = |flag: &str| link([&first, &second], &format!("-T cs_6_6 {level} {flag}")).into_result().unwrap();
        let (plain, traced) = (linked(""), linked("-Zi"));
        assert!(part(&plain.object, PartKind::PROGRAM) == part(&traced.object, PartKind::PROGRAM));
        let module = debug_module(&traced.pdb);
        hlslc_llvm::verify(&module.llvm).unwrap();
        for shown in debugger::run(module, &source, 5) {
            let may_be_gone = level != "-Od" && shown.watched.is_none();
            assert!(may_be_gone || shown.watched == Some(shown.stored), "{level}: {shown:?}");
        }
    }
}
