//! A `groupshared` variable is one for all libraries, though each may have split it in its own way.
//!
//! A piece is named after the variable, with `.N` for each field or component that leads to it. DXC adds `.v` and
//! `.1dim` when it flattens one. The largest piece that any library has is kept, and the others point into it.

use hlslc_dxil::{GROUPSHARED_ADDRESS_SPACE, MANGLED_PREFIX, unmangled_name, without_arrays};
use hlslc_llvm::{CastOp, GlobalId, Linkage, Module, Value};
use hlslc_source::{Code, Diagnostic};
use rustc_hash::FxHashMap;

use super::{Merger, Of};
use crate::library::Library;
use crate::shapes::have_same_leaves;

/// By variable, each piece with its path.
pub(super) type Pieces<'a> = FxHashMap<&'a str, Vec<(Vec<u32>, Of<GlobalId>)>>;

pub(super) fn pieces<'a>(libraries: &'a [Library<'a>]) -> Pieces<'a> {
    let mut pieces = Pieces::default();
    for (position, library) in libraries.iter().enumerate() {
        for (id, _) in library.module.llvm.live_globals() {
            if let Some((variable, path)) = as_piece(&library.module.llvm, id) {
                pieces.entry(variable).or_default().push((path, Of(position, id)));
            }
        }
    }
    pieces
}

/// The variable and the path within it, unless the global is its library's own.
fn as_piece(module: &Module, id: GlobalId) -> Option<(&str, Vec<u32>)> {
    let global = &module[id];
    let is_mangled = global.name.starts_with(MANGLED_PREFIX);
    if global.address_space != GROUPSHARED_ADDRESS_SPACE || global.linkage != Linkage::External || !is_mangled {
        return None;
    }
    let mut parts = global.name.split('.');
    let variable = parts.next()?;
    // A mesh payload is kept whole, and its number only makes the name unique.
    let is_whole = !module.types.fields(global.ty).is_empty();
    Some((variable, parts.filter(|_| !is_whole).filter_map(|part| part.parse().ok()).collect()))
}

impl Merger<'_> {
    /// The address of a piece within that of another library, unless it is the one to keep.
    pub(super) fn shared_elsewhere(&mut self, Of(library, id): Of<GlobalId>) -> Result<Option<Value>, Diagnostic> {
        let source = &self.source(library).llvm;
        let Some((variable, path)) = as_piece(source, id) else { return Ok(None) };
        let enclosing = self.groupshared[variable].iter().filter(|(outer, _)| path.starts_with(outer));
        let outermost = enclosing.min_by_key(|(outer, _)| outer.len()).map(|(outer, piece)| (outer.len(), *piece));
        let Some((depth, Of(owner, outer))) = outermost.filter(|(_, piece)| piece.0 != library) else {
            return Ok(None);
        };
        let (outer, ty) = (self.copy_value(Of(owner, outer.value()))?, self.copy_type(Of(library, source[id].ty))?);

        let (llvm, counts) = (&mut self.merged.target.llvm, &mut self.merged.counts);
        let mut operands = vec![outer, Value::I32_ZERO];
        operands.extend(path[depth..].iter().map(|&index| llvm.constants.i32(index)));
        let member = |ty, &index: &u32| {
            // A piece of an array of structs is one field of every element, which no pointer can stand for.
            let holds_structs =
                llvm.types.fields(ty).is_empty() && !llvm.types.fields(without_arrays(&llvm.types, ty)).is_empty();
            llvm.types
                .member(ty, index.into())
                .filter(|_| !holds_structs && Some(index.into()) < llvm.types.member_count(ty))
        };
        let whole = llvm.types.pointee(llvm.type_of_constant(outer));
        let part = whole.and_then(|whole| path[depth..].iter().try_fold(whole, member));
        let Some(part) = part.filter(|&part| have_same_leaves(&llvm.types, counts, part, ty)) else {
            let what = format!("the groupshared variable '{}'", unmangled_name(variable));
            return Err(self.conflict(Code::TypeConflict, &what, [owner, library], "the layout"));
        };
        let pointer = if depth == path.len() { outer } else { llvm.constant_gep(&operands) };
        let pointer_ty = llvm.types.pointer(ty, GROUPSHARED_ADDRESS_SPACE);
        Ok(Some(if part == ty { pointer } else { llvm.constants.cast(CastOp::BitCast, pointer, pointer_ty) }))
    }
}
