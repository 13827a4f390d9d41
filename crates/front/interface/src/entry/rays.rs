//! The parameters of ray-tracing shaders: a payload, then the attributes of a hit.

use hlslc_hl::{Direction, Function, Program, TypeId};
use hlslc_source::{Code, Diagnostics, Reported};
use hlslc_spec::Stage;

const PAYLOAD: (Direction, &str) = (Direction::InOut, "an 'inout' payload");
const ATTRIBUTES: (Direction, &str) = (Direction::In, "'in' attributes");

pub(super) fn check(
    program: &Program,
    function: &Function,
    stage: Stage,
    diagnostics: &mut Diagnostics,
) -> Result<(), Reported> {
    let expected: &[_] = match stage {
        Stage::AnyHit | Stage::ClosestHit => &[PAYLOAD, ATTRIBUTES],
        Stage::Miss | Stage::Callable => &[PAYLOAD],
        _ => &[],
    };
    let mut refuse = |span, problem: String| {
        Err(diagnostics.error(Code::RayShaderSignature, span, format!("a {} shader must {problem}", stage.name())))
    };
    if function.result.ty != TypeId::VOID {
        return refuse(function.result.span, "return void".to_owned());
    }
    if function.parameters.len() != expected.len() {
        return refuse(function.result.span, format!("have {} parameter(s)", expected.len()));
    }
    for (parameter, &(direction, what)) in function.parameters.iter().zip(expected) {
        let variable = &program.code.locals[parameter.local];
        let is_plain_struct = program.types.as_struct(variable.ty).is_some() && !program.types.has_object(variable.ty);
        if parameter.direction != direction || !is_plain_struct {
            return refuse(variable.span, format!("take {what} here, as a struct of numbers"));
        }
    }
    Ok(())
}
