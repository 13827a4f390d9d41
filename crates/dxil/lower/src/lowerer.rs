//! DXIL as a target of the walk.

use hlslc_bind::DxilDialect;
use hlslc_d3d12::declare::{self, Declarer};
use hlslc_dxil::{self as dxil, DxilOp, Level, Ops};
use hlslc_hl::effects::Actions;
use hlslc_hl::interface::{Origin, ResourceId};
use hlslc_hl::{self as hl, BranchHint, Coherence, Expr, ExprId, FunctionId, LoopHint, Object, TypeId};
use hlslc_llvm::{self as llvm, InstId, Value};
use hlslc_opt::Builder;
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::object::ObjectKind;
use hlslc_walk::{Binding, Conventions, Leaves, Place, Root, Setup, Target, Walk};
use ref_cast::RefCast;
use rustc_hash::FxHashMap;

use crate::groupshared::Groupshared;
use crate::library::Library;
use crate::stage::StageState;
use crate::uniforms::ConstantReads;

pub struct Dxil<'a> {
    pub d3d: &'a hlslc_d3d12::Interface,
    /// Without its code, which the builder has.
    pub output: dxil::Module,
    pub declarer: Declarer<'a>,
    pub stage: StageState,
    pub groupshared: Groupshared,
    /// The reads of constants in the function being built.
    pub constant_reads: ConstantReads,
    /// Whether the optimised code reads each global from a constant buffer.
    pub used_constants: Vec<bool>,
    pub library: Library<'a>,
    pub payload_types: FxHashMap<hl::StructId, (llvm::TypeId, bool)>,
    /// Void before shader model 6.9.
    hit_object_type: llvm::TypeId,
}

impl<'a> Dxil<'a> {
    pub fn set_up(source: &'a hl::Module, d3d: &'a hlslc_d3d12::Interface) -> Setup<Self> {
        let (options, profile) = (&source.options, source.options.profile);
        let mut output = dxil::Module::for_compile(Level::Final, options);
        let mut module = std::mem::take(&mut output.llvm);
        let has_hit_objects = profile.model >= DxilOp::HitObjectMakeNop.first_model();
        let target = Dxil {
            d3d,
            output,
            declarer: Declarer::new(source),
            stage: StageState::default(),
            groupshared: Groupshared::default(),
            constant_reads: ConstantReads::default(),
            used_constants: vec![false; source.program.globals.len()],
            library: Library::default(),
            payload_types: FxHashMap::default(),
            hit_object_type: if has_hit_objects {
                dxil::hit_object_type(&mut module.types)
            } else {
                llvm::TypeId::VOID
            },
        };
        let conventions = Conventions {
            has_native_vectors: profile.has_model(9),
            classifies_halves: profile.has_model(9),
            needs_immediate_offsets: !profile.has_model(7),
            obeys_unroll: true,
            pinned_by: Actions::CROSSES_LANES,
            refuses_hazards: options.validates,
            // From shader model 6.6 DXC takes an unset resource for whichever the other paths assign.
            refuses_partly_set_handles: !profile.has_model(6),
            // In `lib_6_x` a handle may come from a caller.
            defers_choices: profile.is_offline(),
            lends_shared_memory: false,
            // From shader model 6.6 DXC marks where the life of a local ends.
            carries_unset_locals: !profile.has_model(6),
            pads_statements: options.pads_statements,
        };
        Setup { target, module, dialect: Box::new(DxilDialect(Ops::new(options.native_16bit))), conventions }
    }
}

