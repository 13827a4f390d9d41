//! Types, structs and global variables.

use std::rc::Rc;

use super::functions::Definition;
use super::notes::{digest, note};
use super::place::{Place, Storage};
use super::types::{Base, Field, Numeric, Shape, Struct, Type};
use super::{Feature, Generator, THREADS};
use crate::template::{optional, removable};

const MAX_SCALARS: usize = 10;
const MAX_LARGE_SCALARS: usize = 72;

/// Statements of `main`, before and after it calls the rest.
#[derive(Default)]
pub(super) struct Around {
    pub before: String,
    pub after: String,
}

impl Generator {
    pub(super) fn base(&mut self) -> Base {
        use Base::*;
        let narrow = if self.dialect.has_16_bit_types { Uint16 } else { Uint };
        let rare = self.pick(&[Int64, Double]);
        self.pick(&[Bool, Int, Int, Int, Uint, Uint, Uint, Uint, Uint, Float, Float, Float, narrow, Uint64, rare])
    }

    fn numeric(&mut self) -> Numeric {
        let shape = match self.random.usize(..6) {
            _ if !self.has(Feature::Aggregates) => Shape::Scalar,
            0 | 1 => Shape::Vector(self.random.usize(2..=4)),
            2 if self.sometimes(Feature::LargeAggregates, 2) => Shape::Matrix(4, 4),
            2 => Shape::Matrix(self.random.usize(1..=3), self.random.usize(2..=3)),
            _ => Shape::Scalar,
        };
        Numeric { base: self.base(), shape }
    }

    pub(super) fn any_type(&mut self) -> Type {
        let is_large = self.has(Feature::LargeAggregates);
        let ty = match self.random.usize(..6) {
            0 if is_large => Type::Array(Rc::new(self.any_type()), self.pick(&[2, 9, 17, 33])),
            0 => Type::Array(Rc::new(self.any_type()), self.random.usize(1..=4)),
            1..=3 if !self.structs.is_empty() => Type::Struct(self.pick(&self.structs.clone())),
            _ => Type::Numeric(self.numeric()),
        };
        let limit = if is_large { MAX_LARGE_SCALARS } else { MAX_SCALARS };
        if ty.scalar_count() > limit { self.any_type() } else { ty }
    }

    /// A declaration in a buffer, where the orientation of a matrix decides what it holds. An array keeps the default,
    /// since DXC transposes the matrices of an array that it copies to one of the other orientation.
    fn declare_stored(&mut self, ty: &Type, name: &str) -> String {
        let is_matrix = matches!(ty, Type::Numeric(_)) && ty.holds_matrices();
        let orientation = if is_matrix { self.pick(&["", "row_major ", "column_major "]) } else { "" };
        format!("{orientation}{}", ty.declare(name))
    }

    pub(super) fn declare(&mut self, ty: &Type, name: &str) -> String {
        let orientation = if ty.holds_matrices() && self.one_in(2) { optional("row_major ") } else { String::new() };
        orientation + &ty.declare(name)
    }

    /// Structs, then variables and functions that may use one another.
    pub(super) fn early_declarations(&mut self) -> String {
        let structs =
            match (self.has(Feature::BitFields) || self.has(Feature::LargeAggregates), self.has(Feature::Aggregates)) {
                (true, true) => 1..=2,
                (true, false) => 1..=1,
                (false, aggregates) => 0..=usize::from(aggregates),
            };
        let mut text = self.repeat(structs, |this| this.item(Self::structure));
        text += &self.repeat(0..=2, |this| this.item(Self::global));
        // Both libraries of a linked program define a method, so there it must not see a static.
        if !self.has(Feature::Linking) && self.sometimes(Feature::Aggregates, 3) {
            text += &self.item(Self::structure);
        }
        let needs_function = [Feature::Statics, Feature::Linking, Feature::NoInline].iter().any(|&it| self.has(it));
        // A function with a prototype is defined after the statics that may call it.
        let mut bodies = String::new();
        for _ in 0..self.random.usize(..=1) + usize::from(needs_function) {
            text += &self.item(|this| {
                let Definition { prototype, body } = this.function(None);
                let Some(prototype) = prototype else { return body };
                bodies += &body;
                prototype
            });
            if self.has(Feature::Statics) {
                text += &self.repeat(1..=2, |this| this.item(Self::computed_static));
            }
        }
        text + &bodies
    }

