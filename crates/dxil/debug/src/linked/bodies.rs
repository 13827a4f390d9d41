//! Gives a linked function its locations and variables. A call that the linker has inlined becomes one more `inlinedAt`.

use hlslc_link::{Note, Operand, Record, Site, Trace, TracedFunction};
use hlslc_llvm::{
    self as llvm, Body, DebugKind, History, Md, MdId, MdKind, Metadata, Op, Point, Sharing, TypeId, Value,
};
use hlslc_walk::trace::{Places, put_in_order};
use rustc_hash::FxHashMap;

use super::importer::{Importer, copy_scalar};
use crate::calls::{Calls, Target};
use crate::{dwarf, nodes};

/// Only a damaged library has a longer chain of scopes or of calls.
const LONGEST_CHAIN: usize = 4096;

pub(super) struct BodyDescriber<'a, 't> {
    trace: &'t Trace,
    importer: &'a mut Importer<'t>,
    llvm: &'a mut llvm::Module,
    /// The subprogram of the function.
    own: MdId,
    /// By position, the location of each call that the linker has inlined.
    linked_calls: FxHashMap<u32, Option<MdId>>,
    /// Each call that a compiler has inlined, by the linked call around it, its library and its location there.
    compiled_calls: FxHashMap<(u32, usize, MdId), MdId>,
}

/// A note at its place in the finished code.
#[derive(Clone, Copy)]
struct Placed<'t> {
    point: Point,
    note: &'t Note,
    target: Target,
    value: Value,
}

fn chain<'m>(metadata: &'m Metadata, first: MdId, field: &'m str) -> impl Iterator<Item = MdId> + 'm {
    std::iter::successors(Some(first), move |&node| metadata.debug_operand(node, field)).take(LONGEST_CHAIN)
}

impl<'a, 't> BodyDescriber<'a, 't> {
    pub fn new(trace: &'t Trace, importer: &'a mut Importer<'t>, llvm: &'a mut llvm::Module, own: MdId) -> Self {
        let (linked_calls, compiled_calls) = Default::default();
        BodyDescriber { trace, importer, llvm, own, linked_calls, compiled_calls }
    }

