//! Statements. Each ends with a line break.

use std::rc::Rc;

use super::control::Context;
use super::notes::note;
use super::place::{Place, Storage};
use super::types::{Base, Numeric, Shape, Type};
use super::{Feature, Generator};
use crate::template::{either, removable};

type Maker = fn(&mut Generator, Context) -> Option<String>;

/// Each kind of statement, with its weight and the feature that it needs.
const KINDS: &[(usize, Option<Feature>, Maker)] = &[
    (6, None, |this, _| this.assignment()),
    (2, None, |this, _| Some(this.declaration())),
    (4, None, |this, _| this.call_statement()),
    (1, None, |this, _| this.copy()),
    (1, None, |this, _| this.atomic()),
    (1, None, |this, _| Some(this.observation())),
    (2, Some(Feature::Aggregates), |this, _| this.flattening()),
    (1, None, |this, _| this.snapshot_statement()),
    (3, None, Generator::branch),
    (1, None, Generator::switch),
    (3, None, Generator::conditional_jump),
    (3, None, Generator::repetition),
    (6, Some(Feature::Loops), Generator::repetition),
    (2, Some(Feature::Loops), Generator::switch),
    (4, Some(Feature::Loops), Generator::conditional_jump),
    (5, Some(Feature::Waves), Generator::repetition),
    (8, Some(Feature::Waves), |this, _| Some(note(&this.wave_operation()))),
    (1, Some(Feature::Aggregates), |this, _| Some(note(&this.struct_as_scalar()?))),
    (3, Some(Feature::BitFields), |this, _| Some(note(&this.struct_as_scalar()?))),
    (3, Some(Feature::BitFields), |this, _| this.call_statement()),
    (4, Some(Feature::LargeAggregates), |this, _| this.snapshot_statement()),
    (6, Some(Feature::Order), |this, _| Some(this.ordered_call())),
    (5, Some(Feature::Statics), |this, _| Some(this.static_declaration())),
    (3, Some(Feature::Edges), |this, _| Some(this.static_declaration())),
    (16, Some(Feature::Edges), |this, _| Some(this.edge_statement())),
    (8, Some(Feature::Lookup), |this, _| Some(this.lookup_statement())),
    (6, Some(Feature::Enums), |this, _| Some(this.enum_statement())),
    (8, Some(Feature::Precise), |this, _| Some(this.precise_statement())),
    (6, Some(Feature::Comments), |this, _| Some(this.commented_statement())),
    (8, Some(Feature::Resources), |this, _| this.resource_statement()),
];

impl Generator {
    pub(super) fn statement(&mut self, context: Context) -> String {
        self.frame.budget = self.frame.budget.saturating_sub(1);
        self.frame.afford(1);
        let kinds = KINDS.iter().filter(|(_, feature, _)| feature.is_none_or(|feature| self.has(feature)));
        let makers: Vec<_> = kinds.flat_map(|&(weight, _, maker)| std::iter::repeat_n(maker, weight)).collect();
        let text = self.pick(&makers)(self, context).or_else(|| self.assignment());
        removable(&text.unwrap_or_else(|| self.observation()))
    }

    pub(super) fn declaration(&mut self) -> String {
        let (name, ty) = (self.fresh_name("v"), self.any_type());
        let text = self.with_effect(|this| this.initialise(&name, &ty));
        let is_const = self.one_in(8);
        self.add_variable(&name, ty, if is_const { Storage::Constant } else { Storage::Local });
        removable(&if is_const { format!("const {text}") } else { text })
    }

    /// A local static. If it is a constant, the plain spelling has an ordinary local.
    fn static_declaration(&mut self) -> String {
        let (name, ty) = (self.fresh_name("v"), self.any_type());
        let value = match ty.numeric() {
            Some(numeric) if !self.one_in(3) => self.constant_expression(numeric),
            _ => self.constant(&ty),
        };
        let constant = format!("{} = {value};\n", ty.declare(&name));
        // DXC gives the statics of a method or a template no storage.
        let may_change = self.frame.owner.is_none() && !self.is_generic;
        let (text, storage) = match self.random.u8(..4) {
            0 if may_change => (format!("static {constant}"), Storage::Static),
            1 if may_change => (format!("static {}", self.initialise(&name, &ty)), Storage::Static),
            _ => (format!("{}const {constant}", either("", "static ")), Storage::Constant),
        };
        let variable = self.add_variable(&name, ty, storage);
        text + &self.note_variable(&variable)
    }

    pub(super) fn initialise(&mut self, name: &str, ty: &Type) -> String {
        let is_source = |found: &Type| found == ty || matches!(ty, Type::Struct(base) if found.is_a(base));
        let source = self.one_in(2).then(|| self.find_place(1, |_| true, is_source)).flatten();
        let value = match (ty, source) {
            (Type::Struct(base), Some(place)) if place.ty != *ty => format!("({}){}", base.name, place.text),
            (_, Some(place)) => place.text,
            (Type::Numeric(numeric), _) => self.loose_value(*numeric),
            (Type::Struct(_), _) if self.one_in(3) => self.scalar_as_struct(ty),
            _ if self.one_in(3) => self.constant(ty),
            _ => {
                let parts = ty.parts("");
                let part = |&(_, part): &(String, Numeric)| match self.random.usize(..parts.len()) {
                    0..3 => self.expression(part, 0),
                    _ => format!("({part}){}", self.literal(part.base)),
                };
                let values: Vec<_> = parts.iter().map(part).collect();
                self.list(ty, &values)
            }
        };
        format!("{} = {value};\n", self.declare(ty, name))
    }

