//! The order of evaluation, wherever it is not left to right. It is DXC's, which differs between the targets.

use std::iter::Flatten;

use smallvec::SmallVec;

use crate::effects::CallSite;
use crate::{Direction, ExprId, ExprKind, Modifiers, Parameter, Program, Scalar, Shape, Storage, Type};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// Arguments take their turns from the right. The index of an array comes before the array, and any target but a
    /// scalar or a vector before its value.
    #[default]
    Direct3d,
    /// Arguments and subscripts from the left, and a value before its target.
    Vulkan,
}

/// When an argument is evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// Before any argument has its turn, and from the left.
    Early,
    InTurn,
    /// Its place is found in its turn, but read only after all arguments: `f(next(seed), seed)` gets the new seed.
    ByAddress,
}

impl Program {
    /// `parameter` is None for an intrinsic. The argument need not yet be converted, or marked as an output.
    pub fn timing(&self, argument: ExprId, parameter: Option<Parameter>) -> Timing {
        let (place, is_output) = match self.code[argument].kind {
            ExprKind::Out(place) | ExprKind::InOut(place) => (place, true),
            ExprKind::Reference(_) => return Timing::InTurn,
            _ => (argument, parameter.is_some_and(|parameter| parameter.direction != Direction::In)),
        };
        let ty = parameter.map_or(self.code[argument].ty, |parameter| self.code.locals[parameter.local].ty);
        let is_copied = match self.types.get(ty) {
            Type::Array { length: None, .. } => false,
            Type::Array { .. } | Type::Struct(_) => is_output || self.order == Order::Direct3d,
            _ => is_output,
        };
        let is_transposed = || {
            let wanted = parameter.map(|parameter| self.code.locals[parameter.local].storing.orientation);
            self.order == Order::Direct3d
                && self.types.is_matrix(ty)
                && wanted.is_some_and(|wanted| Some(wanted) != self.declared_orientation(place))
        };
        match self.order {
            _ if !is_copied || parameter.is_some_and(|parameter| self.is_groupshared(parameter.local)) => {
                Timing::InTurn
            }
            _ if self.code[place].ty == ty
                && self.has_address(place, parameter.is_none() && !is_output)
                && !is_transposed() =>
            {
                Timing::ByAddress
            }
            Order::Direct3d if is_output || parameter.is_some() => Timing::Early,
            Order::Direct3d | Order::Vulkan => Timing::InTurn,
        }
    }

    pub fn timing_at(&self, site: CallSite<'_>, index: usize) -> Timing {
        let parameter = |index: usize| site.function.map(|callee| self.functions[callee].parameters[index]);
        let alone = |index: usize| self.timing(site.arguments[index], parameter(index));
        let variable = |index: usize| match self.code[site.arguments[index]].kind {
            ExprKind::Out(place) | ExprKind::InOut(place) => self.code[self.code.root(place)].kind,
            _ => self.code[self.code.root(site.arguments[index])].kind,
        };
        let is_taken = |other| {
            matches!((variable(other), variable(index)), (ExprKind::Local(a), ExprKind::Local(b)) if a == b)
                && alone(other) == Timing::ByAddress
        };
        match alone(index) {
            // A function gets the address of each variable only once.
            Timing::ByAddress
                if self.order == Order::Direct3d && site.function.is_some() && (0..index).any(is_taken) =>
            {
                Timing::Early
            }
            timing => timing,
        }
    }

    /// Whether DXC passes a pointer to `place`, and no copy. For the input of an intrinsic any variable will do.
    fn has_address(&self, place: ExprId, is_intrinsic_input: bool) -> bool {
        let (code, is_vulkan) = (&self.code, self.order == Order::Vulkan);
        let is_any = is_vulkan || is_intrinsic_input;
        let is_part = |part: ExprId| match code[part].kind {
            ExprKind::Local(local) => {
                is_any || !code.locals[local].modifiers.intersects(Modifiers::BORROWED | Modifiers::GROUPSHARED)
            }
            ExprKind::Global(global) => is_any && !matches!(self.globals[global].storage, Storage::Uniform(_)),
            // A conversion to a base copies.
            ExprKind::Member { base, field } => {
                let is_base = self.types.as_struct(code[base].ty).is_some_and(|it| it.fields[field as usize].is_base);
                is_vulkan || part != place || !is_base
            }
            ExprKind::Index { base, .. } => {
                self.types.object(code[base].ty).is_none() && (is_vulkan || !self.types.is_matrix(code[base].ty))
            }
            ExprKind::Swizzle { base, components } => {
                (is_vulkan || self.types.is_scalar(code[base].ty)) && components.components().len() == 1
            }
            _ => false,
        };
        // A `bool` is wider in memory than as a parameter.
        let is_converted = self
            .types
            .numeric(code[place].ty)
            .is_some_and(|numeric| numeric.scalar == Scalar::Bool && !matches!(numeric.shape, Shape::Matrix { .. }));
        (is_vulkan || !is_converted)
            && std::iter::successors(Some(place), |&part| code.selection_base(part)).all(is_part)
    }

    /// The positions of `count` arguments, as they are evaluated.
    pub fn argument_order(&self, count: usize, timing: impl Fn(usize) -> Timing) -> SmallVec<[usize; 8]> {
        let is_from_left = self.order == Order::Vulkan || count < 2;
        let (mut order, others): (SmallVec<_>, SmallVec<[usize; 8]>) =
            (0..count).partition(|&index| is_from_left || timing(index) == Timing::Early);
        order.extend(others.into_iter().rev());
        order
    }

    /// As [`Self::argument_order`]. The first argument comes first if the call `has_object`.
    pub fn call_order(&self, site: CallSite<'_>, has_object: bool) -> SmallVec<[usize; 8]> {
        let timing = |index| if has_object && index == 0 { Timing::Early } else { self.timing_at(site, index) };
        self.argument_order(site.arguments.len(), timing)
    }

    /// Evaluates a call's arguments in their order, and gives the results left to right. What is passed
    /// [by address](Timing::ByAddress) is the caller's to read afterwards.
    pub fn map_arguments<T, F: FnMut(usize) -> T>(
        &self,
        site: CallSite<'_>,
        has_object: bool,
        mut evaluate: F,
    ) -> Flatten<smallvec::IntoIter<[Option<T>; 8]>> {
        let mut results: SmallVec<[Option<T>; 8]> = site.arguments.iter().map(|_| None).collect();
        self.call_order(site, has_object).into_iter().for_each(|index| results[index] = Some(evaluate(index)));
        results.into_iter().flatten()
    }

    /// Whether a subscript of `base` is evaluated before it.
    #[inline]
    pub fn has_index_first(&self, base: ExprId) -> bool {
        self.order == Order::Direct3d && self.types.is_array(self.code[base].ty)
    }

    /// Whether `target` is evaluated before the value that it is assigned or updated with.
    #[inline]
    pub fn has_target_first(&self, target: ExprId) -> bool {
        self.order == Order::Direct3d
            && match self.types.get(self.code[target].ty) {
                Type::Array { .. } | Type::Struct(_) | Type::Object(_) => true,
                Type::Numeric(numeric) => matches!(numeric.shape, Shape::Matrix { .. }),
                Type::Void | Type::String | Type::Enum(_) => false,
            }
    }
}
