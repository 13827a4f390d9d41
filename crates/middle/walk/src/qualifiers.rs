//! `precise` and coherence: what a declaration does to the values that enter it.
//!
//! Every value that a variable, parameter, field or result takes passes through [`Walk::qualify`]. A copy into a
//! declaration that [`is_qualified`] is never skipped.

use hlslc_hl::{self as hl, Coherence, Modifiers, TypeId};
use hlslc_llvm::Value;
use hlslc_opt::{FloatMode, PreciseUses};

use crate::place::Step;
use crate::{Target, Walk};

const QUALIFIERS: Modifiers = Modifiers::PRECISE.union(Modifiers::GLOBALLY_COHERENT).union(Modifiers::REORDER_COHERENT);

pub fn is_qualified(modifiers: Modifiers) -> bool {
    modifiers.intersects(QUALIFIERS)
}

pub struct Qualifiers {
    /// Those that any declaration of the program has.
    declared: Modifiers,
    /// Those that any field has.
    of_fields: Modifiers,
    /// Of the function being built.
    pub precise: PreciseUses,
}

impl Qualifiers {
    pub fn new(program: &hl::Program) -> Self {
        let fields = program.types.structs.iter().flat_map(|(_, record)| &record.fields);
        let of_fields = fields.map(|field| field.variable.modifiers & QUALIFIERS).collect();
        let others = (program.code.locals.iter().map(|(_, local)| local))
            .chain(program.globals.iter().map(|(_, global)| &global.variable))
            .chain(program.functions.iter().map(|(_, function)| &function.result));
        let declared = others.map(|variable| variable.modifiers).collect::<Modifiers>() | of_fields;
        Qualifiers { declared, of_fields, precise: PreciseUses::default() }
    }

    pub fn float_mode(&self, options: &hlslc_spec::Options) -> FloatMode {
        if options.ieee_strict {
            FloatMode::Precise
        } else if !options.precise_outputs.is_empty() || self.declared.contains(Modifiers::PRECISE) {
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
                for (index, field) in (0..).zip(&record.fields) {
                    let range = record.leaf_offset(index) as usize..record.leaf_offset(index + 1) as usize;
                    let hl::Variable { ty, modifiers: own, .. } = field.variable;
                    self.qualify_parts(ty, modifiers | own, &mut chunk[range], path);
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
