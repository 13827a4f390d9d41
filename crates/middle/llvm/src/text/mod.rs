//! Prints a module as text, laid out exactly as DXC's LLVM 3.7 does.

mod attributes;
pub(crate) mod dwarf;
mod function;
mod instruction;
mod literal;
mod metadata;
mod numbering;
mod operand;

use std::ops::Range;

use crate::{Body, Global, GlobalId, InstId, Linkage, MdId, Module, Type, TypeId};
pub(crate) use function::FAST_CALLING_CONVENTION;
use function::Locals;
pub(crate) use instruction::FLAG_KEYWORDS;
use literal::Text;
pub(crate) use literal::is_name_byte;
use numbering::Numbering;

const TYPICAL_LINE: usize = 80;

/// Appends whatever should follow an instruction on its line.
pub type Annotator<'a> = dyn FnMut(&Body, InstId, &mut String) + 'a;

pub fn print(module: &Module, out: &mut String) {
    print_with(module, out, &mut |_, _, _| {});
}

pub fn print_with(module: &Module, out: &mut String, annotate: &mut Annotator<'_>) {
    Printer::new(module, &Numbering::new(module), out).module(annotate);
}

/// Prints one type. A named struct is given by its name.
pub fn print_type(module: &Module, ty: TypeId, out: &mut String) {
    Printer::new(module, &Numbering::default(), out).ty(ty);
}

/// Prints the contents of a node that refers to no other, such as `!DIExpression()`.
pub fn print_leaf_node(module: &Module, node: MdId, out: &mut String) {
    Printer::new(module, &Numbering::default(), out).node_contents(node);
}

/// Prints one instruction of `body` without indentation, for a message. It takes time in the size of the module.
pub fn print_instruction(module: &Module, body: &Body, inst: InstId, out: &mut String) {
    let numbering = Numbering::new(module);
    let mut printer = Printer::new(module, &numbering, out);
    printer.locals = Locals::new(body);
    printer.instruction(body, inst);
}

struct Printer<'a> {
    module: &'a Module,
    numbering: &'a Numbering<'a>,
    locals: Locals<'a>,
    out: &'a mut String,
    /// Where in `out` each type, then each function and then each constant has been spelled, to be copied from there.
    spellings: Vec<Range<usize>>,
}

impl<'a> Printer<'a> {
    fn new(module: &'a Module, numbering: &'a Numbering<'a>, out: &'a mut String) -> Self {
        Printer { module, numbering, locals: Locals::default(), out, spellings: Vec::new() }
    }

    /// Prints what has this place in [`Self::spellings`].
    #[inline(always)]
    fn spell_once(&mut self, place: usize, spell: impl FnOnce(&mut Self)) {
        match self.spellings.get(place) {
            Some(known) if !known.is_empty() => self.out.extend_from_within(known.clone()),
            _ => {
                let start = self.out.len();
                spell(self);
                if let Some(spelling) = self.spellings.get_mut(place) {
                    *spelling = start..self.out.len();
                }
            }
        }
    }

    #[inline(always)]
    fn put(&mut self, text: &str) {
        self.out.push_str(text);
    }

    #[inline(always)]
    fn put_if(&mut self, condition: bool, text: &str) {
        if condition {
            self.put(text);
        }
    }

    /// Prints each item, with commas between.
    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut print: impl FnMut(&mut Self, T)) {
        for (position, item) in items.into_iter().enumerate() {
            self.put_if(position > 0, ", ");
            print(self, item);
        }
    }

    /// Prints a line for each item, after a blank line if there are any.
    fn paragraph<T>(&mut self, items: impl IntoIterator<Item = T>, mut print: impl FnMut(&mut Self, T)) {
        for (position, item) in items.into_iter().enumerate() {
            self.put_if(position == 0, "\n");
            print(self, item);
            self.put("\n");
        }
    }

    fn module(&mut self, annotate: &mut Annotator<'_>) {
        let (module, numbering) = (self.module, self.numbering);
        self.spellings = vec![0..0; module.types.count() + module.functions.len() + module.constants.count()];
        let inst_count: usize = module.functions.iter().map(|function| function.body.insts.len()).sum();
        self.out.reserve(TYPICAL_LINE * (inst_count + numbering.nodes.len()));
        for (name, value) in [("datalayout", &module.data_layout), ("triple", &module.triple)] {
            if !value.is_empty() {
                self.out.extend(["target ", name, " = \"", value, "\"\n"]);
            }
        }
        self.paragraph(numbering.numbered_structs.iter().chain(&numbering.named_structs), |printer, &ty| {
            printer.struct_definition(ty);
        });
        for name in module.comdats(|_| true) {
            self.put("\n");
            self.out.push_name("$", name);
            self.put(" = comdat any\n");
        }
        self.paragraph(module.live_globals(), |printer, (id, global)| printer.global(id, global));
        for (id, function) in module.live_functions() {
            self.function(id, function, annotate);
        }
        self.paragraph(numbering.attribute_groups.iter().enumerate(), |printer, (number, set)| {
            printer.attribute_group(number, set);
        });
        self.paragraph(&module.metadata.named, Self::named_metadata);
        self.paragraph(&numbering.nodes, |printer, &node| printer.node_definition(node));
    }

    fn struct_definition(&mut self, ty: TypeId) {
        self.ty(ty);
        self.put(" = type ");
        match self.module.types.get(ty) {
            Type::Struct { fields, packed, .. } => self.braced(fields, packed, |printer, &field| printer.ty(field)),
            _ => self.put("opaque"),
        }
    }

    fn global(&mut self, id: GlobalId, global: &Global) {
        self.value(id.value());
        self.put(" =");
        self.put_if(global.initializer.is_none() && global.linkage == Linkage::External, " external");
        self.linkage(global.linkage);
        self.put_if(global.unnamed_addr, " unnamed_addr");
        if global.address_space != 0 {
            self.out.push_number(" addrspace(", global.address_space);
            self.put(")");
        }
        self.put(if global.is_constant { " constant " } else { " global " });
        self.ty(global.ty);
        if let Some(initializer) = global.initializer {
            self.put(" ");
            self.value(initializer);
        }
        if let Some(section) = &global.section {
            self.out.push_quoted(", section ", section.as_bytes());
        }
        self.put_if(global.has_comdat, ", comdat");
        self.align(global.align);
    }

    fn linkage(&mut self, linkage: Linkage) {
        if linkage != Linkage::External {
            self.out.extend([" ", linkage.keyword()]);
        }
    }

    fn align(&mut self, bytes: u32) {
        if bytes != 0 {
            self.out.push_number(", align ", bytes);
        }
    }
}
