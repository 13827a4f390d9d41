use hlslc_spec::Math;

use crate::ScalarClass::{Float, Signed, Unsigned};
use crate::{BinaryOp, Format, Number, NumberType};

const SHORT: Format = Format { class: Signed, bits: 16 };
const INT: Format = Format { class: Signed, bits: 32 };
const UINT: Format = Format { class: Unsigned, bits: 32 };
const ULONG: Format = Format { class: Unsigned, bits: 64 };
const HALF: Format = Format { class: Float, bits: 16 };
const DOUBLE: Format = Format { class: Float, bits: 64 };

fn integer(format: Format, value: i64) -> Number {
    Number::literal(value).convert(format)
}

#[test]
fn integers_wrap_at_their_width() {
    let apply = |format, left, op, right| integer(format, left).binary(op, integer(format, right)).map(Number::to_i64);
    assert_eq!(apply(SHORT, 32767, BinaryOp::Add, 1), Some(-32768));
    assert_eq!(apply(INT, i32::MIN.into(), BinaryOp::Divide, -1), Some(i32::MIN.into()));
    assert_eq!(apply(UINT, -8, BinaryOp::ShiftRight, 33), Some(0x7fff_fffc));
    assert_eq!(apply(ULONG, -1, BinaryOp::Multiply, -1), Some(1));
    assert_eq!(apply(INT, 1, BinaryOp::Remainder, 0), None);
}

#[test]
fn floats_saturate_when_they_become_integers() {
    let convert = |value, format| Number::float(DOUBLE, value).convert(format).to_i64();
    assert_eq!(convert(-1.9, INT), -1);
    assert_eq!(convert(3e9, INT), i32::MAX.into());
    assert_eq!(convert(-1.0, UINT), 0);
    assert_eq!(convert(f64::NAN, Format::BOOL), 1);
}

#[test]
fn a_double_becomes_the_nearest_half() {
    let largest = 0x7bff;
    for bits in 0..largest {
        let [below, above] = [bits, bits + 1].map(|bits| Number { scalar: HALF, bits }.to_f64());
        let tie = f64::midpoint(below, above);
        for (value, nearest) in [(tie.next_down(), bits), (tie, bits.next_multiple_of(2)), (tie.next_up(), bits + 1)] {
            assert_eq!(Number::float(HALF, value).bits, nearest, "{value}");
            assert_eq!(Number::float(HALF, -value).bits, nearest | 0x8000, "-{value}");
        }
    }
    let extremes = [65520f64.next_down(), 65520.0, 1e300, 1e-300].map(|value| Number::float(HALF, value).bits);
    assert_eq!(extremes, [largest, largest + 1, largest + 1, 0]);
}

#[test]
fn functions_heed_the_sign_of_their_type() {
    let apply = |math, format, value| crate::apply(math, &[integer(format, value)]).map(Number::to_i64);
    assert_eq!(apply(Math::Abs, UINT, 5), Some(5));
    assert_eq!(apply(Math::Abs, INT, -5), Some(5));
    assert_eq!(apply(Math::HighestBit, UINT, -2), Some(0));
    assert_eq!(apply(Math::HighestSignedBit, INT, -2), Some(31));
    assert_eq!(apply(Math::HighestSignedBit, SHORT, -1), Some(-1));
    assert_eq!(apply(Math::Sin, INT, 1), None);
}
