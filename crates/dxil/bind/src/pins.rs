//! In DXIL a [`Pseudo::Pin`] is the test that `dx.break.cond`, a constant that drivers do not fold, is zero.

use hlslc_dxil::BREAK_CONDITION;
use hlslc_llvm::{Flags, GlobalId, InstId, IntPredicate, Linkage, Module, Op, Pseudo, TypeId, Value};
use hlslc_opt::Builder;

const PIN: Op = Op::Pseudo(Pseudo::Pin);
const TEST: Op = Op::ICmp(IntPredicate::Eq);

/// Makes pins of the tests in the builder's function.
pub fn raise_pins(builder: &mut Builder) {
    let Some(global) = builder.module.find_global(BREAK_CONDITION) else { return };
    let is_test = |inst: &InstId| {
        let Some((TEST, &[loaded, Value::I32_ZERO])) = builder.definition(inst.value()) else { return false };
        matches!(builder.definition(loaded), Some((Op::Load { .. }, &[pointer]))
            if builder.pointer_base(pointer) == global.value())
    };
    for test in builder.body.placed().filter(is_test).collect::<Vec<_>>() {
        builder.body[test].op = PIN;
        builder.body.set_operands(test, &[]);
    }
}

/// The inverse of [`raise_pins`]. As in DXC, the constant is read once, where the function starts.
pub fn lower_pins(builder: &mut Builder) {
    let (module, body) = (&mut builder.module, &mut builder.body);
    let pins: Vec<_> = body.placed().filter(|&inst| body[inst].op == PIN).collect();
    let Some(&first) = pins.first() else { return };
    let global = module.find_global(BREAK_CONDITION).unwrap_or_else(|| add_zero_word(module, BREAK_CONDITION));
    let address = module.constant_gep(&[global.value(), Value::I32_ZERO, Value::I32_ZERO]);
    let load = body.create(Op::Load { align: 4 }, Flags::NONE, TypeId::I32, &[address], body[first].position);
    for pin in pins {
        body[pin].op = TEST;
        body.set_operands(pin, &[load.value(), Value::I32_ZERO]);
    }
    let entry = body.order[0];
    let start = body[entry].iter().take_while(|&&inst| matches!(body[inst].op, Op::Alloca { .. })).count();
    body[entry].insert(start, load);
}

/// An internal constant: an array of one `i32`.
pub fn add_zero_word(module: &mut Module, name: &str) -> GlobalId {
    let ty = module.types.array(TypeId::I32, 1);
    let (id, zero) = (module.add_global(name, ty, 0), module.constants.zero(&module.types, ty));
    (module[id].initializer, module[id].linkage, module[id].is_constant) = (Some(zero), Linkage::Internal, true);
    id
}
