//! Calls. All are walked inline, but for those that the target keeps.

use hlslc_hl::effects::{Actions, CallSite, Owner};
use hlslc_hl::{
    Direction, ExprId, ExprKind, Function, FunctionId, LocalId, Modifiers, StmtKind, Storage, Timing, Type, TypeId,
    Variable,
};
use hlslc_llvm::Value;
use hlslc_source::Code;
use smallvec::SmallVec;

use crate::bit_fields::Destination;
use crate::expression::Operand;
use crate::place::{Place, Root};
use crate::qualifiers::is_qualified;
use crate::variables::Binding;
use crate::{Leaves, Target, Walk};

/// Where an `out` or `inout` argument goes after the call.
#[derive(Clone)]
pub struct CopyBack {
    target: Destination,
    parameter_ty: TypeId,
    place_ty: TypeId,
    /// The leaves that went in, if they need not be stored again.
    original: Leaves,
}

/// An argument on its way to its parameter.
enum Argument {
    /// A place whose value goes in.
    Input(Box<Place>),
    Output(Box<CopyBack>),
    Bound(Binding, Option<Box<CopyBack>>),
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    pub fn call(&mut self, id: FunctionId, arguments: &[ExprId]) -> Operand {
        let (span, program) = (self.span(), self.program);
        let site = CallSite { function: Some(id), arguments };
        let evaluated = program.map_arguments(site, program.functions[id].is_method, |index| {
            match self.find_argument(id, site, index) {
                found @ Argument::Output(_) if program.timing_at(site, index) != Timing::ByAddress => {
                    let (binding, copy) = self.read_argument(id, site, index, found);
                    Argument::Bound(binding, copy)
                }
                found => found,
            }
        });
        let (mut bindings, mut copies) = (SmallVec::<[Binding; 8]>::new(), Vec::new());
        for (index, argument) in evaluated.enumerate() {
            let (binding, copy) = self.read_argument(id, site, index, argument);
            bindings.push(binding);
            copies.extend(copy.map(|copy| (binding, *copy)));
        }
        self.set_span(span);
        let outer_copies = self.open_copies.len();
        // The last of these is stored first.
        self.open_copies.extend(copies.into_iter().rev());
        let result = T::call(self, id, &bindings).map_or_else(|| self.invoke(id, &bindings), Operand::Leaves);
        self.set_span(span);
        self.copy_back_from(outer_copies);
        self.open_copies.truncate(outer_copies);
        result
    }

    /// Evaluates an argument, but leaves a place unread if it is to be copied.
    fn find_argument(&mut self, id: FunctionId, site: CallSite<'_>, index: usize) -> Argument {
        let (local, argument) = (self.program.functions[id].parameters[index].local, site.arguments[index]);
        let is_open = self.types.is_open_array(self.code.locals[local].ty);
        let binding = match self.code[argument].kind {
            ExprKind::Reference(copy) if !is_open && self.is_copy_of_bound(copy) => {
                let leaves = self.value(copy);
                let qualified = self.qualify(self.code[copy].ty, self.code.locals[local].modifiers, &[], &leaves);
                let mut place = self.temporary(self.code[copy].ty, qualified.as_deref().unwrap_or(&leaves));
                place.add_modifiers(Modifiers::BOUND);
                self.alias(local, place)
            }
            ExprKind::Reference(object) => {
                let place = self.place(object);
                self.refuse_lost_write(id, local, object, &place);
                // A method that writes to a constant object works on a copy.
                if self.is_immutable(&place) && self.effects.is_written(local) && !is_open {
                    self.initialize(local, Some(Operand::Immutable(place)))
                } else {
                    self.alias(local, place)
                }
            }
            ExprKind::Out(place) | ExprKind::InOut(place) if self.passes_in_place(local, site, index) => {
                let place = self.place(place);
                self.alias(local, place)
            }
            ExprKind::Out(_) | ExprKind::InOut(_) => return Argument::Output(Box::new(self.out_argument(argument))),
            _ if self.can_share(local, site, index) => {
                let place = self.place(argument);
                self.alias(local, place)
            }
            _ if is_open => {
                let place = self.place(argument);
                let can_copy = !self.types.is_open_array(place.ty);
                if self.is_immutable(&place) && !(can_copy && self.effects.is_written(local)) {
                    self.alias(local, place)
                } else {
                    let leaves = self.load(&place);
                    self.copy_with_length(local, place.ty, Some(leaves))
                }
            }
            _ if self.program.timing_at(site, index) == Timing::ByAddress => {
                return Argument::Input(Box::new(self.place(argument)));
            }
            _ => {
                let operand = self.operand(argument);
                self.initialize(local, Some(operand))
            }
        };
        Argument::Bound(binding, None)
    }

