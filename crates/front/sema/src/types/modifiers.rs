//! Modifier keywords: where each may stand, and what it does to a type or a variable.

use hlslc_hl::{self as hl, Normalization, Scalar, Storing, Variable};
use hlslc_source::{Code, Span};
use hlslc_spec::Orientation;
use hlslc_spec::object::ObjectKind;
use hlslc_syntax::ast::{self, Modifiers};

use super::Qualified;
use crate::{Checked, Checker};

hlslc_spec::table! {
    /// The kinds of declaration, as far as modifiers tell them apart. A row has the modifiers that are forbidden.
    Site: (&'static str, Modifiers) {
        Global => ("a global variable", all(&[NOT_FOR_VARIABLES, INTERPOLATION, Modifiers::VOLATILE])),
        Local => ("a local variable", all(&[NOT_FOR_VARIABLES, GLOBAL_STORAGE, INTERPOLATION])),
        Parameter => ("a parameter", all(&[ONLY_FUNCTIONS, LINKAGE, Modifiers::STATIC])),
        Field => ("a field", all(&[NOT_FOR_VARIABLES, GLOBAL_STORAGE])),
        Function => ("a function", all(&[ONLY_PARAMETERS, GLOBAL_STORAGE])),
        Alias => ("a typedef", all(&[NOT_FOR_VARIABLES, INTERPOLATION, GLOBAL_STORAGE, Modifiers::STATIC])),
    }
}

const fn all(modifiers: &[Modifiers]) -> Modifiers {
    match modifiers {
        [] => Modifiers::NONE,
        [first, rest @ ..] => first.union(all(rest)),
    }
}

const DIRECTION: Modifiers = all(&[Modifiers::IN, Modifiers::OUT]);
const SMOOTH: Modifiers =
    all(&[Modifiers::LINEAR, Modifiers::CENTROID, Modifiers::NO_PERSPECTIVE, Modifiers::SAMPLE, Modifiers::CENTER]);
const INTERPOLATION: Modifiers = SMOOTH.union(Modifiers::NO_INTERPOLATION);
const PRIMITIVE: Modifiers = all(&[
    Modifiers::POINT,
    Modifiers::LINE,
    Modifiers::TRIANGLE,
    Modifiers::LINE_ADJACENCY,
    Modifiers::TRIANGLE_ADJACENCY,
]);
const MESH: Modifiers = all(&[Modifiers::INDICES, Modifiers::VERTICES, Modifiers::PRIMITIVES, Modifiers::PAYLOAD]);
const ONLY_PARAMETERS: Modifiers = all(&[DIRECTION, PRIMITIVE, MESH]);
const ONLY_FUNCTIONS: Modifiers = all(&[Modifiers::INLINE, Modifiers::EXPORT]);
const NOT_FOR_VARIABLES: Modifiers = all(&[ONLY_PARAMETERS, ONLY_FUNCTIONS]);
const LINKAGE: Modifiers = all(&[Modifiers::EXTERN, Modifiers::SHARED]);
const GLOBAL_STORAGE: Modifiers = all(&[LINKAGE, Modifiers::GROUPSHARED, Modifiers::UNIFORM]);

/// Pairs of sets, of which a declaration may use only one.
const EXCLUSIVE: [(Modifiers, Modifiers); 11] = [
    (Modifiers::EXTERN, Modifiers::GROUPSHARED),
    (Modifiers::ROW_MAJOR, Modifiers::COLUMN_MAJOR),
    (Modifiers::SNORM, Modifiers::UNORM),
    (Modifiers::NO_INTERPOLATION, SMOOTH),
    (Modifiers::STATIC, all(&[Modifiers::EXTERN, Modifiers::UNIFORM, Modifiers::EXPORT])),
    (Modifiers::UNIFORM, all(&[Modifiers::OUT, Modifiers::GROUPSHARED])),
    (Modifiers::GROUPSHARED, DIRECTION),
    (Modifiers::POINT, PRIMITIVE.difference(Modifiers::POINT)),
    (Modifiers::LINE, all(&[Modifiers::TRIANGLE, Modifiers::LINE_ADJACENCY, Modifiers::TRIANGLE_ADJACENCY])),
    (Modifiers::TRIANGLE, all(&[Modifiers::LINE_ADJACENCY, Modifiers::TRIANGLE_ADJACENCY])),
    (Modifiers::LINE_ADJACENCY, Modifiers::TRIANGLE_ADJACENCY),
];

fn misplaced_coherence(written: Modifiers, qualified: Qualified) -> Option<&'static str> {
    if written.contains(Modifiers::GLOBALLY_COHERENT) && qualified.coherence < hl::Coherence::Global {
        return Some("'globallycoherent' applies only to UAVs and RWDispatchNodeInputRecord");
    }
    (written.contains(Modifiers::REORDER_COHERENT) && qualified.coherence < hl::Coherence::Reorder)
        .then_some("'reordercoherent' applies only to unordered access views")
}

