//! Taking numeric values apart, putting them together, and converting them. Constants stay constants.

use hlslc_hl::{Number, Numeric, Reshape, Scalar, ScalarClass, Shape, TypeId};
use hlslc_llvm::{self as llvm, Constant, Flags, FloatPredicate, IntPredicate, Value};
use hlslc_walk::instructions::conversion;
use smallvec::SmallVec;

use super::{Emitter, Values};
use crate::operation::Operation;

pub(super) fn is_unsigned(scalar: Scalar) -> bool {
    matches!(scalar.class(), ScalarClass::Unsigned | ScalarClass::Bool)
}

impl Emitter<'_, '_> {
    /// A conversion between scalars, vectors and matrices.
    pub(super) fn convert_numeric(&mut self, value: Value, from_ty: TypeId, to_ty: TypeId) -> Value {
        let (from, to) = (self.numeric(from_ty), self.numeric(to_ty));
        let reshape = self.program.types.reshape(from_ty, to_ty);
        let sources = (0..to.shape.count() as usize).map(|leaf| reshape.source(leaf));
        match (from.shape, to.shape) {
            _ if from == to => value,
            (Shape::Scalar, Shape::Matrix { .. }) => self.matrix_cast(value, from.scalar, to),
            (Shape::Matrix { .. }, _) if from.shape == to.shape => self.matrix_cast(value, from.scalar, to),
            _ if from.shape == to.shape => self.convert_scalars(value, from.scalar, to.scalar),
            (Shape::Vector(_), Shape::Vector(_)) if !value.is_constant() => {
                let lanes: SmallVec<[u32; 4]> = sources.map(|lane| lane as u32).collect();
                let kept = self.shuffle(value, &lanes);
                self.convert_scalars(kept, from.scalar, to.scalar)
            }
            _ => {
                let mut scalars = self.scalars(value, from);
                if reshape == Reshape::Splat {
                    let only = self.convert_scalars(scalars[0], from.scalar, to.scalar);
                    return self.splat(to, only);
                }
                scalars = sources.map(|leaf| self.convert_scalars(scalars[leaf], from.scalar, to.scalar)).collect();
                self.compose(to, &scalars)
            }
        }
    }

    /// Converts a scalar, or each component of a vector.
    pub(super) fn convert_scalars(&mut self, value: Value, from: Scalar, to: Scalar) -> Value {
        if from == to {
            return value;
        }
        let ty = self.llvm_type_of(value);
        let length = self.llvm().types.vector_len(ty);
        match (self.llvm().constants.lookup(value), length) {
            (Some(Constant::Int(bits) | Constant::Float(bits)), _) => {
                self.exporter.scalar_constant(to, Number { scalar: from, bits }.convert(to).bits)
            }
            (Some(Constant::Aggregate(_) | Constant::Null), Some(length)) => {
                let mut scalars: Values = (0..length).map(|lane| self.extract(value, lane)).collect();
                scalars.iter_mut().for_each(|scalar| *scalar = self.convert_scalars(*scalar, from, to));
                self.build_vector(&scalars)
            }
            _ if to == Scalar::Bool => {
                let llvm::Module { types, constants, .. } = self.llvm();
                let zero = constants.zero(types, ty);
                if from.is_float() {
                    self.builder().fcmp(FloatPredicate::Une, Flags::NONE, value, zero)
                } else {
                    self.builder().icmp(IntPredicate::Ne, value, zero)
                }
            }
            _ => {
                let Some(op) = conversion(from, to) else { return value };
                let scalar = self.exporter.value_type(TypeId::scalar(to));
                let result = length.map_or(scalar, |length| self.llvm().types.vector(scalar, length));
                self.builder().cast(op, value, result)
            }
        }
    }

    fn matrix_cast(&mut self, value: Value, from: Scalar, to: Numeric) -> Value {
        let result = self.exporter.numeric_type(to);
        if self.llvm_type_of(value) == result {
            return value;
        }
        self.perform(Operation::matrix_cast(is_unsigned(from), is_unsigned(to.scalar)), result, &[value])
    }

    /// The leaves of a scalar, vector or matrix.
    pub(super) fn scalars(&mut self, value: Value, numeric: Numeric) -> Values {
        let count = numeric.shape.count();
        let vector = match numeric.shape {
            Shape::Scalar => return Values::from_slice(&[value]),
            Shape::Vector(_) => value,
            Shape::Matrix { .. } => {
                self.matrix_cast(value, numeric.scalar, Numeric { shape: Shape::Vector(count as u16), ..numeric })
            }
        };
        (0..count).map(|lane| self.extract(vector, lane)).collect()
    }

    /// The scalar, vector or matrix that has these leaves.
    pub(super) fn compose(&mut self, numeric: Numeric, scalars: &[Value]) -> Value {
        match numeric.shape {
            Shape::Scalar => scalars[0],
            Shape::Vector(_) => self.build_vector(scalars),
            Shape::Matrix { .. } => {
                let ty = self.exporter.numeric_type(numeric);
                self.perform(Operation::MATRIX_INIT, ty, scalars)
            }
        }
    }

    pub(super) fn splat(&mut self, numeric: Numeric, scalar: Value) -> Value {
        let count = numeric.shape.count() as usize;
        if matches!(numeric.shape, Shape::Vector(2..)) && !scalar.is_constant() {
            let single = self.build_vector(&[scalar]);
            return self.shuffle(single, &SmallVec::<[u32; 4]>::from_elem(0, count));
        }
        self.compose(numeric, &Values::from_elem(scalar, count))
    }

    pub(super) fn build_vector(&mut self, scalars: &[Value]) -> Value {
        let scalar = self.llvm_type_of(scalars[0]);
        let ty = self.llvm().types.vector(scalar, scalars.len() as u32);
        if scalars.iter().all(|scalar| scalar.is_constant()) {
            return self.llvm().constants.aggregate(ty, scalars);
        }
        (0..).zip(scalars).fold(self.llvm().constants.undef(ty), |vector, (lane, &scalar)| {
            let lane = self.i32(lane);
            self.builder().insert_element(vector, scalar, lane)
        })
    }

    pub(super) fn extract(&mut self, vector: Value, lane: u32) -> Value {
        let llvm::Module { types, constants, .. } = self.llvm();
        constants.member(types, vector, lane.into()).unwrap_or_else(|| {
            let lane = self.i32(lane);
            self.builder().extract_element(vector, lane)
        })
    }

    pub(super) fn shuffle(&mut self, vector: Value, lanes: &[u32]) -> Value {
        let ty = self.llvm_type_of(vector);
        let undefined = self.llvm().constants.undef(ty);
        self.builder().shuffle_vector(vector, undefined, lanes)
    }
}
