//! The type and shape that each system value must have.

use hlslc_dxil::{ComponentType, Interpolation, SignatureElement, SystemValue};
use hlslc_source::Code;

use crate::Report;

#[derive(Clone, Copy)]
enum Scalar {
    Any,
    /// This and the rest have at most 32 bits.
    Narrow,
    Float,
    Unsigned,
    Uint,
    Integer,
    Bool,
}

impl Scalar {
    fn accepts(self, component: ComponentType) -> bool {
        let is_narrow = component.bits() <= 32;
        match self {
            Scalar::Any => true,
            Scalar::Narrow => is_narrow,
            Scalar::Float => is_narrow && component.is_float(),
            Scalar::Unsigned => matches!(component, ComponentType::U16 | ComponentType::U32),
            Scalar::Bool => component == ComponentType::I1,
            Scalar::Uint => component == ComponentType::U32,
            Scalar::Integer => matches!(component, ComponentType::I32 | ComponentType::U32),
        }
    }

    fn name(self) -> &'static str {
        ["a scalar", "at most 32 bits wide", "a float", "unsigned", "a uint", "a bool or a 32-bit integer", "a bool"]
            [self as usize]
    }
}

const ANY_INDEX: u32 = u32::MAX;

/// The scalar type, the most columns, and the highest semantic index.
fn shape(value: SystemValue) -> (Scalar, u8, u32) {
    use SystemValue::*;
    match value {
        Arbitrary => (Scalar::Any, 4, ANY_INDEX),
        Target => (Scalar::Narrow, 4, 7),
        Position => (Scalar::Float, 4, 0),
        ClipDistance | CullDistance => (Scalar::Float, 4, ANY_INDEX),
        TessFactor | InsideTessFactor => (Scalar::Float, 1, 0),
        Barycentrics => (Scalar::Float, 3, 1),
        Depth | DepthLessEqual | DepthGreaterEqual => (Scalar::Float, 1, 0),
        IsFrontFace => (Scalar::Integer, 1, 0),
        CullPrimitive => (Scalar::Bool, 1, 0),
        Coverage => (Scalar::Uint, 1, 0),
        _ => (Scalar::Unsigned, 1, 0),
    }
}

/// Checks an element that has its system value's meaning where it is.
pub(crate) fn check(element: &SignatureElement, report: &mut Report) {
    let (value, name) = (element.system_value, &element.name);
    let (scalar, most_columns, highest_index) = shape(value);
    require!(report, scalar.accepts(element.component), Code::SemanticType, "`{name}` must be {}", scalar.name());
    let is_exact = matches!(value, SystemValue::Position | SystemValue::Barycentrics);
    let fits = element.columns == most_columns || !is_exact && element.columns < most_columns;
    require!(report, fits, Code::SemanticType, "`{name}` must be {most_columns} wide");
    let is_in_range = element.indices.first() <= Some(&highest_index);
    require!(report, is_in_range, Code::SemanticIndex, "the index of `{name}` must be at most {highest_index}");
    let may_have_rows =
        highest_index == ANY_INDEX || matches!(value, SystemValue::TessFactor | SystemValue::InsideTessFactor);
    require!(report, may_have_rows || element.rows() == 1, Code::SemanticType, "`{name}` cannot be an array");
    let is_interpolated = value != SystemValue::Barycentrics
        || !matches!(element.interpolation, Interpolation::Constant | Interpolation::Undefined);
    require!(report, is_interpolated, Code::InterpolationMode, "`{name}` cannot be `nointerpolation`");
}
