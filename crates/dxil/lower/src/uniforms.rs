//! Reads constants and resources that the application supplies.

use hlslc_bind::Operations;
use hlslc_dxil::{DxilOp, ResourceKind};
use hlslc_hl::layout::{ROW_BYTES, Rules};
use hlslc_hl::{GlobalId, Scalar, TypeId};
use hlslc_llvm::{self as llvm, BinaryOp, CastOp, Value};
use hlslc_spec::object::ObjectKind;
use hlslc_walk::{Hazard, Leaves, Place, Root, Stride, Walk, memory_type, scalar_type};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::lowerer::{Dxil, Lowerer};

/// The globals that each value is read from. One is used if such a value survives.
#[derive(Default)]
pub struct ConstantReads(FxHashMap<Value, SmallVec<[GlobalId; 1]>>);

impl ConstantReads {
    fn add(&mut self, value: Value, global: GlobalId) {
        let globals = self.0.entry(value).or_default();
        if !globals.contains(&global) {
            globals.push(global);
        }
    }

    /// Records that `value` may be read from wherever `sources` are.
    pub fn inherit(&mut self, value: Value, sources: &[Value]) {
        for source in sources {
            self.0.get(source).cloned().into_iter().flatten().for_each(|global| self.add(value, global));
        }
    }
}

/// Whether each of `values` was read from a variable that has an array. A buffer without one may be in the root
/// signature, where Direct3D does not promise variable addresses.
pub fn are_beside_arrays<'a>(walk: &Walk<'a, Dxil<'a>>, handle: Value, values: &[Value]) -> bool {
    let Some((resource, _)) = walk.bound_resource(handle) else { return true };
    let (types, view) = (walk.types, walk.module.interface.resources[resource].origin.global());
    let members = values.iter().filter_map(|value| walk.target.constant_reads.0.get(value)).flatten();
    let globals: FxHashSet<_> = members.copied().chain(view).collect();
    globals.into_iter().all(|global| {
        let ty = walk.program.globals[global].variable.ty;
        let contents = types.object(types.innermost(ty)).map_or(ty, |object| object.element);
        types.has_part(contents, |part| types.is_array(part))
    })
}

/// A position in a constant buffer.
#[derive(Clone, Copy)]
struct Address {
    handle: Value,
    is_tbuffer: bool,
    global: Option<GlobalId>,
    /// What variable indices add, in rows.
    row: Value,
    bytes: u32,
}