    /// Bit fields of one type, which more often than not fill a word.
    fn bit_fields(&mut self) -> Vec<Field> {
        let narrow = if self.dialect.has_16_bit_types { (Base::Uint16, 16) } else { (Base::Int, 32) };
        let others = [(Base::Int, 32), (Base::Uint64, 64), narrow];
        let (base, word) = if self.one_in(3) { self.pick(&others) } else { (Base::Uint, 32) };
        let mut widths = self.several(1..=3, |this| this.pick(&[1, 2, 3, 5, 8, 10, word / 2 + 1]));
        let used: u32 = widths.iter().sum();
        if used < word && !self.one_in(4) {
            widths.push(word - used);
        }
        let field = |width| Field { name: self.fresh_name("m"), ty: Type::Numeric(base.scalar()), width: Some(width) };
        widths.into_iter().map(field).collect()
    }

    fn own_fields(&mut self) -> Vec<Field> {
        let has_bits = self.has(Feature::BitFields) && (self.structs.is_empty() || self.one_in(2));
        let counts = if has_bits { 0..=usize::from(self.one_in(2)) } else { 1..=3 };
        let mut fields =
            self.several(counts, |this| Field { name: this.fresh_name("m"), ty: this.any_type(), width: None });
        if has_bits {
            let at = self.random.usize(..=fields.len());
            fields.splice(at..at, self.bit_fields());
        } else if self.has(Feature::LargeAggregates) && self.structs.is_empty() {
            let (base, length) = (self.base(), self.pick(&[4, 8, 9]));
            let ty = Type::Array(Rc::new(Type::Numeric(Numeric { base, shape: Shape::Vector(4) })), length);
            fields.push(Field { name: self.fresh_name("m"), ty, width: None });
        }
        fields
    }

    /// A static member that gives a `uint`: its declaration and its use.
    fn static_member(&mut self) -> (String, String) {
        let (name, value) = (self.fresh_name("k"), self.literal(Base::Uint));
        match self.one_in(2) {
            true => (format!("static const uint {name} = {value};\n"), name),
            false => (format!("static uint {name}() {{ return {value}; }}\n"), name + "()"),
        }
    }

    fn structure(&mut self) -> String {
        let name = self.fresh_name("S");
        let base = self.structs.last().cloned().filter(|_| self.one_in(3));
        let own = self.own_fields();
        let is_template = self.sometimes(Feature::Templates, 2) && own[0].width.is_none();
        let generic = own[0].ty.name().filter(|_| is_template);
        let mut members = String::new();
        for (position, Field { name, ty, width }) in own.iter().enumerate() {
            let declaration =
                if position == 0 && generic.is_some() { format!("T {name}") } else { self.declare(ty, name) };
            members += &format!("{declaration}{};\n", width.map_or(String::new(), |width| format!(" : {width}")));
        }
        let (statics, constants): (Vec<_>, _) = self.several(0..=1, Self::static_member).into_iter().unzip();
        members.extend(statics.iter().map(|member| removable(member)));
        let fields = base.iter().flat_map(|base| base.fields.clone()).chain(own).collect();
        let inherits = base.as_ref().map_or(String::new(), |base| format!(" : {}", base.name));
        let definition = Rc::new(Struct { name: name.clone(), base, fields, constants });
        self.is_generic = generic.is_some();
        let least = usize::from(self.has(Feature::LargeAggregates));
        members += &self.repeat(least..=1, |this| this.function(Some(&definition)).text());
        self.is_generic = false;
        self.structs.push(definition);
        removable(&match generic {
            Some(ty) => format!(
                "template<typename T> struct {name}Of{inherits} {{\n{members}}};\ntypedef {name}Of<{ty}> {name};\n"
            ),
            None => format!("struct {name}{inherits} {{\n{members}}};\n"),
        })
    }

