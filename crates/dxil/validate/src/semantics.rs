//! The type and shape that each system value must have.

use hlslc_dxil::{ComponentType, Interpolation, SignatureElement, SystemValue};
use hlslc_source::Code;

use crate::Report;

/// What the components must be, in words and as a test.
type Scalar = (&'static str, fn(ComponentType) -> bool);

const ANY: Scalar = ("a scalar", |_| true);
/// This and the rest have at most 32 bits.
const NARROW: Scalar = ("at most 32 bits wide", |it| it.bits() <= 32);
const FLOAT: Scalar = ("a float", |it| it.bits() <= 32 && it.is_float());
const UNSIGNED: Scalar = ("unsigned", |it| matches!(it, ComponentType::U16 | ComponentType::U32));
const UINT: Scalar = ("a uint", |it| it == ComponentType::U32);
const INTEGER: Scalar = ("a bool or a 32-bit integer", |it| matches!(it, ComponentType::I32 | ComponentType::U32));
const BOOL: Scalar = ("a bool", |it| it == ComponentType::I1);

const ANY_INDEX: u32 = u32::MAX;

/// The scalar type, the most columns, and the highest semantic index.
fn shape(value: SystemValue) -> (Scalar, u8, u32) {
    use SystemValue::*;
    match value {
        Arbitrary => (ANY, 4, ANY_INDEX),
        Target => (NARROW, 4, 7),
        Position => (FLOAT, 4, 0),
        ClipDistance | CullDistance => (FLOAT, 4, ANY_INDEX),
        TessFactor | InsideTessFactor => (FLOAT, 1, 0),
        Barycentrics => (FLOAT, 3, 1),
        Depth | DepthLessEqual | DepthGreaterEqual => (FLOAT, 1, 0),
        IsFrontFace => (INTEGER, 1, 0),
        CullPrimitive => (BOOL, 1, 0),
        Coverage => (UINT, 1, 0),
        _ => (UNSIGNED, 1, 0),
    }
}

/// Checks an element that has its system value's meaning where it is.
pub(crate) fn check(element: &SignatureElement, report: &mut Report) {
    let (value, name) = (element.system_value, &element.name);
    let ((scalar, accepts), most_columns, highest_index) = shape(value);
    require!(report, accepts(element.component), Code::SemanticType, "`{name}` must be {scalar}");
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