impl Lowerer<'_> {
    pub fn load_uniform(&mut self, place: &Place, leaves: &mut Leaves) {
        if !self.types.has_object(place.ty) {
            return self.load_constants(place, leaves);
        }
        self.for_each_part(place, &mut |lowerer, part| match lowerer.types.object(part.ty) {
            Some(_) => leaves.push(lowerer.uniform_handle(part)),
            None => lowerer.load_constants(part, leaves),
        });
    }

    fn load_constants(&mut self, place: &Place, leaves: &mut Leaves) {
        let Some(mut address) = self.root_address(place.root) else { return leaves.extend(self.undefined(place.ty)) };
        let overrun = self.overrun(place, |outer| self.types.numeric(outer).is_some());
        let layout = self.module.layout(Rules::Constant);
        let orientation = place.storing.orientation;
        let (strides, component_stride) = place.strides(self.types, layout);
        let mut choices = SmallVec::<[Stride; 2]>::new();
        for step @ Stride { index, bytes: stride, .. } in strides {
            match self.builder.as_int(index) {
                Some(position) => address.bytes = address.bytes.wrapping_add((position as u32).wrapping_mul(stride)),
                None if stride % ROW_BYTES == 0 => {
                    address.row = self.builder.scale_and_add(index, stride / ROW_BYTES, address.row)
                }
                // A move by less than a row has to select among loaded values.
                None => choices.push(step),
            }
        }
        let mut position = 0;
        layout.for_each_leaf(place.ty, orientation, 0, &mut |leaf, offset| {
            let offset = component_stride.map_or(offset, |stride| position * stride);
            position += 1;
            let address = Address { bytes: address.bytes.wrapping_add(offset), ..address };
            let value = self.read_chosen(address, &choices, leaf);
            leaves.push(overrun.map_or(value, |overrun| self.hazardous_value(Hazard::ConstantRead(overrun), value)));
        });
    }

    fn root_address(&mut self, root: Root) -> Option<Address> {
        let (handle, is_tbuffer, global, bytes) = match root {
            Root::Uniform(global) => {
                let (resource, offset) = self.module.interface.constant(global)?;
                let is_tbuffer = self.module.interface.resources[resource].kind == ResourceKind::TBuffer;
                (self.resource_handle(resource, Value::I32_ZERO), is_tbuffer, Some(global), offset)
            }
            Root::View { handle, object } => {
                (handle, self.types.object(object)?.kind == ObjectKind::TextureBuffer, None, 0)
            }
            _ => return None,
        };
        Some(Address { handle, is_tbuffer, global, row: Value::I32_ZERO, bytes })
    }

    fn read_chosen(&mut self, address: Address, choices: &[Stride], leaf: TypeId) -> Value {
        let Some((choice, rest)) = choices.split_first() else {
            return self.read_constant(address, self.numeric(leaf).scalar);
        };
        let moved = |position: u32| Address { bytes: address.bytes.wrapping_add(position * choice.bytes), ..address };
        let values: Leaves = (0..choice.length).map(|position| self.read_chosen(moved(position), rest, leaf)).collect();
        self.choose(choice.index, &values)
    }

    fn read_constant(&mut self, address: Address, scalar: Scalar) -> Value {
        let row = self.apply_constant(BinaryOp::Add, address.row, (address.bytes / ROW_BYTES).into());
        let (ty, offset) = (scalar_type(scalar), address.bytes % ROW_BYTES);
        let value = if address.is_tbuffer {
            self.read_tbuffer(address, row, offset, scalar)
        } else {
            let loaded = self.builder.op(DxilOp::CBufferLoadLegacy, memory_type(ty), &[address.handle, row]);
            self.extract_constant(address, loaded, offset / scalar.buffer_bytes())
        };
        self.narrow_bool(value, ty)
    }

    fn extract_constant(&mut self, address: Address, row: Value, lane: u32) -> Value {
        let value = self.builder.extract(row, lane);
        address.global.into_iter().for_each(|global| self.target.constant_reads.add(value, global));
        value
    }

    /// A `tbuffer` is a typed buffer of four 32-bit words per row.
    fn read_tbuffer(&mut self, address: Address, row: Value, offset: u32, scalar: Scalar) -> Value {
        const WORD_BYTES: u32 = 4;
        let unused = self.builder.undef(llvm::TypeId::I32);
        let words = self.builder.op(DxilOp::BufferLoad, llvm::TypeId::I32, &[address.handle, row, unused]);
        let word = self.extract_constant(address, words, offset / WORD_BYTES);
        let ty = memory_type(scalar_type(scalar));
        match scalar.buffer_bytes() {
            8 => {
                let high = self.builder.extract(words, offset / WORD_BYTES + 1);
                self.builder.join_words(word, high, ty)
            }
            2 => {
                let shifted = self.apply_constant(BinaryOp::LShr, word, u64::from(offset % WORD_BYTES * 8));
                let bits = self.builder.cast(CastOp::Trunc, shifted, llvm::TypeId::I16);
                self.builder.cast(CastOp::BitCast, bits, ty)
            }
            _ if scalar.is_float() => {
                let float = self.builder.cast(CastOp::BitCast, word, llvm::TypeId::FLOAT);
                self.builder.resize_float(float, ty)
            }
            _ => self.builder.resize_int(word, ty, false),
        }
    }

    /// Marks the globals whose reads are still in the optimised function.
    pub fn record_used_constants(&mut self) {
        let reads = std::mem::take(&mut self.target.constant_reads).0;
        let body = &self.walk.builder.body;
        let extracted = body.placed().filter(|&inst| matches!(body[inst].op, llvm::Op::ExtractValue(_)));
        for global in extracted.filter_map(|inst| reads.get(&inst.value())).flatten() {
            self.walk.target.used_constants[global.index()] = true;
        }
    }
}