    /// Copies an argument that has been found into its parameter.
    fn read_argument(
        &mut self,
        id: FunctionId,
        site: CallSite<'_>,
        index: usize,
        found: Argument,
    ) -> (Binding, Option<Box<CopyBack>>) {
        let local = self.program.functions[id].parameters[index].local;
        match found {
            Argument::Bound(binding, copy) => (binding, copy),
            Argument::Input(place) => {
                let operand = self.deferred(*place);
                (self.initialize(local, Some(operand)), None)
            }
            Argument::Output(mut copy) => {
                // What the callee does not set keeps its value, if DXC passes the variable itself.
                let goes_in = matches!(self.code[site.arguments[index]].kind, ExprKind::InOut(_))
                    || self.conventions.lends_shared_memory && !matches!(copy.target.root(), Root::Stage { .. })
                    || matches!(copy.target.root(), Root::Variable(_) | Root::Memory(_))
                        && self.program.timing_at(site, index) == Timing::ByAddress;
                let initial = goes_in.then(|| {
                    let leaves = self.load_destination(&copy.target);
                    self.convert(&leaves, copy.place_ty, copy.parameter_ty)
                });
                if let Some(leaves) = initial.as_ref().filter(|_| self.stores_only_changes(site, index)) {
                    copy.original = leaves.clone();
                }
                let binding = match self.types.is_open_array(self.code.locals[local].ty) {
                    true => self.copy_with_length(local, copy.target.ty(), initial),
                    false => self.initialize(local, initial.map(Operand::Leaves)),
                };
                (binding, Some(copy))
            }
        }
    }

    /// Whether `argument` stands in for bound resources as an `inout` argument, which must come back unchanged.
    fn is_copy_of_bound(&self, argument: ExprId) -> bool {
        let ExprKind::Convert(mut bound) = self.code[argument].kind else { return false };
        while let ExprKind::Convert(inner) = self.code[bound].kind {
            bound = inner;
        }
        let ExprKind::Global(global) = self.code[self.code.root(bound)].kind else { return false };
        self.types.has_object(self.code[argument].ty)
            && matches!(self.program.globals[global].storage, Storage::Uniform(_))
    }

    /// Reports a method that changes `argument`, if later code would expect a change that only a copy can get.
    fn refuse_lost_write(&mut self, method: FunctionId, parameter: LocalId, argument: ExprId, place: &Place) {
        let (code, root) = (self.code, self.code.root(argument));
        let (diagnosis, what) = match (place.root, code[root].kind) {
            (Root::Stage { is_writable: false, .. }, _) => (Code::NotWritable, "a patch"),
            (_, ExprKind::Convert(whole)) if code[whole].ty != code[root].ty && self.is_stored(whole) => {
                (Code::NotWritable, "this cast")
            }
            (_, ExprKind::Convert(whole)) if code[whole].ty == code[root].ty && self.reads_place(whole) => {
                (Code::LostWrite, "what is read-only")
            }
            (_, ExprKind::Conditional { .. }) if self.reads_place(root) => (Code::LostWrite, "a choice"),
            _ if self.is_place(argument) && self.is_immutable(place) => (Code::LostWrite, "what is read-only"),
            _ => return,
        };
        let effects = self.effects.of_function(method);
        let is_known = diagnosis == Code::NotWritable || !effects.actions.contains(Actions::CALLS_UNKNOWN);
        if is_known && effects.writes.iter().any(|write| write.owner == Owner::Local(parameter)) {
            let function = &self.program.functions[method];
            let is_object = function.is_method && function.parameters[0].local == parameter;
            let changed = if is_object { "its object" } else { "this argument" };
            let message = format!("the method changes {changed}, and cannot write to {what}");
            self.set_span(code[argument].span);
            if diagnosis == Code::LostWrite { self.warning(diagnosis, message) } else { self.error(diagnosis, message) }
        }
    }

    /// Whether `value` is a place, but for conversions and choices.
    fn reads_place(&self, value: ExprId) -> bool {
        match self.code[value].kind {
            ExprKind::Convert(operand) => self.reads_place(operand),
            ExprKind::Conditional { accept, reject, .. } => self.reads_place(accept) && self.reads_place(reject),
            _ => self.is_place(value),
        }
    }

    /// Whether `aggregate` is a struct or an array that can be assigned to.
    fn is_stored(&self, aggregate: ExprId) -> bool {
        let is_variable = |variable: &Variable| !variable.modifiers.contains(Modifiers::CONST);
        matches!(self.types.get(self.code[aggregate].ty), Type::Array { .. } | Type::Struct(_))
            && match self.code[self.code.root(aggregate)].kind {
                ExprKind::Local(local) => is_variable(&self.code.locals[local]),
                ExprKind::Global(id) => {
                    let global = &self.program.globals[id];
                    !matches!(global.storage, Storage::Uniform(_)) && is_variable(&global.variable)
                }
                ExprKind::ResourceElement { resource, .. } => self.object(resource).kind.has_writable_elements(),
                _ => false,
            }
    }

