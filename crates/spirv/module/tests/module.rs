//! Modules are written with only what they need, and listed whatever their bytes.

use hlslc_spirv_module::{Binary, Environment, Id, Instruction, Instructions, Module, Version, WriteError};
use spirv::{BuiltIn, Decoration, ExecutionModel, Op, StorageClass};

/// A vertex shader that stores `value` in a new variable, beside an unused `double`.
fn storing(environment: Environment, class: StorageClass, value: impl Fn(&mut Module) -> Id) -> (Module, Id) {
    let mut module = Module::new(environment);
    let (double, value) = (module.float(64), value(&mut module));
    let unused = module.variable(StorageClass::Output, double);
    module.name(unused, "unused");
    let variable = module.variable(class, module.type_of(value).unwrap());
    module.name(variable, "target");
    let (void, function, label) = (module.void(), module.new_id(), module.new_id());
    let signature = [0.into(), module.function_type(void, &[]).into()];
    let mut code = Instructions::default();
    code.push(Instruction { ty: Some(void), result: Some(function), ..Instruction::new(Op::Function, &signature) });
    code.push(Instruction { result: Some(label), ..Instruction::new(Op::Label, &[]) });
    code.push(Instruction::new(Op::Store, &[variable.into(), value.into()]));
    code.push(Instruction::new(Op::Return, &[]));
    code.push(Instruction::new(Op::FunctionEnd, &[]));
    module.add_function(code);
    module.add_entry(ExecutionModel::Vertex, function, "main");
    (module, variable)
}

fn bytes(module: &Module) -> Vec<u8> {
    module.write().unwrap().iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn listing(module: &Module) -> String {
    Binary::read(&bytes(module)).unwrap().listing()
}

fn of_version(version: Version) -> Environment {
    Environment { version, ..Environment::default() }
}

#[test]
fn what_is_unused_leaves_nothing() {
    let text = listing(&storing(Environment::default(), StorageClass::Output, |it| it.constant_i32(-2)).0);
    assert!(text.contains("OpStore %target %int_n2"), "{text}");
    assert!(!text.contains("unused") && !text.contains("Float64"), "{text}");
}

#[test]
fn the_interface_has_every_global_from_1_4_on() {
    for (version, interface) in [(Version::V1_3, "\"main\"\n"), (Version::V1_4, "\"main\" %target\n")] {
        let text = listing(&storing(of_version(version), StorageClass::Private, |it| it.constant_u32(1)).0);
        assert!(text.contains(interface), "{text}");
    }
}

#[test]
fn an_extension_is_needed_until_the_core_has_it() {
    const EXTENSION: &str = "SPV_KHR_multiview";
    let viewed = |environment| {
        let (mut module, variable) = storing(environment, StorageClass::Output, |it| it.constant_u32(1));
        module.decorate(variable, Decoration::BuiltIn, &[BuiltIn::ViewIndex as u32]);
        module
    };
    assert!(listing(&viewed(Environment::default())).contains(EXTENSION));
    let strict = Environment { extensions: Some(Vec::new()), ..Environment::default() };
    assert_eq!(viewed(strict.clone()).write(), Err(WriteError::Extension(EXTENSION)));
    let text = listing(&viewed(Environment { version: Version::V1_3, ..strict }));
    assert!(text.contains("OpCapability MultiView") && !text.contains(EXTENSION), "{text}");
}

#[test]
fn floats_are_listed_exactly() {
    let cases =
        [(32, 0x3dcc_cccd, "0.1"), (32, 0xff80_0000, "-0x1p+128"), (32, 3, "0x1.8p-148"), (16, 0x3e00, "0x1.8p+0")];
    for (width, bits, expected) in cases {
        let constant = |module: &mut Module| {
            let ty = module.float(width);
            module.constant(ty, bits)
        };
        let text = listing(&storing(Environment::default(), StorageClass::Private, constant).0);
        assert!(text.contains(&format!(" {expected}\n")), "{text}");
    }
}

#[test]
fn an_instruction_that_is_too_long_is_an_error() {
    let (mut module, variable) = storing(Environment::default(), StorageClass::Output, |it| it.constant_u32(1));
    module.name(variable, &"n".repeat(1 << 18));
    assert_eq!(module.write(), Err(WriteError::InstructionTooLong));
}

#[test]
fn damaged_modules_are_refused_or_listed() {
    let whole = bytes(&storing(Environment::default(), StorageClass::Output, |it| it.constant_i32(-2)).0);
    assert!(Binary::read(&whole[..whole.len() - 1]).is_err() && Binary::read(&whole[..8]).is_err());
    for position in (0..whole.len()).step_by(2) {
        let mut damaged = whole.clone();
        damaged[position] ^= (position * 37) as u8 | 1;
        assert!(Binary::read(&damaged).map_or(true, |binary| binary.listing().starts_with("; SPIR-V")));
    }
}
