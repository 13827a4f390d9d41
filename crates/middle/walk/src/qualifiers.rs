//! `precise` and coherence: what a declaration does to the values that enter it.
//!
//! Every value that a variable, parameter, field or result takes passes through [`Walk::qualify`]. A copy into a
//! declaration that [`is_qualified`] is never skipped.

use hlslc_hl::{self as hl, Coherence, ExprId, ExprKind, Modifiers, TypeId};
use hlslc_llvm::Value;
use hlslc_opt::{FloatMode, PreciseUses};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::place::Step;
use crate::{Target, Walk};

const QUALIFIERS: Modifiers = Modifiers::PRECISE.union(Modifiers::GLOBALLY_COHERENT).union(Modifiers::REORDER_COHERENT);

pub fn is_qualified(modifiers: Modifiers) -> bool {
    modifiers.intersects(QUALIFIERS)
}

pub struct Qualifiers {
    has_precise: bool,
    /// Those that any field has.
    of_fields: Modifiers,
    /// The constants that make a descriptor coherent.
    pub coherent_properties: FxHashMap<Value, Coherence>,
    /// Of the function being built.
    pub precise: PreciseUses,
}

impl Qualifiers {
    pub fn new(module: &hl::Module) -> Self {
        let written = module.program.written_modifiers;
        let records = module.program.types.structs.iter().take_while(|_| is_qualified(written));
        let fields = records.flat_map(|(_, record)| &record.fields);
        let of_fields: Modifiers = fields.map(|field| field.variable.modifiers & QUALIFIERS).collect();
        let has_precise =
            written.contains(Modifiers::PRECISE) && reaches_precise(module, of_fields.contains(Modifiers::PRECISE));
        Qualifiers {
            has_precise,
            of_fields,
            coherent_properties: FxHashMap::default(),
            precise: PreciseUses::default(),
        }
    }

    pub fn float_mode(&self, options: &hlslc_spec::Options) -> FloatMode {
        if options.ieee_strict {
            FloatMode::Precise
        } else if !options.precise_outputs.is_empty() || self.has_precise {
            FloatMode::Undecided
        } else {
            FloatMode::Fast
        }
    }

    /// Whether [`Walk::qualify`] could do anything for a declaration with `modifiers`.
    #[inline]
    fn may_apply(&self, modifiers: Modifiers) -> bool {
        is_qualified(modifiers | self.of_fields)
    }
}

/// Whether code that can run names anything `precise`, or a type that has such a field if `there_are_fields`.
fn reaches_precise(module: &hl::Module, there_are_fields: bool) -> bool {
    let (program, code) = (&module.program, &module.program.code);
    let is_precise = |variable: &hl::Variable| variable.modifiers.contains(Modifiers::PRECISE);
    let functions = || module.interface.reachable.iter().map(|&id| &program.functions[id]);
    if functions().any(|function| is_precise(&function.result)) {
        return true;
    }
    let (mut is_named, mut types, mut is_listed) = (false, Vec::new(), FxHashSet::default());
    let mut visit = |id: ExprId| {
        is_named |= matches!(code[id].kind, ExprKind::Global(global) if is_precise(&program.globals[global].variable));
        types.extend(Some(code[id].ty).filter(|&ty| there_are_fields && is_listed.insert(ty)));
    };
    functions().for_each(|function| code.walk_body(function.body.unwrap_or_default(), &mut visit));
    module.initializers().for_each(|initializer| code.walk_expr(initializer, &mut visit));
    let mut declare = |local| {
        is_named |= is_precise(&code.locals[local]);
        types.push(code.locals[local].ty);
    };
    functions().for_each(|function| program.for_each_local(function, &mut declare));
    while let Some(ty) = types.pop().filter(|_| !is_named) {
        let ty = program.types.innermost(ty);
        let fields = program.types.as_struct(ty).into_iter().flat_map(|record| &record.fields).map(|it| &it.variable);
        is_named |= fields.clone().any(is_precise);
        let inner = fields.map(|field| field.ty).chain(program.types.object(ty).map(|object| object.element));
        types.extend(inner.filter(|&ty| is_listed.insert(ty)));
    }
    is_named
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    /// Applies `modifiers`, and those of the fields of `ty`, to `leaves`. None means that they stay as they are. The
    /// indices of `path`, which leads to their place, take part in choosing a precise value.
    #[inline]
    pub fn qualify(&mut self, ty: TypeId, modifiers: Modifiers, path: &[Step], leaves: &[Value]) -> Option<Vec<Value>> {
        self.qualifiers.may_apply(modifiers).then(|| {
            let mut qualified = leaves.to_vec();
            self.qualify_parts(ty, modifiers, &mut qualified, path);
            qualified
        })
    }

    /// Makes `values` precise, with the conditions under which the current block runs.
    pub fn note_precise(&mut self, values: impl IntoIterator<Item = Value>) {
        if self.builder.float_mode == FloatMode::Undecided {
            self.qualifiers.precise.add(self.builder.block(), values);
        }
    }

    fn qualify_parts(&mut self, ty: TypeId, modifiers: Modifiers, leaves: &mut [Value], path: &[Step]) {
        let element = self.types.innermost(ty);
        if let Some(record) = self.types.as_struct(element) {
            for chunk in leaves.chunks_mut(self.types.leaf_count(element).max(1) as usize) {
                for (field, range) in record.field_leaves() {
                    self.qualify_parts(field.ty, modifiers | field.modifiers, &mut chunk[range], path);
                }
            }
        } else if self.types.object(element).is_some() {
            let coherence = modifiers.coherence();
            for handle in leaves.iter_mut().filter(|_| coherence != Coherence::None) {
                *handle = self.retype_handle(*handle, element, coherence);
            }
        } else if modifiers.contains(Modifiers::PRECISE) {
            let indices =
                path.iter().filter_map(|&step| if let Step::Index(index) = step { Some(index) } else { None });
            self.note_precise(leaves.iter().copied().chain(indices));
        }
    }
}
