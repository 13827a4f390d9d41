//! Resources of one name are one resource, and their declarations must agree.

use hlslc_dxil::{self as dxil, Binding, Resource, ResourceKind, ResourceProperties, UNBOUNDED, without_arrays};
use hlslc_llvm::{DataLayout, TypeId};
use hlslc_source::{Code, Diagnostic, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::types::is_same_field;
use super::{Merger, Of};

const TEXEL_COMPONENTS: u64 = 4;

pub type Kept = hlslc_bind::Kept<Declaration>;

pub struct Declaration {
    /// With any arrays.
    pub ty: TypeId,
    pub variable_name: String,
    /// The first library that declares it, and its position there. Resources are listed in this order.
    pub rank: (usize, usize),
}

/// By name, by namespace, and by how many earlier resources of the same library have both.
pub(super) type Index<'a> = FxHashMap<(&'a str, &'a str, usize), usize>;

/// The namespaces in the mangled name of a variable.
fn scope(variable: &str) -> &str {
    let qualified = variable.split_once("@@").map_or("", |(qualified, _)| qualified);
    qualified.split_once('@').map_or("", |(_, scope)| scope)
}

impl<'a> Merger<'a> {
    /// The index of the merged resource.
    pub(super) fn merge_resource(
        &mut self,
        Of(library, resource): Of<&'a Resource>,
        variable_name: &'a str,
        position: usize,
    ) -> Result<usize, Diagnostic> {
        let source = self.source(library);
        let ty =
            resource.declared_type(&source.llvm).ok_or_else(|| self.malformed(library, "a resource has no type"))?;
        let ty = self.copy_type(Of(library, ty))?;
        let declaration = Declaration { ty, variable_name: variable_name.to_owned(), rank: (library, position) };
        let properties = self.complete_properties(resource.properties, ty);
        let own = Kept::new(declaration, resource.name.clone(), Span::NONE, resource.binding, properties);

        let is_namesake = |other: &&Resource| {
            other.name == resource.name
                && source.variable_of(other).is_some_and(|id| scope(&source.llvm[id].name) == scope(variable_name))
        };
        let earlier = source.resources.iter().take(position).filter(is_namesake).count();
        let Merger { resources: index, merged, .. } = self;
        let index = *index.entry((&resource.name, scope(variable_name), earlier)).or_insert(merged.resources.len());
        let Some(known) = merged.resources.get_mut(index) else {
            merged.resources.push(own);
            return Ok(index);
        };
        let first = known.resource.rank.0;
        reconcile(&mut merged.target, known, own).map(|()| index).map_err(|difference| {
            let what = format!("the resource '{}'", resource.name);
            self.conflict(Code::ResourceConflict, &what, [first.min(library), first.max(library)], difference)
        })
    }

    /// Adds what only the annotations of handles record, which a library before shader model 6.6 lacks.
    fn complete_properties(&mut self, mut properties: ResourceProperties, ty: TypeId) -> ResourceProperties {
        let target = &self.merged.target;
        let (types, object) = (&target.llvm.types, without_arrays(&target.llvm.types, ty));
        let Some(&element) = types.fields(object).first() else { return properties };
        let annotation = target.annotations.structs.get(&object);
        let is_matrix = annotation.and_then(|found| found.fields.first()).is_some_and(|field| field.matrix.is_some());
        match properties.kind {
            ResourceKind::TBuffer => properties.size = annotation.map_or(0, |annotation| annotation.size),
            ResourceKind::StructuredBuffer if is_matrix || types.struct_name(element).is_some() => {
                properties.alignment_log2 =
                    DataLayout::parse(&target.llvm.data_layout).align(types, element).ilog2() as u8;
            }
            kind if kind.is_typed() => {
                properties.component_count = self.merged.counts.of(types, element).min(TEXEL_COMPONENTS) as u8;
            }
            _ => {}
        }
        properties
    }
}

/// Makes `known` stand for `other` too, or says what they differ in.
fn reconcile(target: &mut dxil::Module, known: &mut Kept, other: Kept) -> Result<(), &'static str> {
    let holds_constants = matches!(known.properties.kind, ResourceKind::CBuffer | ResourceKind::TBuffer);
    let essentials = |properties: ResourceProperties| ResourceProperties {
        has_counter: false,
        alignment_log2: 0,
        size: if holds_constants { 0 } else { properties.size },
        ..properties
    };
    if essentials(known.properties) != essentials(other.properties) {
        return Err("the type");
    }
    known.binding = common_binding(known.binding, other.binding)?;
    known.properties.has_counter |= other.properties.has_counter;
    known.resource.rank = known.resource.rank.min(other.resource.rank);

    let objects = [known.resource.ty, other.resource.ty].map(|ty| without_arrays(&target.llvm.types, ty));
    let counts = objects.map(|object| target.annotations.structs.get(&object).map(|found| found.fields.len()));
    let is_described = counts.iter().all(Option::is_some);
    let agree = have_same_members(target, objects, &mut FxHashSet::default());
    if !agree
        || !is_described
            && known.properties.kind == ResourceKind::CBuffer
            && known.properties.size != other.properties.size
    {
        return Err("the members");
    }
    // One block may have more members at its end, as `$Globals` does when a source adds to those of a header.
    let [kept, dropped] = if counts[1] > counts[0] {
        (known.resource.ty, known.properties.size) = (other.resource.ty, other.properties.size);
        [objects[1], objects[0]]
    } else {
        objects
    };
    let structs = &mut target.annotations.structs;
    let used: Vec<bool> =
        structs.get(&dropped).iter().flat_map(|found| &found.fields).map(|field| field.used).collect();
    let fields = structs.get_mut(&kept).into_iter().flat_map(|found| &mut found.fields);
    fields.zip(used).for_each(|(field, used)| field.used |= used);
    Ok(())
}

/// What one declaration leaves open, the other may give.
fn common_binding(first: Binding, second: Binding) -> Result<Binding, &'static str> {
    let choose = |first: u32, second: u32| match first.max(second) {
        UNBOUNDED => Ok(first.min(second)),
        _ if first == second => Ok(first),
        _ => Err("the register"),
    };
    if first.count != second.count {
        return Err("the length");
    }
    Ok(Binding { space: choose(first.space, second.space)?, slot: choose(first.slot, second.slot)?, ..first })
}

/// Compares the members that both structs have. It goes by annotations, as a matrix may have either of two LLVM types.
fn have_same_members(target: &dxil::Module, pair: [TypeId; 2], seen: &mut FxHashSet<[TypeId; 2]>) -> bool {
    let [Some(first), Some(second)] = pair.map(|ty| target.annotations.structs.get(&ty)) else { return true };
    if pair[0] == pair[1] || !seen.insert(pair) {
        return true;
    }
    let types = &target.llvm.types;
    let member_types = types.fields(pair[0]).iter().zip(types.fields(pair[1]));
    first.fields.iter().zip(&second.fields).zip(member_types).all(|((first, second), (&first_ty, &second_ty))| {
        let inner = [first_ty, second_ty].map(|ty| without_arrays(types, ty));
        let is_same_size = || target.size_of(first_ty) == target.size_of(second_ty);
        is_same_field(first, second)
            && (first.matrix.is_some() || is_same_size() && have_same_members(target, inner, seen))
    })
}
