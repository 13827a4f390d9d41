//! The module: LLVM code together with the typed form of its `dx.*` metadata.

use crate::op::DxilOp;
use hlslc_llvm::{self as llvm, FunctionId, GlobalId, TypeId};
use hlslc_spec::{Profile, Stage, Version};
use rustc_hash::FxHashSet;

use crate::{Annotations, Counters, EntryPoint, ModuleOptions, Ops, Resources, ShaderFlags, Subobject, ViewIdState};

const PRODUCER: &str = concat!("hlslc ", env!("CARGO_PKG_VERSION"));
const TRIPLE: &str = "dxil-ms-dx";
const MINIMUM_PRECISION_LAYOUT: &str =
    "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64";
const NATIVE_16BIT_LAYOUT: &str = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64";

/// The validator version that targets no validator, and ranks newest.
pub const UNVALIDATED: Version = Version::new(0, 0);

pub(crate) fn validator_at_least(version: Version, minor: u8) -> bool {
    version == UNVALIDATED || version >= Version::new(1, minor)
}

/// How far a module has been lowered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// High-level DXIL, as `-fcgl` prints it: `dx.hl.*` calls, aggregates and no signatures.
    High,
    /// DXIL as drivers take it.
    Final,
}

/// A DXIL module at either level.
///
/// The typed fields are the truth. The `dx.*` metadata inside [`Self::llvm`] follows them only when it is emitted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Module {
    /// The code.
    pub llvm: llvm::Module,
    /// The declarations of operations in [`Self::llvm`].
    pub ops: Ops,
    level: Level,
    profile: Profile,
    /// The validator that the module is written for, which decides the layout of metadata and container parts.
    pub validator_version: Version,
    /// The recorded compile options.
    pub options: ModuleOptions,
    /// A shader's own entry point comes first. A library lists all of its shaders.
    pub entries: Vec<EntryPoint>,
    /// The bound resources.
    pub resources: Resources,
    /// Names, layouts and semantics of structs and parameters.
    pub annotations: Annotations,
    /// A library's subobjects.
    pub subobjects: Vec<Subobject>,
    /// The serialised root signature of a single shader.
    pub root_signature: Option<Vec<u8>>,
    /// The flags of the whole module. Derived from the code.
    pub flags: ShaderFlags,
    /// Which outputs depend on which inputs. Derived from the code.
    pub view_id_state: ViewIdState,
    /// Instruction statistics. Derived from the code.
    pub counters: Counters,
    /// Flags that pass between the stages of another compiler's lowering. 0 in a finished module.
    pub intermediate_options: u32,
    /// Whether loading passed over a tag that this crate does not know, which emitting would lose.
    pub has_unknown_metadata: bool,
}

impl Module {
    /// An empty module for validator 1.0. The profile and the choice of 16-bit types are fixed from here on.
    pub fn new(level: Level, profile: Profile, options: ModuleOptions) -> Module {
        let layout = if options.native_16bit { NATIVE_16BIT_LAYOUT } else { MINIMUM_PRECISION_LAYOUT };
        let llvm = llvm::Module { triple: TRIPLE.into(), data_layout: layout.into(), ..Default::default() };
        Module::around(llvm, level, profile, options)
    }

    /// An empty module with the profile, validator version and recorded options of a compile.
    pub fn for_compile(level: Level, options: &hlslc_spec::Options) -> Module {
        Module { validator_version: options.validator_version, ..Module::new(level, options.profile, options.into()) }
    }

    pub(crate) fn around(llvm: llvm::Module, level: Level, profile: Profile, options: ModuleOptions) -> Module {
        Module {
            llvm,
            ops: Ops::new(options.native_16bit),
            level,
            profile,
            validator_version: Version::new(1, 0),
            options,
            entries: Vec::new(),
            resources: Resources::default(),
            annotations: Annotations::default(),
            subobjects: Vec::new(),
            root_signature: None,
            flags: ShaderFlags::empty(),
            view_id_state: ViewIdState::default(),
            counters: Counters::default(),
            intermediate_options: 0,
            has_unknown_metadata: false,
        }
    }

    /// How far the module has been lowered.
    pub fn level(&self) -> Level {
        self.level
    }

    /// The stage and shader model, which also fix the DXIL version.
    pub fn profile(&self) -> Profile {
        self.profile
    }

    /// Whether the profile is `lib_6_x`.
    pub fn is_library(&self) -> bool {
        self.profile.stage == Stage::Library
    }

    /// The entry point of a module that is not a library.
    pub fn entry(&self) -> Option<&EntryPoint> {
        self.entries.first().filter(|_| !self.is_library())
    }

    /// The entry point of a module that is not a library.
    pub fn entry_mut(&mut self) -> Option<&mut EntryPoint> {
        self.entries.first_mut().filter(|_| self.profile.stage != Stage::Library)
    }

    /// Whether the validator version is `1.minor` or later.
    pub fn has_validator(&self, minor: u8) -> bool {
        validator_at_least(self.validator_version, minor)
    }

    /// The size of `ty` in memory, in bytes. It saturates.
    pub fn size_of(&self, ty: TypeId) -> u32 {
        llvm::DataLayout::parse(&self.llvm.data_layout).alloc_size(&self.llvm.types, ty).try_into().unwrap_or(u32::MAX)
    }

    /// The bytes that the groupshared ones among `globals` take. One that comes twice counts once.
    pub fn groupshared_size(&self, globals: impl Iterator<Item = GlobalId>) -> u64 {
        let shared = globals.filter(|&global| self.llvm[global].address_space == crate::GROUPSHARED_ADDRESS_SPACE);
        FxHashSet::from_iter(shared).into_iter().map(|global| u64::from(self.size_of(self.llvm[global].ty))).sum()
    }

    /// The offset in memory of each field of a struct, as in a structured buffer.
    pub fn field_offsets(&self, ty: TypeId) -> Vec<u32> {
        let (layout, types) = (llvm::DataLayout::parse(&self.llvm.data_layout), &self.llvm.types);
        let place = |end: &mut u64, &field| {
            let offset = end.checked_next_multiple_of(layout.align(types, field)).unwrap_or(u64::MAX);
            *end = offset.saturating_add(layout.alloc_size(types, field));
            Some(offset.try_into().unwrap_or(u32::MAX))
        };
        types.fields(ty).iter().scan(0, place).collect()
    }

    /// Names the compiler in `llvm.ident`, which reflection reports as the creator.
    pub fn set_producer(&mut self) {
        let node = self.llvm.metadata.strings([PRODUCER]);
        self.llvm.metadata.set_named("llvm.ident", vec![node]);
    }

    /// The function to call for `op`. See [`Ops::function`].
    #[inline]
    pub fn op_function(&mut self, op: DxilOp, overload: TypeId) -> FunctionId {
        self.ops.function(&mut self.llvm, op, overload)
    }
}