    /// Stores the open `out` arguments from the `first` on, innermost call first.
    pub fn copy_back_from(&mut self, first: usize) {
        for index in (first..self.open_copies.len()).rev() {
            let (binding, copy) = self.open_copies[index].clone();
            let mut leaves = self.load(&self.bound_place(binding));
            for (leaf, &original) in leaves.iter_mut().zip(&copy.original) {
                if *leaf == original && !self.is_filler(original) {
                    *leaf = self.builder.undef(self.builder.type_of(original));
                }
            }
            // As in DXC, whose arrays are in memory, a part that the callee has not set stays as it is.
            if matches!(copy.target.root(), Root::Variable(id) if self.variables[id].has_array)
                && copy.parameter_ty == copy.place_ty
                && leaves.iter().any(|&leaf| self.builder.is_undef(leaf) && !self.is_filler(leaf))
            {
                let old = self.load_destination(&copy.target);
                leaves
                    .iter_mut()
                    .zip(old)
                    .filter(|it| self.builder.is_undef(*it.0))
                    .for_each(|(leaf, old)| *leaf = old);
            }
            self.copy_back(&copy, &leaves);
        }
    }

    /// Before the shader ends inside a call, brings up to date the payload, which outlives it.
    pub fn copy_back_to_payload(&mut self) {
        let open = std::mem::take(&mut self.open_copies);
        let is_kept = |(_, copy): &&(Binding, CopyBack)| {
            matches!(copy.target.root(), Root::Variable(_) | Root::Memory(_) | Root::Stage { .. })
        };
        self.open_copies.extend(open.iter().filter(is_kept).cloned());
        self.copy_back_from(0);
        self.open_copies = open;
    }

    /// Walks an [`ExprKind::Out`] or [`ExprKind::InOut`] for its place.
    pub fn out_argument(&mut self, argument: ExprId) -> CopyBack {
        let expr = &self.code[argument];
        let (ExprKind::Out(target) | ExprKind::InOut(target)) = expr.kind else { unreachable!("it is an output") };
        CopyBack {
            target: self.destination(target),
            parameter_ty: expr.ty,
            place_ty: self.code[target].ty,
            original: Leaves::new(),
        }
    }

    /// Gives an `out` argument its value, which has the type of the parameter.
    pub fn copy_back(&mut self, copy: &CopyBack, leaves: &[Value]) {
        let converted = self.convert(leaves, copy.parameter_ty, copy.place_ty);
        self.store_destination(&copy.target, converted);
    }

    /// Walks the body of a function with its parameters bound, and gives its result.
    pub fn invoke(&mut self, id: FunctionId, bindings: &[Binding]) -> Operand {
        let function = &self.program.functions[id];
        let ty = function.result.ty;
        let Some(body) = function.body.filter(|_| self.spend(1)) else {
            let name = self.program.text(function.result.name);
            self.error(Code::UndefinedFunction, format!("function '{name}' is called but never defined"));
            return Operand::Leaves(self.undefined(ty));
        };
        self.enter_frame(id);
        for (parameter, &binding) in function.parameters.iter().zip(bindings) {
            self.bind(parameter.local, binding);
        }
        let outer = std::mem::take(&mut self.flow.targets);
        let body = &self.code.stmts[body];
        let result = match body.split_last() {
            _ if self.summaries.of(id).returns_early => Operand::Leaves(self.body_with_returns(body, ty)),
            Some((last, rest)) if matches!(last.kind, StmtKind::Return(_)) => {
                self.statements(rest);
                self.ensure_reachable();
                if self.is_stepping() {
                    self.add_stop(last);
                }
                last.exprs().next().map_or(Operand::Leaves(Leaves::new()), |value| self.returned(function, value))
            }
            _ => {
                self.statements(body);
                Operand::Leaves(self.undefined(ty))
            }
        };
        self.leave_frame();
        self.flow.targets = outer;
        self.ensure_reachable();
        if !is_qualified(function.result.modifiers) && !matches!(result, Operand::Leaves(_)) {
            return result;
        }
        let leaves = self.read(result);
        Operand::Leaves(self.qualify(ty, function.result.modifiers, &[], &leaves).map_or(leaves, Leaves::from_vec))
    }

    /// The operand of the `return` that ends `function`.
    fn returned(&mut self, function: &Function, value: ExprId) -> Operand {
        let expiring = match self.code[value].kind {
            ExprKind::Local(local)
                if !function.parameters.iter().any(|it| it.local == local && it.direction != Direction::In) =>
            {
                self.expiring_variable(local)
            }
            _ => None,
        };
        expiring.map_or_else(|| self.operand(value), Operand::Expiring)
    }
}
