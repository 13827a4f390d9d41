//! The flat arrays that take the place of a struct, a vector or an array of arrays: one for each path of fields.

use hlslc_dxil::is_leaf_type;
use hlslc_llvm::{Body, Global, GlobalId, Module, Op, TypeId, Value, pointer_root};
use hlslc_opt::Builder;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Result, TOO_LARGE};
use crate::shapes::{MOST_LEAVES, constant_leaves, is_flat};

#[derive(Clone, Copy)]
pub(super) enum Step {
    Field(u32),
    Index { index: Value, length: u64 },
}

pub struct Variables {
    /// Those that must stay as they are declared: the globals, and the allocations of the current function's old body.
    pub(super) escaping: FxHashSet<Value>,
    columns: FxHashMap<(Value, Vec<u32>), Value>,
}

/// The variables of which the address of more than a leaf is passed to a call, or is chosen among as it is.
fn escaping<'a>(module: &'a Module, body: &'a Body) -> impl Iterator<Item = Value> + 'a {
    body.placed().flat_map(move |inst| {
        let is_needed_whole = move |ty: TypeId| match body[inst].op {
            Op::Call | Op::Ret => !is_leaf_type(&module.types, ty),
            Op::Phi | Op::Select => !is_leaf_type(&module.types, ty) && is_flat(&module.types, ty),
            _ => false,
        };
        let pointers = body
            .operands(inst)
            .iter()
            .filter(move |&&operand| module.types.pointee(module.type_of(body, operand)).is_some_and(is_needed_whole));
        pointers.map(|&pointer| pointer_root(module, body, pointer))
    })
}

impl Variables {
    pub fn new<'a>(module: &Module, bodies: impl Iterator<Item = &'a Body>) -> Variables {
        let mut globals = FxHashSet::default();
        bodies.for_each(|body| globals.extend(escaping(module, body).filter(|root| root.as_global().is_some())));
        Variables { escaping: globals, columns: FxHashMap::default() }
    }

    pub(super) fn enter(&mut self, module: &Module, body: &Body) {
        self.columns.retain(|(root, _), _| root.as_global().is_some());
        self.escaping.retain(|root| root.as_global().is_some());
        self.escaping.extend(escaping(module, body));
    }

    /// The address of the leaf, of type `leaf`, that `steps` lead to from `root`.
    pub(super) fn leaf_pointer(
        &mut self,
        builder: &mut Builder,
        root: Value,
        steps: &[Step],
        leaf: TypeId,
    ) -> Result<Value> {
        let (mut fields, mut flat, mut total) = (Vec::new(), Value::I32_ZERO, None);
        for &step in steps {
            match step {
                Step::Field(field) => fields.push(field),
                Step::Index { index, length } => {
                    flat = builder.scale_and_add(flat, length as u32, index);
                    total = Some(total.unwrap_or(1u64).saturating_mul(length));
                }
            }
        }
        if total > Some(MOST_LEAVES) {
            return Err(TOO_LARGE);
        }
        let key = (root, fields);
        let column = match self.columns.get(&key) {
            Some(&known) => known,
            None => {
                let ty = total.map_or(leaf, |length| builder.module.types.array(leaf, length));
                let align = builder.bits(leaf) / u8::BITS;
                let column = match root.as_global() {
                    Some(global) => add_column(&mut builder.module, global, &key.1, ty, align)?,
                    None => builder.alloca(ty, align),
                };
                *self.columns.entry(key).or_insert(column)
            }
        };
        Ok(if total.is_some() { builder.member_pointer(column, &[flat]) } else { column })
    }
}

fn add_column(module: &mut Module, whole: GlobalId, fields: &[u32], ty: TypeId, align: u32) -> Result<Value> {
    let initializer = match module[whole].initializer {
        None => None,
        Some(value) if module.constants.is_undef(value) => Some(module.constants.undef(ty)),
        Some(value) if module.constants.is_zero(value) => Some(module.constants.zero(&module.types, ty)),
        Some(value) => {
            let mut leaves = Vec::new();
            constant_leaves(module, value, fields, &mut leaves).ok_or("has a variable that holds an address")?;
            Some(if is_leaf_type(&module.types, ty) { leaves[0] } else { module.constants.aggregate(ty, &leaves) })
        }
    };
    let whole = module[whole].clone();
    let name = fields.iter().fold(whole.name.clone(), |name, field| format!("{name}.{field}"));
    let pointer_ty = module.types.pointer(ty, whole.address_space);
    module.globals.push(Global { name, ty, pointer_ty, initializer, align, ..whole });
    Ok(GlobalId(module.globals.len() as u32 - 1).value())
}