    /// The declaration of a buffer whose elements hold a `ty`, and a thread's own element.
    fn structured_buffer(&mut self, name: &str, ty: &Type, is_writable: bool) -> (String, String) {
        let (access, class) = if is_writable { ("RW", 'u') } else { ("", 't') };
        let element = format!("struct {name}Element {{ {}; }};\n", self.declare_stored(ty, "value"));
        let buffer =
            format!("{access}StructuredBuffer<{name}Element> {name} : register({class}{});\n", self.name_count);
        (element + &buffer, format!("{name}[thread].value"))
    }

    /// A static, or an input.
    fn global(&mut self) -> String {
        let (name, ty) = (self.fresh_name("g"), self.any_type());
        let (declaration, text, storage) = match self.random.usize(..5) {
            0 if ty.suits_buffers() => {
                let padding = self.pick(&["float", "float2", "float3", "float4"]);
                let members = format!("{padding} {name}Padding; {};", self.declare_stored(&ty, &name));
                (
                    format!("cbuffer {name}Buffer : register(b{}) {{ {members} }}\n", self.name_count),
                    name.clone(),
                    Storage::Constant,
                )
            }
            1 if ty.suits_buffers() => {
                let (declaration, element) = self.structured_buffer(&name, &ty, false);
                (declaration, element, Storage::Constant)
            }
            2 => (
                format!("static const {} = {};\n", self.declare(&ty, &name), self.constant(&ty)),
                name.clone(),
                Storage::Constant,
            ),
            _ => (
                format!("static {} = {};\n", self.declare(&ty, &name), self.constant(&ty)),
                name.clone(),
                Storage::Static,
            ),
        };
        self.variables.push(Place { text, ..Place::new(&name, ty, storage) });
        removable(&declaration)
    }

    /// A static whose initialiser runs before the entry point, and may call a function.
    fn computed_static(&mut self) -> String {
        let (name, is_linked) = (self.fresh_name("g"), self.has(Feature::Linking));
        let (ty, declaration) = match self.call_effect(None) {
            Some(call) => (Type::UINT, format!("uint {name} = {};\n", call.text)),
            None => {
                let ty = self.any_type();
                (ty.clone(), self.initialise(&name, &ty))
            }
        };
        let is_const = !is_linked && self.one_in(3);
        self.add_variable(&name, ty, if is_const { Storage::Constant } else { Storage::Static });
        let declaration = removable(&format!("static {}{declaration}", if is_const { "const " } else { "" }));
        if is_linked { format!("#ifndef SHADER_PART\n{declaration}#endif\n") } else { declaration }
    }

    /// A thread's part of a buffer or of groupshared memory.
    pub(super) fn shared_variable(&mut self, around: &mut Around) -> String {
        let (name, ty) = (self.fresh_name("g"), self.any_type());
        let (declaration, own) = if ty.suits_buffers() && !self.one_in(3) {
            self.structured_buffer(&name, &ty, true)
        } else {
            let initial = format!("{} = {};", ty.declare("initial"), self.constant(&ty));
            around.before += &removable(&format!("{{\n{initial}\n{name}[thread] = initial;\n}}\n"));
            if self.one_in(2) {
                let (barrier, neighbour) =
                    ("GroupMemoryBarrierWithGroupSync();\n", digest(&format!("{name}[thread ^ 1]"), &ty));
                let look = removable(&format!("{barrier}{}{barrier}", note(&neighbour)));
                around.before += &look;
                around.after += &look;
            }
            (format!("groupshared {};\n", self.declare(&ty, &format!("{name}[{THREADS}]"))), format!("{name}[thread]"))
        };
        // The same element by another name, which a compiler must not take for a different one.
        let alias = self.one_in(2).then(|| own.replace("[thread]", "[thread + zero]"));
        for text in [own].into_iter().chain(alias) {
            self.variables.push(Place { text, ..Place::new(&name, ty.clone(), Storage::Shared) });
        }
        removable(&declaration)
    }
}
