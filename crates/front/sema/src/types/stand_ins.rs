//! Replaces the minimum-precision types that stand in for [others](super::native), once the program is checked.
//!
//! Code that cannot run is passed over, and nothing is written that does not change: each write copies a page that a
//! session shares.

use hlslc_hl::vulkan::DecorationOperands;
use hlslc_hl::{
    AttributeArgument, ExprId, ExprKind, FunctionId, LocalId, Modifiers, Number, Numeric, Object, Program, Scalar,
    StructId, Type, TypeId, Types, Variable,
};
use hlslc_spec::Stage;

use super::native::real_scalar;
use crate::Checker;

impl Checker<'_> {
    pub fn replace_minimum_precision(&mut self, roots: &[FunctionId]) {
        if !self.declared.types.has_stand_ins {
            return;
        }
        // High-level DXIL reads every function of a library.
        let of_library = self.program.functions.ids().filter(|_| self.options.profile.stage == Stage::Library);
        let live = Live::find(&self.program, of_library.chain(roots.iter().copied()));
        Replacer { program: &mut self.program, widens: !self.options.native_16bit }.replace_all(&live);
    }
}

/// The code that can matter. A local or an expression may come more than once.
#[derive(Default)]
struct Live {
    functions: Vec<FunctionId>,
    locals: Vec<LocalId>,
    exprs: Vec<ExprId>,
}

impl Live {
    fn find(program: &Program, roots: impl Iterator<Item = FunctionId>) -> Live {
        let (code, mut live) = (&program.code, Live::default());
        let mut outside = Vec::from_iter(program.globals.iter().filter_map(|(_, global)| global.initializer));
        for decoration in program.vulkan.subjects().flat_map(|(_, attributes)| &attributes.decorations) {
            if let DecorationOperands::Ids(operands) = &decoration.operands {
                outside.extend(operands);
            }
        }
        live.functions = program.reach(roots, outside.into(), |expr| {
            live.exprs.push(expr);
            if let ExprKind::Local(local) = code[expr].kind {
                live.locals.push(local);
            }
            None
        });
        for function in live.functions.iter().map(|&id| &program.functions[id]) {
            program.for_each_local(function, |local| live.locals.push(local));
            for argument in function.attributes.iter().flat_map(|attribute| &attribute.arguments) {
                if let AttributeArgument::Place(place) = *argument {
                    code.walk_expr(place, &mut |expr| live.exprs.push(expr));
                }
            }
        }
        live
    }
}

struct Replacer<'a> {
    program: &'a mut Program,
    /// To 32 bits, and so what had minimum precision is noted, as its type stops telling.
    widens: bool,
}

fn has_minimum_precision(types: &Types, ty: TypeId) -> bool {
    types.numeric(ty).is_some_and(|numeric| numeric.scalar.is_min_precision())
}

impl Replacer<'_> {
    fn replace_all(&mut self, live: &Live) {
        self.program.types.structs.ids().for_each(|id| self.replace_fields(id));
        for id in self.program.globals.ids() {
            let old = self.program.globals[id].variable;
            self.replaced_variable(old).inspect(|&new| self.program.globals[id].variable = new);
        }
        for &id in &live.functions {
            let old = self.program.functions[id].result;
            self.replaced_variable(old).inspect(|&new| self.program.functions[id].result = new);
        }
        for &id in &live.locals {
            self.replaced_variable(self.program.code.locals[id]).inspect(|&new| self.program.code.locals[id] = new);
        }
        for index in 0..self.program.vulkan.buffer_pointers.len() {
            let pointee = self.replaced(self.program.vulkan.buffer_pointers[index].pointee);
            self.program.vulkan.buffer_pointers[index].pointee = pointee;
        }
        let mut exprs = live.exprs.clone();
        exprs.retain(|&id| self.is_affected(self.program.code[id].ty));
        // A constant of an enum keeps its type, so only this stops it being widened twice.
        exprs.sort_unstable_by_key(|id| id.index());
        exprs.dedup();
        exprs.into_iter().for_each(|id| self.replace_in_expr(id));
        for id in self.program.types.enums.ids() {
            self.program.types.enums[id].underlying = self.meaning(self.program.types.enums[id].underlying);
        }
    }

    fn meaning(&self, scalar: Scalar) -> Scalar {
        real_scalar(scalar, !self.widens)
    }

    fn is_affected(&self, ty: TypeId) -> bool {
        match self.program.types.get(ty) {
            Type::Array { element, .. } | Type::Object(Object { element, .. }) => self.is_affected(element),
            _ => has_minimum_precision(&self.program.types, ty),
        }
    }

    fn replaced(&mut self, ty: TypeId) -> TypeId {
        let replaced = match self.program.types.get(ty) {
            Type::Numeric(Numeric { scalar, shape }) => Type::Numeric(Numeric { scalar: self.meaning(scalar), shape }),
            Type::Array { element, length } => Type::Array { element: self.replaced(element), length },
            Type::Object(object) => {
                let is_widened =
                    object.is_widened || self.widens && has_minimum_precision(&self.program.types, object.element);
                Type::Object(Object { element: self.replaced(object.element), is_widened, ..object })
            }
            _ => return ty,
        };
        self.program.types.intern(replaced)
    }

    /// `None` if it stays as it is.
    fn replaced_variable(&mut self, mut variable: Variable) -> Option<Variable> {
        let types = &self.program.types;
        if self.widens && has_minimum_precision(types, types.innermost(variable.ty)) {
            variable.modifiers |= Modifiers::RELAXED;
        }
        self.is_affected(variable.ty).then(|| Variable { ty: self.replaced(variable.ty), ..variable })
    }

    fn replace_fields(&mut self, id: StructId) {
        for index in 0..self.program.types[id].fields.len() {
            let old = self.program.types[id].fields[index].variable;
            if has_minimum_precision(&self.program.types, old.ty) {
                self.program.types[id].narrowed_fields.push(index as u32);
            }
            self.replaced_variable(old).inspect(|&new| self.program.types[id].fields[index].variable = new);
            for position in 0..self.program.types[id].fields[index].bit_fields.len() {
                let ty = self.replaced(self.program.types[id].fields[index].bit_fields[position].ty);
                self.program.types[id].fields[index].bit_fields[position].ty = ty;
            }
        }
    }

    fn replace_in_expr(&mut self, id: ExprId) {
        let mut expr = self.program.code[id];
        if let Some(Numeric { scalar, .. }) = self.program.types.numeric(expr.ty).filter(|_| self.widens) {
            if let ExprKind::Constant(bits) = &mut expr.kind {
                *bits = Number { scalar, bits: *bits }.convert(self.meaning(scalar)).bits;
            }
            self.program.vulkan.relaxed.extend(scalar.is_float().then_some(id));
        }
        expr.ty = self.replaced(expr.ty);
        self.program.code.exprs[id] = expr;
    }
}