    pub fn describe(mut self, traced: &TracedFunction) {
        let mut body = std::mem::take(&mut self.llvm[traced.function].body);
        let (mut history, mut placed) = (History::new(&body, traced.end), Vec::new());
        let mut places = Places::new(&body, &mut history);
        traced.records.iter().for_each(|record| _ = self.place(record, &body, &mut places, &mut placed));
        put_in_order(&mut placed, |it| &mut it.point, |it| Some((it.target.variable, it.target.piece)));

        for inst in Vec::from_iter(body.placed().filter(|&inst| nodes::has_location(&body, inst))) {
            let location =
                self.trace.site(body[inst].position).and_then(|site| self.location_of(site, Sharing::Interned));
            location.inspect(|&location| body.attach(inst, MdKind::DBG, location));
        }
        let mut calls = Calls::default();
        let call = |&Placed { point, note, target, value }: &Placed<'_>| match note.is_address {
            true => (point, calls.declare(self.llvm, &mut body, target, (value, note.layout.as_ref()))),
            false => (point, calls.value(self.llvm, &mut body, target, value)),
        };
        let calls: Vec<_> = placed.iter().map(call).collect();
        body.insert(&calls);
        self.llvm[traced.function].body = body;
    }

    /// Code without a location of its own has that of the call that it comes from.
    fn location_of(&mut self, site: &Site, sharing: Sharing) -> Option<MdId> {
        let own = site.location.and_then(|location| self.location(site, location, sharing));
        own.or_else(|| self.linked_call(site.call))
    }

    fn linked_call(&mut self, position: u32) -> Option<MdId> {
        // From the outermost inwards, so that nothing recurses.
        let outer = |&position: &u32| Some(self.trace.site(position)?.call);
        let is_new = |position: &u32| *position != 0 && !self.linked_calls.contains_key(position);
        for position in
            Vec::from_iter(std::iter::successors(Some(position), outer).take_while(is_new)).into_iter().rev()
        {
            let location = self.trace.site(position).and_then(|site| self.location_of(site, Sharing::Distinct));
            self.linked_calls.insert(position, location);
        }
        *self.linked_calls.get(&position)?
    }

    /// The copy of `location`, which belongs to the library and the linked call of `site`.
    fn location(&mut self, site: &Site, location: MdId, sharing: Sharing) -> Option<MdId> {
        let source = &self.importer.source(site.library)?.metadata;
        let mut outer = self.linked_call(site.call);
        for link in Vec::from_iter(chain(source, location, "inlinedAt")).into_iter().rev() {
            let key = (site.call, site.library, link);
            if let Some(&known) = self.compiled_calls.get(&key).filter(|_| link != location) {
                outer = Some(known);
                continue;
            }
            let scope = self.importer.node(self.llvm, site.library, source.debug_operand(link, "scope")?)?;
            let metadata = &mut self.llvm.metadata;
            // The outermost scope must be in the function itself, even where no call is known that leads there.
            if outer.is_none() && !chain(metadata, scope, "scope").any(|scope| scope == self.own) {
                outer = Some(metadata.location(0, 0, self.own, None));
            }
            let operands = Vec::from_iter([("scope", scope)].into_iter().chain(outer.map(|call| ("inlinedAt", call))));
            let numbers = ["line", "column"].map(|field| (field, source.debug_number(link, field).unwrap_or(0)));
            let sharing = if link == location { sharing } else { Sharing::Distinct };
            let copy = *outer.insert(metadata.new_debug_node(DebugKind::Location, &operands, &numbers, sharing));
            if link != location {
                self.compiled_calls.insert(key, copy);
            }
        }
        outer
    }

    /// A value that is gone is noted as unknown, lest an older one show. Memory that is gone is not noted.
    fn place(
        &mut self,
        record: &Record,
        body: &Body,
        places: &mut Places<'_, '_>,
        placed: &mut Vec<Placed<'t>>,
    ) -> Option<()> {
        let site = self.trace.site(record.note.0)?;
        let (note, source) = (&site.notes[record.note.1], self.importer.source(site.library)?);
        let start = places.point(record.block, record.moment)?.0;
        let piece = match source.metadata.get(note.expression) {
            Md::Debug { numbers: &[], .. } => None,
            Md::Debug { numbers: &[dwarf::OP_BIT_PIECE, offset, size], .. } => Some([offset, size]),
            _ => return None,
        };
        source.metadata.debug_kind(note.variable).filter(|&kind| kind == DebugKind::LocalVariable)?;
        let variable = self.importer.node(self.llvm, site.library, note.variable)?;
        let target = Target { variable, piece, location: self.location(site, note.location, Sharing::Interned)? };

        if note.is_address {
            let (mut point, &[address]) = (start, &record.values[..]) else { return None };
            let is_variable =
                |value: &Value| value.as_inst().is_none_or(|inst| matches!(body[inst].op, Op::Alloca { .. }));
            let value = places.value(self.llvm, address, &mut point).filter(is_variable)?;
            placed.push(Placed { point, note, target, value });
        } else if record.values.is_empty() {
            let constant = match note.operand {
                Operand::Constant(constant) => copy_scalar(source, constant, &mut self.llvm.constants),
                _ => None,
            };
            let value = constant.unwrap_or_else(|| self.llvm.constants.undef(TypeId::I32));
            placed.push(Placed { point: start, note, target, value });
        } else {
            for (index, &recorded) in (0..).zip(&record.values) {
                let (mut point, ty) = (start, self.llvm.type_of(body, recorded));
                let value =
                    places.value(self.llvm, recorded, &mut point).unwrap_or_else(|| self.llvm.constants.undef(ty));
                // A vector that has been taken apart.
                let size =
                    self.llvm.types.scalar_bits(ty).filter(|_| record.values.len() > 1).map(|bits| self.stride(bits));
                let piece = size.map(|size| [piece.map_or(0, |[offset, _]| offset) + index * size, size]).or(piece);
                placed.push(Placed { point, note, target: Target { piece, ..target }, value });
            }
        }
        Some(())
    }

    /// How far apart the components of a vector lie, if they have so many `bits` in the code.
    fn stride(&self, bits: u32) -> u64 {
        let is_native = bits == u16::BITS && self.llvm.data_layout.contains("-i16:16");
        (if is_native { bits } else { bits.max(u32::BITS) }).into()
    }
}
