//! Text and bitcode of modules made with the builder, and what the reader does with damaged bitcode.

use hlslc_llvm::bitcode::{self, WriteOptions};
use hlslc_llvm::*;

fn listing(module: &Module) -> String {
    let mut out = String::new();
    text::print(module, &mut out);
    out
}

fn reread(module: &Module, options: &WriteOptions<'_>) -> Module {
    bitcode::read(&bitcode::write(module, options)).unwrap()
}

fn define(module: &mut Module, name: &str, params: &[TypeId], build: impl FnOnce(&mut Builder<'_>)) -> FunctionId {
    let ty = module.types.function(TypeId::VOID, params);
    let function = module.add_function(name, ty, Attributes::default());
    let mut body = Body::new(params);
    let entry = body.append_block();
    build(&mut Builder::new(module, &mut body, entry));
    module[function].body = body;
    function
}

fn arithmetic(builder: &mut Builder<'_>) {
    let (float, int) = (Value::argument(0), Value::argument(1));
    builder.body.set_name(float, "x y");
    let (tenth, minus_two) = (builder.module.constants.f32(0.1), builder.module.constants.i32(-2i32 as u32));
    let sum = builder.binary(BinaryOp::FAdd, Flags::FAST, float, tenth);
    let product = builder.binary(BinaryOp::Mul, Flags::NSW | Flags::FAST, int, minus_two);
    let is_less = builder.fcmp(FloatPredicate::Olt, Flags::NONE, sum, float);
    let chosen = builder.select(is_less, product, int);
    builder.cast(CastOp::SExt, chosen, TypeId::I64);
    let pair = builder.module.types.vector(TypeId::FLOAT, 2);
    let undef = builder.module.constants.undef(pair);
    let vector = builder.insert_element(undef, sum, Value::I32_ONE);
    let shuffled = builder.shuffle_vector(vector, undef, &[1, 1, 0]);
    builder.extract_element(shuffled, int);
    builder.ret(None);
}

fn memory(builder: &mut Builder<'_>) {
    let array = builder.module.types.array(TypeId::I32, 2);
    let shared = builder.module.add_global("\u{1}?shared", array, 3);
    builder.module[shared].initializer = Some(builder.module.constants.aggregate(array, &[Value::I32_ONE; 2]));
    let second = builder.module.constant_gep(&[shared.value(), Value::I32_ZERO, Value::I32_ONE]);
    let record = builder.module.types.named_struct("struct.Record", &[TypeId::HALF, array]);
    let local = builder.alloca(record, 4);
    let (order, outcome) =
        (AtomicOrdering::SeqCst, builder.module.types.literal_struct(&[TypeId::I32, TypeId::I1], false));
    let exchange = Op::CmpXchg { success: order, failure: order };
    let exchange = builder.emit(exchange, Flags::NONE, outcome, &[second, Value::I32_ZERO, Value::I32_ONE]).value();
    let old = builder.emit(Op::ExtractValue(0), Flags::NONE, TypeId::I32, &[exchange]).value();
    let element = builder.gep(Flags::INBOUNDS, local, &[Value::I32_ZERO, Value::I32_ONE, old]);
    builder.store(element, old, 4);
    let loaded = builder.load(element, 0);
    builder.emit(Op::AtomicRmw(AtomicOp::UMax, order), Flags::NONE, TypeId::I32, &[second, loaded]);
    builder.ret(None);
}

fn looping(builder: &mut Builder<'_>) {
    let ty = builder.module.types.function(TypeId::I32, &[TypeId::I32]);
    let step = builder.module.add_function("step", ty, Attributes::of(&[Attribute::ReadNone, Attribute::NoUnwind]));
    let (entry, header, exit) = (builder.block, builder.body.append_block(), builder.body.append_block());
    builder.body.set_name(header, "again");
    builder.br(header);
    builder.block = header;
    let counter = builder.phi(TypeId::I32, &[(Value::I32_ZERO, entry)]);
    let next = builder.call(step, &[counter.value()]);
    builder.body.set_name(counter, "i");
    builder.body.set_name(next, "i");
    builder.body.push_operands(counter, &[next, header.value()]);
    let switch = builder.switch(next, header, &[(Value::I32_ONE, exit)]);
    let hint = builder.module.metadata.string("hint");
    let node = builder.module.metadata.self_referential_node(&[Some(hint)]);
    builder.body.attach(switch, builder.module.metadata.kind("llvm.loop"), node);
    builder.block = exit;
    builder.ret(None);
}

fn sample() -> Module {
    let mut module = Module { triple: "dxil-ms-dx".into(), ..Module::default() };
    let main = define(&mut module, "arithmetic", &[TypeId::FLOAT, TypeId::I32], arithmetic);
    module[main].linkage = Linkage::Internal;
    module[main].attributes.function.set_string("mode", "ftz");
    define(&mut module, "memory", &[], memory);
    define(&mut module, "looping", &[], looping);
    let operands = [
        Some(module.metadata.value(main)),
        None,
        Some(module.metadata.value(module.constants.int(TypeId::I64, 1 << 63))),
    ];
    let node = module.metadata.node(&operands);
    module.metadata.set_named("entries", vec![node]);
    module
}

#[test]
fn text_is_laid_out_as_llvm_does() {
    assert_eq!(listing(&sample()), include_str!("sample.ll"));
}

#[test]
fn bitcode_keeps_everything_that_text_shows() {
    let module = reread(&sample(), &WriteOptions::default());
    verify(&module).unwrap();
    assert_eq!(listing(&module), listing(&sample()));
}

#[test]
fn bodies_and_named_metadata_can_be_left_out() {
    let options = WriteOptions { bodies: false, keep_named: &|name| name != "entries", value_names: false };
    let module = reread(&sample(), &options);
    verify(&module).unwrap();
    let text = listing(&module);
    assert!(text.contains("declare void @arithmetic(float, i32)"), "{text}");
    assert!(!text.contains("define") && !text.contains('!') && !text.contains("Record"), "{text}");
}

#[test]
fn metadata_holds_null_for_a_removed_function() {
    let mut module = sample();
    let function = module.find_function("arithmetic").unwrap();
    module[function].removed = true;
    for text in [listing(&module), listing(&reread(&module, &WriteOptions::default()))] {
        assert!(text.contains("!{null, null, i64") && !text.contains("arithmetic"), "{text}");
    }
}

#[test]
fn debug_locations_and_local_metadata_survive() {
    let mut module = Module::default();
    let ty = module.types.function(TypeId::VOID, &[TypeId::METADATA]);
    let describe = module.add_function("llvm.dbg.value", ty, Attributes::default());
    define(&mut module, "main", &[TypeId::I32], |builder| {
        let metadata = &mut builder.module.metadata;
        let name = [Some(metadata.string("a.hlsl")), None];
        let file = metadata.intern(Md::Debug { kind: DebugKind::File, operands: &name, numbers: &[], distinct: false });
        let (location, argument) = (metadata.location(7, 3, file, None), metadata.value(Value::argument(0)));
        let call = builder.call(describe, &[argument.into()]).as_inst().unwrap();
        let ret = builder.ret(None);
        [call, ret].into_iter().for_each(|inst| builder.body.attach(inst, MdKind::DBG, location));
    });
    let text = listing(&reread(&module, &WriteOptions::default()));
    assert!(text.contains("call void @llvm.dbg.value(metadata i32 %0), !dbg !0\n  ret void, !dbg !0"), "{text}");
    assert!(text.contains("!0 = !DILocation(line: 7, column: 3, scope: !1)"), "{text}");
    assert!(text.contains(r#"!1 = !DIFile(filename: "a.hlsl", directory: "")"#), "{text}");
}

#[test]
fn floats_are_decimal_only_when_that_is_exact() {
    let cases = [
        (TypeId::FLOAT, u64::from(1.5f32.to_bits()), "float 1.500000e+00"),
        (TypeId::FLOAT, u64::from((-0.0f32).to_bits()), "float -0.000000e+00"),
        (TypeId::FLOAT, u64::from(f32::INFINITY.to_bits()), "float 0x7FF0000000000000"),
        (TypeId::FLOAT, 0xFF80_0001, "float 0xFFF0000020000000"),
        (TypeId::DOUBLE, 1e-100f64.to_bits(), "double 1.000000e-100"),
        (TypeId::HALF, 0x3C00, "half 0xH3C00"),
    ];
    for (ty, bits, expected) in cases {
        let mut module = Module::default();
        let value = module.metadata.value(module.constants.float_bits(ty, bits));
        let mut text = String::new();
        text::print_leaf_node(&module, value, &mut text);
        assert_eq!(text, expected);
    }
}

#[test]
fn truncated_bitcode_is_refused() {
    let bytes = bitcode::write(&sample(), &WriteOptions::default());
    for len in 0..bytes.len() {
        assert!(bitcode::read(&bytes[..len]).is_err_and(|error| error.offset <= len));
    }
}

#[test]
fn whatever_is_read_from_damaged_bitcode_can_be_printed_and_written() {
    let mut bytes = bitcode::write(&sample(), &WriteOptions::default());
    let mut refused_count = 0;
    for bit in 0..bytes.len() * 8 {
        bytes[bit / 8] ^= 1 << (bit % 8);
        match bitcode::read(&bytes) {
            Ok(module) => assert!(!listing(&reread(&module, &WriteOptions::default())).is_empty()),
            Err(_) => refused_count += 1,
        }
        bytes[bit / 8] ^= 1 << (bit % 8);
    }
    assert!(refused_count > bytes.len());
}

#[test]
fn deep_nesting_is_refused() {
    let mut module = Module::default();
    let ty = (0..10_000).fold(TypeId::I32, |element, _| module.types.array(element, 1));
    module.add_global("deep", ty, 0);
    let error = bitcode::read(&bitcode::write(&module, &WriteOptions::default())).unwrap_err();
    assert!(error.message.contains("nested too deeply"), "{error}");
}
