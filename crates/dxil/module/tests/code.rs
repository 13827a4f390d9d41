//! What the module layer reads from and writes to instructions, on code that the compiler itself never produces.

use hlslc_dxil::llvm::{Attributes, BinaryOp, Builder, CastOp, Flags, FunctionId, InstId, TypeId, Value};
use hlslc_dxil::*;

fn blank(stage: Stage) -> Module {
    Module::new(Level::Final, Profile { stage, model: Version::new(6, 3) }, Default::default())
}

/// Defines a function of a bool and a float.
fn define(module: &mut Module, name: &str, build: impl FnOnce(&mut Builder<'_>, &mut Ops)) -> FunctionId {
    let ty = module.llvm.types.function(TypeId::VOID, &[TypeId::I1, TypeId::FLOAT]);
    let function = module.llvm.add_function(name, ty, Attributes::default());
    let mut body = std::mem::take(&mut module.llvm[function].body);
    let block = body.append_block();
    let mut builder = Builder::new(&mut module.llvm, &mut body, block);
    build(&mut builder, &mut module.ops);
    builder.ret(None);
    module.llvm[function].body = body;
    function
}

fn call(builder: &mut Builder<'_>, ops: &mut Ops, op: DxilOp, overload: TypeId, arguments: &[Value]) -> Value {
    let (function, opcode) = (ops.function(builder.module, op, overload), builder.module.constants.i32(op.opcode()));
    builder.call(function, &[&[opcode], arguments].concat())
}

fn add_buffers(module: &mut Module, count: u32) -> Vec<Value> {
    let add = |slot| {
        let symbol = module.llvm.add_global(format!("buffer{slot}"), TypeId::I32, 0).value();
        let properties = ResourceProperties::new(ResourceClass::Srv, ResourceKind::RawBuffer);
        module.resources.add(format!("buffer{slot}"), symbol, Binding { space: 2, slot, count: 1 }, properties);
        symbol
    };
    (0..count).map(add).collect()
}

fn listed(module: &Module) -> Vec<(u32, &str)> {
    module.resources.iter().map(|resource| (resource.id, &*resource.name)).collect()
}

#[test]
fn operations_of_a_class_share_a_function_for_each_overload() {
    let mut module = blank(Stage::Pixel);
    let sine = module.op_function(DxilOp::Sin, TypeId::FLOAT);
    assert_eq!(module.op_function(DxilOp::Cos, TypeId::FLOAT), sine);
    let vector = module.llvm.types.vector(TypeId::HALF, 3);
    let others = [(DxilOp::Sin, vector), (DxilOp::ThreadId, TypeId::VOID), (DxilOp::Barrier, TypeId::I32)];
    let names = others
        .map(|(op, overload)| module.op_function(op, overload))
        .map(|function| module.llvm[function].name.clone());
    assert_eq!(names, ["dx.op.unary.v3f16", "dx.op.threadId.i32", "dx.op.barrier"]);
}

#[test]
fn pruning_by_handle_sees_through_choices_and_keeps_ids() {
    let mut module = blank(Stage::Pixel);
    add_buffers(&mut module, 6);
    define(&mut module, "main", |builder, ops| {
        let [zero, three, four, five] = [0, 3, 4, 5].map(|number| builder.module.constants.i32(number));
        let (class, condition) = (builder.module.constants.i8(0), Value::argument(0));
        let ids = [builder.select(condition, three, five), builder.cast(CastOp::ZExt, condition, TypeId::I32), four];
        let handles = ids
            .map(|id| call(builder, ops, DxilOp::CreateHandle, TypeId::VOID, &[class, id, zero, Value::bool(false)]));
        for &handle in &handles[..2] {
            call(builder, ops, DxilOp::GetDimensions, TypeId::VOID, &[handle, zero]);
        }
    });
    module.remove_resources_without_handles();
    assert_eq!(listed(&module), [(0, "buffer0"), (1, "buffer1"), (3, "buffer3"), (5, "buffer5")]);
}

#[test]
fn pruning_by_symbol_renumbers_and_spares_what_is_pinned() {
    let mut module = blank(Stage::Library);
    let symbols = add_buffers(&mut module, 4);
    define(&mut module, "main", |builder, _| {
        builder.load(symbols[1], 4);
    });
    let pinned = symbols[3].as_global().unwrap();
    module.set_pinned_globals(&[pinned]);
    assert_eq!(module.pinned_globals(), [pinned]);
    module.remove_resources_with_unused_symbols();
    assert_eq!(listed(&module), [(0, "buffer1"), (1, "buffer3")]);
    assert_eq!(module.llvm.find_global("buffer0"), None);
}

#[test]
fn renaming_also_renames_the_variables() {
    let mut module = blank(Stage::Library);
    add_buffers(&mut module, 2);
    module.resources[ResourceClass::Srv][1].binding.slot = UNBOUNDED;
    module.prefix_resource_names("my_");
    module.name_resources_by_binding("bound");
    assert_eq!(listed(&module), [(0, "bound.t0.space2"), (1, "my_buffer1")]);
    assert!(module.llvm.find_global("bound.t0.space2").is_some());
}

#[test]
fn precision_comes_from_marks_missing_flags_or_the_module() {
    let mut module = blank(Stage::Pixel);
    let function = define(&mut module, "main", |builder, ops| {
        let x = Value::argument(1);
        builder.binary(BinaryOp::FAdd, Flags::FAST, x, x);
        builder.binary(BinaryOp::FAdd, Flags::FAST | Flags::PRECISE, x, x);
        call(builder, ops, DxilOp::Sin, TypeId::FLOAT, &[x]);
        let marked = call(builder, ops, DxilOp::Cos, TypeId::FLOAT, &[x]).as_inst().unwrap();
        builder.body[marked].flags = Flags::PRECISE;
    });
    module.derive();
    let precise =
        |module: &Module| [0, 1, 2, 3].map(|inst| module.is_precise(&module.llvm[function].body, InstId(inst)));
    assert_eq!(precise(&module), [false, true, false, true]);
    module.flags |= ShaderFlags::DISABLE_MATH_REFACTORING;
    assert_eq!(precise(&module), [true; 4]);
}

#[test]
fn hints_merge_and_marks_are_copied() {
    define(&mut blank(Stage::Pixel), "main", |builder, _| {
        let [first, second] = [(); 2].map(|()| builder.alloca(TypeId::I32, 4).as_inst().unwrap());
        let Builder { module, body, .. } = builder;
        let layout = VariableLayout { start: 32, dimensions: vec![[64, 3]] };
        add_flow_hints(module, body, first, &[FlowHint::ForceCase]);
        add_flow_hints(module, body, first, &[FlowHint::Flatten, FlowHint::ForceCase]);
        Mark::NonUniform.set(module, body, first);
        layout.attach(module, body, first);
        copy_marks(module, body, first, second);
        assert_eq!(flow_hints(module, body, second), [FlowHint::ForceCase, FlowHint::Flatten]);
        assert!(Mark::NonUniform.is_on(module, body, second) && !Mark::Temporary.is_on(module, body, second));
        assert_eq!(VariableLayout::of(module, body, second), Some(layout));
    });
}

#[test]
fn requirements_include_those_of_callees() {
    let mut module = blank(Stage::Library);
    let callee = define(&mut module, "callee", |builder, ops| {
        call(builder, ops, DxilOp::IsHelperLane, TypeId::I1, &[]);
        call(builder, ops, DxilOp::DerivFineX, TypeId::FLOAT, &[Value::argument(1)]);
    });
    let caller = define(&mut module, "caller", |builder, _| {
        builder.call(callee, &[Value::argument(0), Value::argument(1)]);
    });
    let plain = define(&mut module, "plain", |_, _| {});
    let needs = module.requirements(caller);
    assert_eq!((needs.model, needs.flags), (Version::new(6, 6), ShaderFlags::USES_DERIVATIVES));
    assert!(needs.stages.contains(Stage::Pixel) && !needs.stages.contains(Stage::Vertex));
    assert_eq!(module.requirements(plain).model, Version::new(6, 0));
    assert_eq!(module.minimum_shader_model(), Version::new(6, 6));
}

#[test]
fn the_validator_version_only_rises() {
    let mut module = blank(Stage::Pixel);
    assert_eq!(module.validator_version, Version::new(1, 0));
    assert!(module.upgrade_validator_version(module.minimum_validator_version()));
    assert!(!module.upgrade_validator_version(Version::new(1, 1)));
    assert_eq!(module.validator_version, Version::new(1, 3));
    module.validator_version = UNVALIDATED;
    assert!(!module.upgrade_validator_version(Version::new(1, 9)) && module.has_validator(9));
}

#[test]
fn properties_follow_their_functions() {
    let mut module = blank(Stage::Library);
    let [hull, patch, copy, moved] =
        ["hull", "patch", "copy", "moved"].map(|name| define(&mut module, name, |_, _| {}));
    let state = StageState::Hull(HullState { patch_constant_function: Some(patch), ..Default::default() });
    assert_eq!((state.threads(), state.geometry().max_vertices), ([0; 3], 0));
    module.entries.push(EntryPoint::new(hull, "hull".into(), state));
    module.derive();
    module.clone_function_properties(hull, copy);
    module.move_function_properties(patch, moved);
    module.remove_function(hull);
    assert!(module.entry_of(hull).is_none() && module.entry_of(copy).is_some_and(EntryPoint::is_graphics));
    assert!(module.is_patch_constant_function(moved) && !module.is_patch_constant_function(patch));
    assert_eq!(module.annotations.functions.keys().copied().collect::<Vec<_>>(), [copy, moved]);
    assert_eq!(module.exported_functions().collect::<Vec<_>>(), [patch, copy, moved]);
}
