//! Writes SPIR-V's grammar as text, for listings. Linked in as tables, it would need relocating at every start.
//!
//! Also writes the table of `op_of`. Each line of the grammar is `table number name kind...`. A kind that repeats ends in `*`.

use std::fmt::Write;
use std::{env, fs, path::Path};

use rspirv::dr::Operand;
use rspirv::grammar::{self, LogicalOperand, OperandQuantifier};
use rspirv::spirv;

/// No enumerant has a higher number.
const LAST_NUMBER: u32 = 8191;

fn line(text: &mut String, table: &str, number: u32, name: &str, operands: &[LogicalOperand]) {
    _ = write!(text, "{table} {number} {name}");
    for LogicalOperand { kind, quantifier } in operands {
        _ = write!(text, " {kind:?}{}", if *quantifier == OperandQuantifier::ZeroOrMore { "*" } else { "" });
    }
    text.push('\n');
}

/// The specification's spelling of a flag, from that of a Rust constant.
fn camel_case(constant: &str) -> String {
    let word = |word: &str| match word {
        "KHR" | "EXT" | "NV" | "AMD" | "INTEL" => word.to_owned(),
        _ => word[..1].to_owned() + &word[1..].to_lowercase(),
    };
    constant.split('_').filter(|word| !word.is_empty()).map(word).collect()
}

fn main() {
    let text = &mut String::new();
    for it in grammar::INSTRUCTION_TABLE.iter() {
        line(text, "Op", it.opcode.into(), it.opname, it.operands);
    }
    let sets = [
        ("GLSL.std.450", &grammar::GLSL_STD_450_INSTRUCTION_TABLE),
        ("NonSemantic.Shader.DebugInfo.100", &grammar::NONSEMANTIC_SHADER_DEBUGINFO_100_INSTRUCTION_TABLE),
        ("OpenCL.DebugInfo.100", &grammar::OPENCL_DEBUGINFO_100_INSTRUCTION_TABLE),
    ];
    for (set, table) in sets {
        table.iter().for_each(|it| line(text, set, it.opcode.into(), it.opname, it.operands));
    }
    macro_rules! enumerations {
        ($($kind:ident)*) => {$(
            for value in (0..=LAST_NUMBER).filter_map(spirv::$kind::from_u32) {
                let (name, operands) = (format!("{value:?}"), Operand::$kind(value).additional_operands());
                line(text, stringify!($kind), value as u32, name.strip_prefix("Dim").unwrap_or(&name), &operands);
            }
        )*};
    }
    macro_rules! flags {
        ($($kind:ident)*) => {$(
            for (name, flag) in spirv::$kind::all().iter_names().filter(|(_, flag)| !flag.is_empty()) {
                let operands = Operand::$kind(flag).additional_operands();
                line(text, concat!(stringify!($kind), "|"), flag.bits(), &camel_case(name), &operands);
            }
            line(text, concat!(stringify!($kind), "|"), 0, "None", &[]);
        )*};
    }
    enumerations! {
        SourceLanguage ExecutionModel AddressingModel MemoryModel ExecutionMode StorageClass Dim ImageFormat
        FPRoundingMode LinkageType AccessQualifier Decoration BuiltIn GroupOperation Capability PackedVectorFormat
    }
    flags! { ImageOperands SelectionControl LoopControl FunctionControl MemoryAccess }
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join("grammar.txt"), text).expect("OUT_DIR is writable");
    let core = (0..=spirv::Op::PtrDiff as u32).map(|number| format!("{:?}", spirv::Op::from_u32(number)));
    let core = core.collect::<Vec<_>>().join(", ").replace('(', "(Op::");
    fs::write(Path::new(&folder).join("core_opcodes.rs"), format!("[{core}]")).expect("OUT_DIR is writable");
    println!("cargo::rerun-if-changed=build.rs");
}
