//! What the modifiers of mesh shaders, and `groupshared`, ask of a parameter and its function.

use hlslc_hl::{self as hl, Direction, Function};
use hlslc_source::{Code, Span};
use hlslc_spec::HlslVersion;
use hlslc_syntax::ast::Modifiers;

use crate::Checker;

const MESH_OUTPUTS: Modifiers = Modifiers::INDICES.union(Modifiers::VERTICES).union(Modifiers::PRIMITIVES);
const MESH_ROLES: Modifiers = MESH_OUTPUTS.union(Modifiers::PAYLOAD);

impl Checker<'_> {
    pub(super) fn check_parameter_role(&mut self, modifiers: Modifiers, direction: Direction, span: Span) {
        if modifiers.contains(Modifiers::GROUPSHARED) && !self.since(HlslVersion::V202x) {
            self.warning(Code::ParameterUsage, span, "'groupshared' parameters belong to HLSL 202x");
        }
        if !modifiers.intersects(MESH_ROLES) {
            return;
        }
        let mut roles = (modifiers & MESH_ROLES).spellings();
        let role = roles.next().unwrap_or_default();
        if let Some(other) = roles.next() {
            self.error(Code::ConflictingModifiers, span, format!("'{role}' and '{other}' cannot be used together"));
        } else if modifiers.intersects(MESH_OUTPUTS) == (direction == Direction::In) {
            let needed = if direction == Direction::In { "out" } else { "in" };
            self.error(Code::ParameterDirection, span, format!("a parameter marked '{role}' must be '{needed}'"));
        }
    }

    /// Groupshared memory can be passed only to a function that is inlined.
    pub(super) fn check_shared_parameters(&mut self, function: &Function, span: Span) {
        let is_shared = |parameter: &hl::Parameter| self.program.is_groupshared(parameter.local);
        if (function.is_export || function.is_noinline()) && function.parameters.iter().any(is_shared) {
            let message = "a function that is 'export' or [noinline] cannot have a 'groupshared' parameter";
            self.error(Code::ConflictingModifiers, span, message);
        }
    }
}
