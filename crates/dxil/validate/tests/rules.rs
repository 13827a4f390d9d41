//! Breaks one rule at a time in modules that the compiler itself would never make.

use hlslc_container::root_signature;
use hlslc_container::{Container, PartKind, WriteOptions, assemble};
use hlslc_dxil::*;
use hlslc_llvm::{Attributes, BinaryOp, Body, Builder, CastOp, Flags, TypeId, Value};
use hlslc_validate::{Violation, check_container, check_module, check_root_signature};

const POSITION: u32 = 77;

/// A compute shader under construction, with a byte-address UAV at `u0`.
struct Shader {
    module: Module,
    body: Body,
    buffer: Value,
}

impl Shader {
    fn new() -> Shader {
        let profile = Profile { stage: Stage::Compute, model: Version::new(6, 0) };
        let mut module = Module::new(Level::Final, profile, ModuleOptions::default());
        module.validator_version = Version::new(1, 9);
        let ty = module.llvm.types.function(TypeId::VOID, &[]);
        let main = module.llvm.add_function("main", ty, Attributes::default());
        module.entries.push(EntryPoint::new(main, "main".into(), StageState::Compute { threads: [4, 1, 1] }));
        let mut shader = Shader { module, body: Body::default(), buffer: Value::FALSE };
        shader.body.append_block();
        shader.add_buffer(0, 1);
        let class = shader.module.llvm.constants.i8(ResourceClass::Uav as u8);
        shader.buffer = shader.op(DxilOp::CreateHandle, TypeId::VOID, &[class, ZERO, ZERO, Value::FALSE]);
        shader
    }

    fn add_buffer(&mut self, slot: u32, count: u32) {
        let llvm = &mut self.module.llvm;
        let object = llvm.types.named_struct("struct.RWByteAddressBuffer", &[TypeId::I32]);
        let symbol = llvm.constants.undef(llvm.types.pointer(object, 0));
        let properties = ResourceProperties::new(ResourceClass::Uav, ResourceKind::RawBuffer);
        self.module.resources.add("buffer".into(), symbol, Binding { space: 0, slot, count }, properties);
    }

    /// A builder at the end of the last block.
    fn code(&mut self) -> Builder<'_> {
        let block = *self.body.order.last().unwrap();
        Builder { position: POSITION, ..Builder::new(&mut self.module.llvm, &mut self.body, block) }
    }

    fn op(&mut self, op: DxilOp, overload: TypeId, arguments: &[Value]) -> Value {
        let (function, opcode) = (self.module.op_function(op, overload), self.int(op.opcode()));
        self.code().call(function, &[&[opcode], arguments].concat())
    }

    fn int(&mut self, value: u32) -> Value {
        self.module.llvm.constants.i32(value)
    }

    fn undef(&mut self) -> Value {
        self.module.llvm.constants.undef(TypeId::I32)
    }

    fn store(&mut self, value: Value, mask: u8) {
        let (undef, mask) = (self.undef(), self.module.llvm.constants.i8(mask));
        self.op(DxilOp::BufferStore, TypeId::I32, &[self.buffer, ZERO, undef, value, undef, undef, undef, mask]);
    }

    fn finish(mut self) -> Module {
        self.code().ret(None);
        self.module.llvm.functions[0].body = self.body;
        self.module
    }
}

const ZERO: Value = Value::I32_ZERO;
const ONE: Value = Value::I32_ONE;

fn codes(violations: &[Violation]) -> Vec<&'static str> {
    violations.iter().map(|violation| violation.code.name()).collect()
}

#[track_caller]
fn check<T>(expected: &[&str], build: impl FnOnce(&mut Shader) -> T) {
    let mut shader = Shader::new();
    build(&mut shader);
    assert_eq!(codes(&check_module(&shader.finish(), false)), expected);
}

#[test]
fn a_store_needs_a_mask_that_matches_its_values() {
    check(&[], |shader| shader.store(ONE, 1));
    check(&["uninitialized-value"], |shader| shader.store(ONE, 3));
    check(&["write-mask", "write-mask"], |shader| shader.store(ONE, 0));
}

#[test]
fn a_violation_has_the_position_of_its_instruction() {
    let mut shader = Shader::new();
    shader.module.llvm.triple = "x86_64".into();
    shader.code().binary(BinaryOp::UDiv, Flags::NONE, ONE, ZERO);
    let found: Vec<_> = check_module(&shader.finish(), false).iter().map(|it| (it.code.name(), it.position)).collect();
    assert_eq!(found, [("division-by-zero", POSITION), ("target-triple", 0)]);
}

#[test]
fn operations_need_their_stage_model_overload_and_function() {
    check(&["op-stage"], |shader| shader.op(DxilOp::Discard, TypeId::VOID, &[Value::TRUE]));
    check(&["shader-model"], |shader| shader.op(DxilOp::IsHelperLane, TypeId::I1, &[]));
    check(&["op-overload"], |shader| shader.op(DxilOp::Sin, TypeId::I32, &[ONE]));
    check(&["op-function"], |shader| {
        let (unary, opcode) = (shader.module.op_function(DxilOp::Bfrev, TypeId::I32), DxilOp::Countbits.opcode());
        let opcode = shader.int(opcode);
        shader.code().call(unary, &[opcode, ONE])
    });
    check(&["unused-declaration"], |shader| shader.module.op_function(DxilOp::Sin, TypeId::FLOAT));
}

#[test]
fn a_handle_must_be_of_the_right_kind() {
    check(&["resource-kind"], |shader| shader.op(DxilOp::CBufferLoadLegacy, TypeId::I32, &[shader.buffer, ZERO]));
}

