//! Checks that a module is well-formed LLVM IR. It assumes only that ids are in range.

mod flow;
mod typing;

use rustc_hash::FxHashSet;

use crate::{Body, Cfg, Constant, ConstantId, Constants, Dominators, InstId, Linkage, Module, TypeId, text};
pub(crate) use typing::Typing;

/// The first fault found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct VerifyError {
    pub message: String,
    /// The source position of the instruction at fault, or 0.
    pub position: u32,
}

impl VerifyError {
    fn new(message: String) -> Self {
        VerifyError { message, position: 0 }
    }

    fn at(module: &Module, body: &Body, inst: InstId, fault: &str) -> Self {
        let mut message = format!("{fault}: ");
        text::print_instruction(module, body, inst, &mut message);
        VerifyError { message, position: body[inst].position }
    }

    fn within(self, function: &str) -> Self {
        VerifyError { message: format!("in `{function}`, {}", self.message), ..self }
    }
}

/// Checks everything: symbols, types, blocks, phis and dominance.
pub fn verify(module: &Module) -> Result<(), VerifyError> {
    verify_types(module)?;
    verify_structure(module)
}

/// Checks all but types, which the reader of bitcode has checked.
pub fn verify_structure(module: &Module) -> Result<(), VerifyError> {
    verify_symbols(module)?;
    for (_, function) in module.defined_functions() {
        let cfg = Cfg::new(&function.body);
        verify_flow(module, &function.body, &cfg, &Dominators::new(&cfg))
            .map_err(|error| error.within(&function.name))?;
    }
    Ok(())
}

/// Checks one body, which may be out of its module, of a function that returns `result`.
pub fn verify_body(module: &Module, body: &Body, result: TypeId) -> Result<(), VerifyError> {
    verify_body_types(module, body, result)?;
    let cfg = Cfg::new(body);
    verify_flow(module, body, &cfg, &Dominators::new(&cfg))
}

/// Checks the blocks and phis of a well-typed body, and that each definition dominates its uses.
pub fn verify_flow(module: &Module, body: &Body, cfg: &Cfg, dominators: &Dominators) -> Result<(), VerifyError> {
    flow::check(body, cfg, dominators).map_err(|(inst, fault)| match inst {
        Some(inst) => VerifyError::at(module, body, inst, fault),
        None => VerifyError::new(fault.to_owned()),
    })
}

/// Checks types alone, which is enough to make a module safe to walk, print and write.
pub(crate) fn verify_types(module: &Module) -> Result<(), VerifyError> {
    verify_constants(module)?;
    module.live_functions().try_for_each(|(_, function)| {
        verify_body_types(module, &function.body, function.result).map_err(|error| error.within(&function.name))
    })
}

fn verify_body_types(module: &Module, body: &Body, result: TypeId) -> Result<(), VerifyError> {
    let typing = Typing { module, body, result };
    for inst in body.placed() {
        let operands = body.operands(inst);
        if operands.iter().any(|&operand| module.is_removed(operand)) {
            return Err(VerifyError::at(module, body, inst, "an operand has been removed from the module"));
        }
        if !typing.accepts(body[inst].op, body[inst].ty, operands) {
            return Err(VerifyError::at(module, body, inst, "the types do not suit the operation"));
        }
    }
    Ok(())
}

fn verify_constants(module: &Module) -> Result<(), VerifyError> {
    let typing = Typing { module, body: &Body::default(), result: TypeId::VOID };
    for id in (Constants::FIXED_COUNT..module.constants.count() as u32).map(ConstantId) {
        let ty = module.constants.type_of(id);
        let is_well_typed = module.constants.operands(id).iter().all(|operand| operand.is_module_level())
            && match module.constants.get(id) {
                Constant::Undef => true,
                Constant::Null => module.types.scalar_bits(ty).is_none(),
                Constant::Int(_) => module.types.int_bits(ty).is_some(),
                Constant::Float(_) => ty.is_float(),
                Constant::Aggregate(members) => typing.accepts_members(ty, members),
                Constant::Expression { op, operands, .. } => typing.accepts(op, ty, operands),
            };
        if !is_well_typed {
            let mut message = String::from("a constant does not suit its type, ");
            text::print_type(module, ty, &mut message);
            return Err(VerifyError::new(message));
        }
    }
    let mut globals = module.live_globals().map(|(_, global)| global);
    match globals.find(|global| global.initializer.is_some_and(|value| module.type_of_constant(value) != global.ty)) {
        Some(global) => Err(VerifyError::new(format!("the initializer of `{}` has the wrong type", global.name))),
        None => Ok(()),
    }
}

fn verify_symbols(module: &Module) -> Result<(), VerifyError> {
    let globals = module.live_globals().map(|(_, it)| (&it.name, it.linkage, it.initializer.is_some()));
    let functions = module.live_functions().map(|(_, it)| (&it.name, it.linkage, !it.is_declaration()));
    let mut names = FxHashSet::default();
    for (name, linkage, is_defined) in globals.chain(functions) {
        if !name.is_empty() && !names.insert(name) {
            return Err(VerifyError::new(format!("two symbols are named `{name}`")));
        }
        if !is_defined && !matches!(linkage, Linkage::External | Linkage::ExternWeak) {
            return Err(VerifyError::new(format!("`{name}` is neither defined nor external")));
        }
    }
    Ok(())
}
