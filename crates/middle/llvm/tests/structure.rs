//! Interning, layout, dominators and the verifier.

use hlslc_llvm::*;

/// A body with these successors for each block, and nothing else.
fn graph(successors: &[&[u32]]) -> Body {
    let mut body = Body::default();
    for targets in successors {
        let block = body.append_block();
        let targets: Vec<Value> = targets.iter().map(|&target| BlockId(target).value()).collect();
        let (op, operands) = match targets[..] {
            [] => (Op::Ret, Vec::new()),
            [target] => (Op::Br, vec![target]),
            _ => (Op::CondBr, [&[Value::TRUE], &targets[..]].concat()),
        };
        let terminator = body.create(op, Flags::NONE, TypeId::VOID, &operands, 0);
        body.place(block, terminator);
    }
    body
}

fn prepend(body: &mut Body, block: u32, op: Op, operands: &[Value]) -> Value {
    let inst = body.create(op, Flags::NONE, TypeId::I32, operands, 42);
    body[BlockId(block)].insert(0, inst);
    inst.value()
}

fn fault(body: &Body) -> VerifyError {
    verify_body(&Module::default(), body, TypeId::VOID).unwrap_err()
}

const DIAMOND: &[&[u32]] = &[&[1, 2], &[3], &[3], &[]];
const ADD: Op = Op::Binary(BinaryOp::Add);

#[test]
fn each_constant_has_one_form() {
    let Module { types, constants, .. } = &mut Module::default();
    let pair = types.vector(TypeId::I32, 2);
    assert_eq!(constants.aggregate(pair, &[Value::I32_ZERO; 2]), constants.zero(types, pair));
    assert_eq!(constants.int(TypeId::I16, u64::MAX), constants.int(TypeId::I16, 0xFFFF));
    assert_eq!(constants.zero(types, TypeId::I1), Value::FALSE);
    assert_ne!(constants.f32(0.0), constants.f32(-0.0));
    assert_eq!(constants.as_signed(types, Value::TRUE), Some(-1));
}

#[test]
fn a_new_struct_never_takes_a_name_in_use() {
    let types = &mut Types::default();
    let (first, second) = (types.new_struct("S", &[TypeId::I32]), types.new_struct("S", &[TypeId::FLOAT]));
    assert_ne!(types.struct_name(first), types.struct_name(second));
    assert_eq!(types.named_struct("S", &[]), first);
}

#[test]
fn vectors_are_laid_out_as_arrays() {
    let types = &mut Types::default();
    let triple = types.vector(TypeId::HALF, 3);
    let record = types.literal_struct(&[TypeId::I1, triple, TypeId::DOUBLE, TypeId::I32], false);
    assert_eq!(DataLayout::parse("e-i1:32-f16:16-f64:64").alloc_size(types, record), 32);
    assert_eq!(DataLayout::parse("e-i1:32-f16:32-f64:64").alloc_size(types, triple), 12);
}

#[test]
fn dominators_of_a_loop_with_a_branch_and_a_dead_block() {
    let cfg = Cfg::new(&graph(&[&[1], &[2, 3], &[4], &[4, 5], &[1, 5], &[], &[5]]));
    let (tree, post) = (Dominators::new(&cfg), Dominators::post(&cfg));
    let parents = |tree: &Dominators| (0..7).map(|block| Some(tree.parent(BlockId(block))?.0)).collect::<Vec<_>>();
    assert_eq!(parents(&tree), [None, Some(0), Some(1), Some(1), Some(1), Some(1), None]);
    assert_eq!(parents(&post), [Some(1), Some(5), Some(4), Some(5), Some(5), None, None]);
    assert!(tree.dominates(BlockId(0), BlockId(4)) && tree.dominates(BlockId(4), BlockId(4)));
    assert!(!tree.dominates(BlockId(3), BlockId(5)) && !tree.dominates(BlockId(0), BlockId(6)));
    assert_eq!(cfg.reverse_postorder(), [0, 1, 2, 3, 4, 5].map(BlockId));
}

#[test]
fn a_definition_must_dominate_its_uses() {
    let mut body = graph(DIAMOND);
    let sum = prepend(&mut body, 1, ADD, &[Value::I32_ONE; 2]);
    prepend(&mut body, 3, ADD, &[sum; 2]);
    let error = fault(&body);
    assert!(error.message.contains("does not dominate") && error.position == 42, "{error}");
}

#[test]
fn a_phi_needs_each_predecessor() {
    let mut body = graph(DIAMOND);
    let phi = prepend(&mut body, 3, Op::Phi, &[Value::I32_ONE, BlockId(1).value()]);
    assert!(fault(&body).message.contains("each edge"));
    body.push_operands(phi.as_inst().unwrap(), &[Value::I32_ZERO, BlockId(2).value()]);
    assert_eq!(verify_body(&Module::default(), &body, TypeId::VOID), Ok(()));
}

#[test]
fn operands_must_suit_their_operation() {
    let one = Value::I32_ONE;
    for (op, operands) in [
        (ADD, &[one, Value::TRUE][..]),
        (Op::Binary(BinaryOp::FAdd), &[one, one]),
        (Op::Cast(CastOp::Trunc), &[Value::TRUE]),
        (Op::Select, &[one, one, one]),
        (Op::Load { align: 4 }, &[one]),
        (Op::Call, &[]),
    ] {
        let mut body = graph(&[&[]]);
        prepend(&mut body, 0, op, operands);
        assert!(fault(&body).message.contains("types do not suit"), "{op:?}");
    }
}