impl Checker<'_> {
    /// Reports the modifiers that a kind of declaration cannot have. The declaration itself can still be used.
    pub fn check_specifiers(&mut self, written: ast::TypeId, site: Site, span: Span) {
        self.warn_of_promotion(&self.ast[written]);
        let modifiers = self.ast[written].modifiers;
        if modifiers.is_empty() {
            return;
        }
        let (described, forbidden) = *site.row();
        if let Some(keyword) = (modifiers & forbidden).spellings().next() {
            self.error(Code::MisplacedModifier, span, format!("'{keyword}' is not valid on {described}"));
            return;
        }
        let locations = modifiers & const { all(&[Modifiers::CENTER, Modifiers::CENTROID, Modifiers::SAMPLE]) };
        if locations.spellings().nth(1).is_some() {
            self.warning(Code::SpecifierOverride, span, "'sample' overrides 'centroid', which overrides 'center'");
        }
        let is_broken =
            |&&(first, second): &&(Modifiers, Modifiers)| modifiers.intersects(first) && modifiers.intersects(second);
        if let Some(&(first, second)) = EXCLUSIVE.iter().find(is_broken) {
            let [first, second] = [first, second].map(|set| (modifiers & set).spellings().next().unwrap_or_default());
            self.error(Code::ConflictingModifiers, span, format!("'{first}' and '{second}' cannot be used together"));
        }
    }

    /// Applies the modifiers that belong to the type.
    pub fn qualify(&mut self, mut base: Qualified, written: &ast::Type) -> Checked<Qualified> {
        let ast::Type { modifiers, span, .. } = *written;
        if modifiers.is_empty() {
            return Ok(base);
        }
        base.is_const |= !base.is_reference && modifiers.contains(Modifiers::CONST);
        let element = self.program.types.innermost(base.ty);
        if modifiers.intersects(Modifiers::ROW_MAJOR | Modifiers::COLUMN_MAJOR) {
            if !self.is_matrix_or_array_of_them(base.ty) {
                self.error(Code::ModifierType, span, "'row_major' and 'column_major' apply only to matrices");
            }
            let is_row_major = modifiers.contains(Modifiers::ROW_MAJOR);
            base.orientation = Some(if is_row_major { Orientation::RowMajor } else { Orientation::ColumnMajor });
        }
        if modifiers.intersects(Modifiers::SNORM | Modifiers::UNORM) {
            if !self.numeric(element).is_some_and(|numeric| numeric.scalar.is_float()) {
                self.error(Code::ModifierType, span, "'snorm' and 'unorm' apply only to floating-point types");
            }
            let is_signed = modifiers.contains(Modifiers::SNORM);
            let normalization = if is_signed { Normalization::Signed } else { Normalization::Unsigned };
            if base.normalization.replace(normalization).is_some_and(|earlier| earlier != normalization) {
                self.error(Code::ConflictingModifiers, span, "'snorm' and 'unorm' cannot be used together");
            }
        }
        if let Some(kind) = self.program.types.object(element).map(|object| object.kind) {
            let may_be_global = kind.is_uav() || kind == ObjectKind::RWDispatchNodeInputRecord;
            if may_be_global && modifiers.contains(Modifiers::GLOBALLY_COHERENT) {
                base.coherence = hl::Coherence::Global;
            } else if kind.is_uav() && modifiers.contains(Modifiers::REORDER_COHERENT) {
                base.coherence = base.coherence.max(hl::Coherence::Reorder);
            }
        }
        if modifiers.contains(Modifiers::UNSIGNED) {
            base.ty = self.unsigned_type(base.ty, span)?;
        }
        Ok(base)
    }

    fn unsigned_type(&mut self, ty: hl::TypeId, span: Span) -> Checked<hl::TypeId> {
        match self.numeric(ty) {
            Some(numeric) if numeric.scalar.is_integer() && numeric.scalar != Scalar::Min12Int => {
                Ok(self.numeric_type(crate::convert::unsigned(numeric.scalar), numeric.shape))
            }
            _ => self.fail(Code::ModifierType, span, format!("'{}' cannot be unsigned", self.type_name(ty))),
        }
    }

    pub fn is_matrix_or_array_of_them(&self, ty: hl::TypeId) -> bool {
        self.program.types.is_matrix(self.program.types.innermost(ty))
    }

    pub fn storing(&self, qualified: Qualified) -> Storing {
        let orientation = match self.is_matrix_or_array_of_them(qualified.ty) {
            true => qualified.orientation.unwrap_or(self.options.orientation),
            false => Orientation::default(),
        };
        Storing { orientation, normalization: qualified.normalization }
    }

    /// On a field or a typedef, coherence that does not apply is no error. Returns the other modifiers.
    pub fn excuse_coherence(&mut self, modifiers: Modifiers, qualified: Qualified, span: Span) -> Modifiers {
        if let Some(message) = misplaced_coherence(modifiers, qualified) {
            self.warning(Code::IgnoredAttributes, span, message);
        }
        modifiers.difference(Modifiers::GLOBALLY_COHERENT | Modifiers::REORDER_COHERENT)
    }

    /// A variable with its type and modifiers, but no semantic yet.
    pub fn new_variable(&mut self, name: ast::Name, qualified: Qualified, mut modifiers: Modifiers) -> Variable {
        if let Some(message) = misplaced_coherence(modifiers, qualified) {
            self.error(Code::ModifierType, name.span, message);
        }
        modifiers.set(Modifiers::CONST, qualified.is_const);
        modifiers.set(Modifiers::GLOBALLY_COHERENT, qualified.coherence == hl::Coherence::Global);
        modifiers.set(Modifiers::REORDER_COHERENT, qualified.coherence == hl::Coherence::Reorder);
        self.program.written_modifiers |= modifiers;
        Variable { modifiers, storing: self.storing(qualified), ..Variable::new(name.symbol, qualified.ty, name.span) }
    }
}