    /// The cast of a scalar to a struct, which gives it to every scalar, or to the word that holds bit fields.
    fn scalar_as_struct(&mut self, ty: &Type) -> String {
        let (name, source) = (ty.name().unwrap_or_default(), self.pick(&["thread", "zero", "1u"]));
        let Some(widths) = (if let Type::Struct(definition) = ty { definition.word_layout() } else { None }) else {
            return format!("({name})({source} * {}u)", self.random.u8(..3));
        };
        // The cast would set the bits that no field has too, and a buffer shows those.
        let used = u32::MAX >> (u32::BITS - widths.iter().sum::<u32>());
        let word = format!("(({source} ^ {}u) & {used}u)", self.random.u32(..));
        let fields: Vec<_> =
            (0..widths.len()).map(|at| format!("{word} >> {}", widths[..at].iter().sum::<u32>())).collect();
        either(&self.list(ty, &fields), &format!("({name}){word}"))
    }

    /// An expression that assigns to `place`.
    pub(super) fn update(&mut self, place: &Place, ty: Numeric) -> String {
        let forms: &[_] = match ty.base {
            _ if self.one_in(2) => &["@ = L"],
            Base::Bool => &["@ = L"],
            Base::Int | Base::Int64 => &["@ += A % 7", "@ -= A % 7", "@ ^= A", "@ /= A | 1", "@++", "--@"],
            Base::Float | Base::Double => &["@ += saturate(A)", "@ -= saturate(A)", "@ *= saturate(A)", "++@", "@--"],
            Base::Uint16 | Base::Uint | Base::Uint64 => {
                &["@ += L", "@ -= A", "@ *= A", "@ ^= L", "@ /= A | 1", "@ >>= A & 15", "@ <<= A & 15", "@++", "--@"]
            }
        };
        let form = self.pick(forms);
        self.expand(form, |this, letter| match letter {
            '@' => Some(place.text.clone()),
            'A' => Some(this.value(ty)),
            'L' if form.contains(" = ") || ty.shape == Shape::Scalar => Some(this.loose_value(ty)),
            'L' => Some(this.value(ty)),
            _ => None,
        })
    }

    fn assignment(&mut self) -> Option<String> {
        self.with_effect(|this| {
            let place = this.writable_place(|ty| ty.numeric().is_some())?;
            Some(format!("{};\n", this.update(&place, place.ty.numeric()?)))
        })
    }

    /// Assigns a whole array or struct.
    fn copy(&mut self) -> Option<String> {
        self.with_effect(|this| {
            let target = this.writable_place(|ty| ty.numeric().is_none())?;
            let source = this.find_place(1, |_| true, |found| *found == target.ty)?;
            Some(format!("{} = {};\n", target.text, source.text))
        })
    }

    fn observation(&mut self) -> String {
        let value = self.with_effect(|this| this.value(Numeric::UINT));
        self.store_or_note(&value)
    }

    /// Takes a value apart into an array of its scalars, and builds another from that.
    fn flattening(&mut self) -> Option<String> {
        let source = self.find_place(1, |_| true, |ty| ty.scalar_count() > 1 && !ty.holds_bit_fields())?;
        let (name, count) = (self.fresh_name("v"), source.ty.scalar_count());
        let flat = Place::new(
            &format!("{name}Flat"),
            Type::Array(Rc::new(Type::Numeric(Base::Int.scalar())), count),
            Storage::Local,
        );
        let apart =
            if self.one_in(2) { format!("{{ {} }}", source.text) } else { format!("(int[{count}]){}", source.text) };
        let cast = source.ty.name().filter(|_| self.one_in(2));
        let together = cast.map_or(format!("{{ {} }}", flat.text), |ty| format!("({ty}){}", flat.text));
        let rebuilt = format!("{} = {together};\n", source.ty.declare(&name));
        self.add_variable(&name, source.ty, Storage::Local);
        Some(format!("{} = {apart};\n{}{rebuilt}", flat.ty.declare(&flat.text), self.note_variable(&flat)))
    }

    fn snapshot_statement(&mut self) -> Option<String> {
        let (declaration, value) = self.snapshot()?;
        Some(declaration + &note(&value))
    }

    fn atomic(&mut self) -> Option<String> {
        let place = self.find_place(0, |variable| variable.storage == Storage::Shared, |ty| *ty == Type::UINT)?;
        let operation = self.pick(&["Add", "And", "Or", "Xor", "Min", "Max", "Exchange"]);
        let (target, value) = (&place.text, self.value(Numeric::UINT));
        place
            .has_address
            .then(|| format!("{{\nuint old;\nInterlocked{operation}({target}, {value}, old);\nnote(old);\n}}\n"))
    }
}
