//! Where long vectors and hit objects cannot be: in anything whose layout the application or another shader knows,
//! but for long vectors in raw and structured buffers.

use hlslc_hl::{self as hl, FunctionId, Storage, TypeId, Variable};
use hlslc_source::{Code, Span};
use hlslc_spec::object::ObjectKind;

use crate::{Checked, Checker};

impl Checker<'_> {
    /// Checks the globals, and the parameters and results of entry points and patch constant functions.
    pub(crate) fn check_placement(&mut self, roots: &[FunctionId]) {
        if !self.may_have_unportable_types() {
            return;
        }
        for id in self.program.globals.ids() {
            let hl::Global { variable: Variable { ty, span, .. }, storage, scope, .. } = self.program.globals[id];
            if let Storage::Uniform(_) = storage {
                _ = self.require_portable(ty, span, "a constant buffer");
            } else if self.has_hit_object(ty) && !matches!(scope, hl::Scope::Function(_)) {
                self.error(Code::MisplacedType, span, "dx::HitObject is not allowed in a global variable");
            }
        }
        let patch_functions =
            self.patch_functions(self.program.functions.ids().filter(|&id| self.stage_of(id).is_some()));
        for &id in roots {
            if self.stage_of(id).is_some() || patch_functions.contains(&id) {
                let function = &self.program.functions[id];
                let parameters = function.parameters.iter().map(|parameter| self.program.code.locals[parameter.local]);
                for Variable { ty, span, .. } in Vec::from_iter(parameters.chain([function.result])) {
                    _ = self.require_portable(ty, span, "the inputs and outputs of a shader");
                }
            }
        }
    }

    /// Fails if `ty`, which is used in `place`, has a long vector or a hit object.
    pub(super) fn require_portable(&mut self, ty: TypeId, span: Span, place: &str) -> Checked<()> {
        let types = &self.program.types;
        let what = match ty {
            _ if !self.may_have_unportable_types() => return Ok(()),
            _ if types.has_part(ty, |part| types.is_long_vector(part)) => "a vector of over four elements",
            _ if self.has_hit_object(ty) => "dx::HitObject",
            _ => return Ok(()),
        };
        self.fail(Code::MisplacedType, span, format!("{what} is not allowed in {place}"))
    }

    fn may_have_unportable_types(&self) -> bool {
        self.program.types.has_long_vectors() || self.declared.builtins.has_dx_namespace
    }

    pub(super) fn has_hit_object(&self, ty: TypeId) -> bool {
        self.program.types.has_object_of(ty, &[ObjectKind::HitObject])
    }
}