#[test]
fn ranges_of_registers_must_be_apart() {
    check(&[], |shader| shader.add_buffer(1, UNBOUNDED));
    check(&["resource-overlap"], |shader| {
        [(1, UNBOUNDED), (900, 1)].map(|(slot, count)| shader.add_buffer(slot, count))
    });
}

#[test]
fn types_are_scalars_and_flat_arrays() {
    check(&["array-of-arrays"], |shader| {
        let row = shader.module.llvm.types.array(TypeId::I32, 2);
        let grid = shader.module.llvm.types.array(row, 2);
        shader.code().alloca(grid, 4)
    });
    check(&["vector-type"], |shader| {
        let pair = shader.module.llvm.types.vector(TypeId::I16, 2);
        shader.code().cast(CastOp::BitCast, ONE, pair)
    });
    check(&["integer-width"], |shader| shader.code().cast(CastOp::Trunc, ONE, TypeId::I8));
}

#[test]
fn a_loop_has_one_entry_and_a_way_out() {
    let two_blocks = |shader: &mut Shader, enters_both: bool, leaves: bool| {
        let [first, second, exit] = [(); 3].map(|()| shader.body.create_block());
        shader.code().cond_br(Value::TRUE, first, if enters_both { second } else { exit });
        shader.body.order.push(first);
        shader.code().br(second);
        shader.body.order.push(second);
        shader.code().cond_br(Value::TRUE, first, if leaves { exit } else { first });
        shader.body.order.push(exit);
    };
    check(&[], |shader| two_blocks(shader, false, true));
    check(&["irreducible-flow"], |shader| two_blocks(shader, true, true));
    check(&["endless-loop"], |shader| two_blocks(shader, false, false));
}

#[test]
fn a_function_cannot_call_itself() {
    check(&["recursion"], |shader| {
        let main = shader.module.entries[0].function;
        shader.code().call(main, &[])
    });
}

#[test]
fn a_root_signature_must_bind_every_resource_where_the_stage_sees_it() {
    let module = Shader::new().finish();
    let verdict = |text| {
        let bytes = root_signature::compile(text, root_signature::Version::from_minor(1)).unwrap();
        codes(&check_root_signature(&module, &bytes))
    };
    assert!(verdict("UAV(u0)").is_empty());
    assert!(verdict("SRV(t0), DescriptorTable(UAV(u0, numDescriptors = unbounded))").is_empty());
    for text in ["SRV(t0)", "UAV(u1)", "UAV(u0, space = 1)", "UAV(u0, visibility = SHADER_VISIBILITY_PIXEL)"] {
        assert_eq!(verdict(text), ["root-signature"], "{text}");
    }
}

fn container() -> Vec<u8> {
    let mut shader = Shader::new();
    shader.store(ONE, 1);
    let mut module = shader.finish();
    module.derive();
    hlslc_container::write(&mut module, &WriteOptions { contents: &Default::default(), sign: true, extra_parts: &[] })
        .container
}

/// The verdict on the container once `edit` has changed its parts.
fn after_edit(edit: impl FnOnce(&mut Vec<(PartKind, Vec<u8>)>)) -> Vec<&'static str> {
    let bytes = container();
    let mut parts =
        Container::parse(&bytes).unwrap().parts().iter().map(|part| (part.kind, part.data.to_vec())).collect();
    edit(&mut parts);
    codes(&check_container(&assemble(parts.iter().map(|(kind, data)| (*kind, &data[..])), false)))
}

#[test]
fn a_digest_may_be_absent_but_not_wrong() {
    let mut bytes = container();
    assert_eq!(check_container(&bytes), []);
    assert!(after_edit(|_| {}).is_empty());
    bytes[4] ^= 1;
    assert_eq!(codes(&check_container(&bytes)), ["container-digest"]);
    assert_eq!(codes(&check_container(&bytes[..40])), ["malformed-container"]);
}

#[test]
fn parts_must_agree_with_the_module() {
    assert_eq!(after_edit(|parts| parts[0].1[0] ^= 1), ["container-parts"]);
    assert_eq!(after_edit(|parts| parts.push(parts[0].clone())), ["container-parts"]);
    assert_eq!(after_edit(|parts| parts.push((PartKind(*b"JUNK"), Vec::new()))), ["container-parts"]);
    assert_eq!(after_edit(|parts| parts.push((PartKind::RUNTIME_DATA, vec![0; 8]))), ["container-parts"]);
    for kind in [PartKind::PIPELINE_STATE, PartKind::FEATURES] {
        assert_eq!(after_edit(|parts| parts.retain(|part| part.0 != kind)), ["container-parts"], "{kind}");
    }
    let edit_part = |kind, edit: fn(&mut Vec<u8>)| {
        after_edit(|parts| edit(&mut parts.iter_mut().find(|part| part.0 == kind).unwrap().1))
    };
    assert_eq!(edit_part(PartKind::PIPELINE_STATE, |data| data[8] ^= 1), ["container-parts"]);
    assert_eq!(edit_part(PartKind::PIPELINE_STATE, |data| data.extend([0; 4])), ["container-parts"]);
    assert_eq!(edit_part(PartKind::HASH, |data| data.truncate(16)), ["container-parts"]);
    assert_eq!(edit_part(PartKind::PROGRAM, |data| data[0] ^= 1), ["container-parts"]);
}

#[test]
fn no_damage_to_an_unsigned_container_causes_a_panic() {
    let mut bytes = container();
    bytes[4..20].fill(0);
    let mut refused_count = 0;
    for index in 20..bytes.len() {
        bytes[index] ^= 1 << (index % 8);
        refused_count += usize::from(!check_container(&bytes).is_empty());
        bytes[index] ^= 1 << (index % 8);
    }
    assert!(refused_count > bytes.len() / 4);
}