impl<'a> Target<'a> for Dxil<'a> {
    fn load(walk: &mut Walk<'a, Self>, place: &Place, leaves: &mut Leaves) {
        let lowerer = Lowerer::of(walk);
        match place.root {
            Root::Element(element) if !lowerer.is_record(element) => {
                let element = lowerer.elements[element].clone();
                *leaves = lowerer.load_element(&element, place);
            }
            _ if place.swizzle.is_some() => {
                lowerer.swizzled_places(place).iter().for_each(|part| leaves.extend(lowerer.load(part)))
            }
            Root::Uniform(_) | Root::View { .. } => lowerer.load_uniform(place, leaves),
            Root::Memory(pointer) => lowerer.load_memory(pointer, place, leaves),
            Root::Element(record) => lowerer.load_record(record, place, leaves),
            Root::Stage { id, .. } => *leaves = lowerer.load_stage(id, place),
            _ => lowerer.load_scalars(place, leaves, Lowerer::groupshared_pointer),
        }
    }

    fn store(walk: &mut Walk<'a, Self>, place: &Place, leaves: &[Value]) {
        let lowerer = Lowerer::of(walk);
        match place.root {
            Root::Element(element) if !lowerer.is_record(element) => {
                let element = lowerer.elements[element].clone();
                lowerer.store_element(&element, place, leaves);
            }
            _ if place.swizzle.is_some() => {
                for (part, &leaf) in lowerer.swizzled_places(place).iter().zip(leaves) {
                    lowerer.store(part, &[leaf]);
                }
            }
            Root::Memory(pointer) => lowerer.store_memory(pointer, place, leaves),
            Root::Element(record) => lowerer.store_record(record, place, leaves),
            Root::Stage { id, .. } => lowerer.store_stage(id, place, leaves),
            _ => lowerer.store_scalars(place, leaves, Lowerer::groupshared_pointer),
        }
    }

    fn patch_place(walk: &mut Walk<'a, Self>, patch: Value, ty: TypeId) -> Place {
        Lowerer::of(walk).patch_place(patch, ty)
    }

    fn node_element(walk: &mut Walk<'a, Self>, handle: Value, object: Object, index: Value, ty: TypeId) -> Place {
        Lowerer::of(walk).node_element(handle, object, index, ty)
    }

    fn intrinsic(walk: &mut Walk<'a, Self>, intrinsic: Intrinsic, arguments: &[ExprId], expr: &Expr) -> Leaves {
        Lowerer::of(walk).intrinsic(intrinsic, arguments, expr)
    }

    fn discard(walk: &mut Walk<'a, Self>, condition: Value) {
        Lowerer::of(walk).discard(condition);
    }

    fn object_type(walk: &Walk<'a, Self>, object: Object) -> llvm::TypeId {
        match object.kind {
            ObjectKind::RayQuery => llvm::TypeId::I32,
            ObjectKind::HitObject => walk.target.hit_object_type,
            kind => kind
                .node_flags()
                .map_or(walk.builder.handle_type, |flags| Lowerer::ref_cast(walk).node_handle_type(flags)),
        }
    }

    fn new_object(walk: &mut Walk<'a, Self>, object: Object) -> Option<Value> {
        match object.kind {
            ObjectKind::RayQuery => Some(Lowerer::of(walk).allocate_ray_query(object)),
            ObjectKind::HitObject => Some(Lowerer::of(walk).empty_hit_object()),
            _ => None,
        }
    }

    fn properties(walk: &mut Walk<'a, Self>, object: Object, coherence: Coherence) -> Option<Value> {
        Some(declare::object_properties(walk.module, object, coherence)?.to_constant(&mut walk.builder.module))
    }

    fn is_single_resource(&self, module: &hl::Module, id: u32) -> bool {
        let (resource, program) = (&module.interface.resources[ResourceId::new(id as usize)], &module.program);
        // An array of one is an old way to write a table without bounds.
        let is_array =
            matches!(resource.origin, Origin::Global(id) if program.types.is_array(program.globals[id].variable.ty));
        resource.binding.count == 1 && !is_array
    }

    fn hint_branch(builder: &mut Builder, branch: InstId, hint: BranchHint) {
        declare::hint_branch(&mut builder.module, &mut builder.body, branch, hint);
    }

    fn hint_loop(builder: &mut Builder, back_edge: InstId, hint: LoopHint) {
        if hint == LoopHint::Loop {
            declare::hint_loop(&mut builder.module, &mut builder.body, back_edge, hint);
        }
    }

    fn call(walk: &mut Walk<'a, Self>, function: FunctionId, bindings: &[Binding]) -> Option<Leaves> {
        Lowerer::of(walk).call_separate(function, bindings)
    }

    fn stored_values(builder: &Builder, inst: InstId) -> &[Value] {
        crate::intrinsics::stored_values(builder, inst)
    }

    fn can_index_constants(walk: &Walk<'a, Self>, handle: Value, values: &[Value]) -> bool {
        crate::uniforms::are_beside_arrays(walk, handle, values)
    }

    fn note_reread(&mut self, value: Value, sources: &[Value]) {
        self.constant_reads.inherit(value, sources);
    }
}

hlslc_walk::define_lowerer!(Dxil);

/// These are the walk's own, with closures that take a lowerer.
impl Lowerer<'_> {
    pub fn for_each_part(&mut self, place: &Place, visit: &mut impl FnMut(&mut Self, &Place)) {
        self.walk.for_each_part(place, &mut |walk, part| visit(Self::of(walk), part));
    }

    pub fn load_scalars(&mut self, place: &Place, leaves: &mut Leaves, pointer: impl Fn(&mut Self, &Place) -> Value) {
        self.walk.load_scalars(place, leaves, |walk, scalar| pointer(Self::of(walk), scalar));
    }

    pub fn store_scalars(&mut self, place: &Place, leaves: &[Value], pointer: impl Fn(&mut Self, &Place) -> Value) {
        self.walk.store_scalars(place, leaves, |walk, scalar| pointer(Self::of(walk), scalar));
    }
}
