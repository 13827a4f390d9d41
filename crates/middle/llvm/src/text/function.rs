//! Prints functions and their blocks, and names the values in them.

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::literal::Text;
use super::{Annotator, Printer};
use crate::{BlockId, Body, Cfg, Function, FunctionId, Type, TypeId, Value, ValueKind};

const PREDECESSOR_COLUMN: usize = 50;
pub(crate) const FAST_CALLING_CONVENTION: u32 = 8;

#[derive(Clone, Default)]
enum Label<'a> {
    /// Of a value that is not placed, which only a broken module uses.
    #[default]
    Missing,
    Number(u32),
    Name(Cow<'a, str>),
}

/// The labels of the function being printed.
#[derive(Default)]
pub(super) struct Locals<'a> {
    pub body: Option<&'a Body>,
    /// For the instructions, then the blocks, then the arguments.
    labels: Vec<Label<'a>>,
}

impl<'a> Locals<'a> {
    pub fn new(body: &'a Body) -> Self {
        let labels = vec![Label::Missing; body.insts.len() + body.blocks.len() + body.params.len()];
        let mut locals = Locals { body: Some(body), labels };
        let mut taken = FxHashSet::default();
        let (mut next_number, mut last_suffix) = (0, 0);
        for value in body.local_values() {
            let label = match body.names.get(&value).filter(|name| !name.is_empty()) {
                Some(name) => {
                    let mut unique = Cow::from(name);
                    while !taken.insert(unique.clone()) {
                        last_suffix += 1;
                        unique = format!("{name}{last_suffix}").into();
                    }
                    Label::Name(unique)
                }
                None => {
                    next_number += 1;
                    Label::Number(next_number - 1)
                }
            };
            if let Some(slot) = locals.slot(value) {
                locals.labels[slot] = label;
            }
        }
        locals
    }

    fn slot(&self, value: Value) -> Option<usize> {
        let body = self.body?;
        match value.kind() {
            ValueKind::Inst(inst) => Some(inst.index()),
            ValueKind::Block(block) => Some(body.insts.len() + block.index()),
            ValueKind::Argument(argument) => Some(body.insts.len() + body.blocks.len() + argument.index()),
            _ => None,
        }
    }

    fn label(&self, value: Value) -> &Label<'a> {
        self.slot(value).and_then(|slot| self.labels.get(slot)).unwrap_or(&Label::Missing)
    }
}

impl<'a> Printer<'a> {
    #[inline]
    pub(super) fn local(&mut self, value: Value) {
        match self.locals.label(value) {
            Label::Missing => self.out.push_str("<badref>"),
            Label::Number(number) => self.out.push_number("%", *number),
            Label::Name(name) => self.out.push_name("%", name),
        }
    }

    pub(super) fn function(&mut self, id: FunctionId, function: &'a Function, annotate: &mut Annotator<'_>) {
        self.put("\n");
        if function.attributes.function.flags().next().is_some() {
            self.put("; Function Attrs:");
            self.keyword_attributes(&function.attributes.function);
            self.put("\n");
        }
        if function.is_declaration() {
            self.prototype("declare", id, function);
            return self.put("\n");
        }
        let body = &function.body;
        self.locals = Locals::new(body);
        self.prototype("define", id, function);
        self.attachments(&function.attachments, " ");
        self.put(" {");
        let cfg = Cfg::new(body);
        for &block in &body.order {
            self.block_heading(block, (block != body.order[0]).then(|| cfg.predecessors(block)));
            for &inst in &body[block] {
                self.put("  ");
                self.instruction(body, inst);
                annotate(body, inst, self.out);
                self.put("\n");
            }
        }
        self.put("}\n");
        self.locals = Locals::default();
    }

    fn prototype(&mut self, keyword: &str, id: FunctionId, function: &Function) {
        self.put(keyword);
        self.linkage(function.linkage);
        self.calling_convention(function.calling_convention);
        self.attributes(&function.attributes.result);
        self.put(" ");
        self.ty(function.result);
        self.put(" ");
        self.value(id.value());
        self.put("(");
        if let Type::Function { params, variadic, .. } = self.module.types.get(function.ty) {
            self.list(params.iter().enumerate(), |printer, (position, &ty)| printer.param(function, position, ty));
            self.end_params(params, variadic);
        }
        self.put_if(function.unnamed_addr, " unnamed_addr");
        self.attribute_group_reference(&function.attributes.function);
        self.put_if(function.has_comdat, " comdat");
        if function.align != 0 {
            self.out.push_number(" align ", function.align);
        }
    }

    fn param(&mut self, function: &Function, position: usize, ty: TypeId) {
        self.ty(ty);
        function.attributes.params.get(position).inspect(|set| self.attributes(set));
        if let Label::Name(name) = self.locals.label(Value::argument(position)) {
            self.out.push_name(" %", name);
        }
    }

    pub(super) fn calling_convention(&mut self, convention: u32) {
        match convention {
            0 => {}
            FAST_CALLING_CONVENTION => self.put(" fastcc"),
            _ => self.out.push_number(" cc", convention),
        }
    }

    /// Ends the previous line too. The entry block is given no `predecessors`.
    fn block_heading(&mut self, block: BlockId, predecessors: Option<&[BlockId]>) {
        let mut line_start = self.out.len() + 1;
        match self.locals.label(block.value()) {
            Label::Name(name) => {
                self.out.push_name("\n", name);
                self.put(":");
            }
            Label::Number(number) if predecessors.is_some_and(|blocks| !blocks.is_empty()) => {
                self.out.push_number("\n; <label>:", *number);
            }
            _ => line_start -= 1,
        }
        if let Some(predecessors) = predecessors {
            let padding = PREDECESSOR_COLUMN.saturating_sub(self.out.len() - line_start).max(1);
            self.out.extend(std::iter::repeat_n(' ', padding));
            self.put(if predecessors.is_empty() { "; No predecessors!" } else { "; preds = " });
            self.predecessors(block, predecessors);
        }
        self.put("\n");
    }

    /// LLVM lists the uses of a block from the newest, unless bitcode has told it another order.
    fn predecessors(&mut self, block: BlockId, predecessors: &[BlockId]) {
        let ranks = self.locals.body.and_then(|body| body.predecessor_ranks.get(&block));
        let mut listed: SmallVec<[_; 8]> = predecessors.iter().rev().enumerate().collect();
        if let Some(ranks) = ranks.filter(|ranks| ranks.len() == listed.len()) {
            listed.sort_by_key(|&(position, _)| ranks[position]);
        }
        self.list(listed, |printer, (_, predecessor)| printer.local(predecessor.value()));
    }
}
