//! The fields of debug nodes: one table that the reader, the writer and the printer all follow.

use super::instruction::keywords;
use crate::{Md, MdId, Metadata};

keywords! {
    /// The class of a debug node.
    DebugKind {
        Location = 7 "DILocation", Subrange = 13 "DISubrange", Enumerator = 14 "DIEnumerator",
        BasicType = 15 "DIBasicType", File = 16 "DIFile", DerivedType = 17 "DIDerivedType",
        CompositeType = 18 "DICompositeType", SubroutineType = 19 "DISubroutineType", CompileUnit = 20 "DICompileUnit",
        Subprogram = 21 "DISubprogram", LexicalBlock = 22 "DILexicalBlock", LexicalBlockFile = 23 "DILexicalBlockFile",
        Namespace = 24 "DINamespace", TemplateTypeParameter = 25 "DITemplateTypeParameter",
        TemplateValueParameter = 26 "DITemplateValueParameter", GlobalVariable = 27 "DIGlobalVariable",
        LocalVariable = 28 "DILocalVariable", Expression = 29 "DIExpression", ImportedEntity = 31 "DIImportedEntity",
    }
}

/// Whether a new debug node is one with its equals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    Interned,
    /// Not here, as it has fields yet to be set, but for whoever reads the module.
    Unfinished,
    Distinct,
}

/// What a field holds, which decides how it is encoded and printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FieldClass {
    Reference,
    /// A reference that cannot be null, and so is encoded without an offset.
    Required,
    /// A reference to a string.
    Text,
    Unsigned,
    Signed,
    /// Signed, and kept as it is encoded: with the sign in the lowest bit.
    Rotated,
    Bool,
    /// A DWARF tag, left out of text if it is the one given.
    Tag(u64),
    Encoding,
    Language,
    Virtuality,
    FlagSet,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    pub name: &'static str,
    pub class: FieldClass,
    /// Whether text shows it even when it is zero or null.
    pub always_printed: bool,
}

impl Field {
    pub const fn is_reference(&self) -> bool {
        matches!(self.class, FieldClass::Reference | FieldClass::Required | FieldClass::Text)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum FieldValue {
    Operand(Option<MdId>),
    Number(u64),
}

/// Lists fields in record order. `!` marks those that are always printed.
macro_rules! fields {
    (@always) => { false };
    (@always !) => { true };
    ($($name:literal $class:expr $(; $mark:tt)?),*) => {
        &[$(Field { name: $name, class: $class, always_printed: fields!(@always $($mark)?) }),*]
    };
}

const TAG_BASE_TYPE: u64 = 0x24;
const TAG_TEMPLATE_VALUE_PARAMETER: u64 = 0x30;

const MOST_FIELDS: usize = 12;

/// The names of the references of a kind of node, or of its numbers, in a form that takes one comparison each.
#[derive(Clone, Copy)]
struct FieldNames {
    keys: [u32; MOST_FIELDS],
    count: usize,
}

impl FieldNames {
    const fn of(kind: DebugKind) -> [FieldNames; 2] {
        let (mut names, mut fields) = ([FieldNames { keys: [0; MOST_FIELDS], count: 0 }; 2], kind.fields());
        while let [field, rest @ ..] = fields {
            let names = &mut names[if field.is_reference() { 0 } else { 1 }];
            names.keys[names.count] = Self::key(field.name);
            (names.count, fields) = (names.count + 1, rest);
        }
        names
    }

    #[inline]
    const fn key(name: &str) -> u32 {
        match *name.as_bytes() {
            [first, second, .., last] => u32::from_le_bytes([first, second, last, name.len() as u8]),
            _ => 0,
        }
    }

    #[inline]
    fn position(&self, name: &str) -> Option<usize> {
        self.keys[..self.count].iter().position(|&key| key == Self::key(name))
    }

    #[inline]
    fn expect(&self, name: &str) -> usize {
        self.position(name).expect("the node has the field")
    }
}

impl DebugKind {
    /// Those of the references, and those of the numbers.
    fn field_names(self) -> &'static [FieldNames; 2] {
        static BY_CODE: [[FieldNames; 2]; DebugKind::ImportedEntity as usize + 1] = {
            let (mut names, mut code) = ([FieldNames::of(DebugKind::Expression); _], 0);
            while code < names.len() {
                if let Some(kind) = DebugKind::from_code(code as u64) {
                    names[code] = FieldNames::of(kind);
                }
                code += 1;
            }
            names
        };
        &BY_CODE[self as usize]
    }

    /// The fields of the record, after its `distinct` flag. An expression has none: it is any count of numbers.
    #[rustfmt::skip]
    pub(crate) const fn fields(self) -> &'static [Field] {
        use FieldClass::*;
        match self {
            Self::Location => fields!["line" Unsigned;!, "column" Unsigned, "scope" Required;!, "inlinedAt" Reference],
            Self::Subrange => fields!["count" Signed;!, "lowerBound" Rotated],
            Self::Enumerator => fields!["value" Rotated;!, "name" Text;!],
            Self::BasicType => fields![
                "tag" Tag(TAG_BASE_TYPE), "name" Text, "size" Unsigned, "align" Unsigned, "encoding" Encoding
            ],
            Self::File => fields!["filename" Text;!, "directory" Text;!],
            Self::DerivedType => fields![
                "tag" Tag(0), "name" Text, "file" Reference, "line" Unsigned, "scope" Reference, "baseType" Reference;!,
                "size" Unsigned, "align" Unsigned, "offset" Unsigned, "flags" FlagSet, "extraData" Reference
            ],
            Self::CompositeType => fields![
                "tag" Tag(0), "name" Text, "file" Reference, "line" Unsigned, "scope" Reference, "baseType" Reference,
                "size" Unsigned, "align" Unsigned, "offset" Unsigned, "flags" FlagSet, "elements" Reference,
                "runtimeLang" Language, "vtableHolder" Reference, "templateParams" Reference, "identifier" Text
            ],
            Self::SubroutineType => fields!["flags" FlagSet, "types" Reference;!],
            Self::CompileUnit => fields![
                "language" Language;!, "file" Reference;!, "producer" Text, "isOptimized" Bool;!, "flags" Text,
                "runtimeVersion" Unsigned;!, "splitDebugFilename" Text, "emissionKind" Unsigned;!, "enums" Reference,
                "retainedTypes" Reference, "subprograms" Reference, "globals" Reference, "imports" Reference,
                "dwoId" Unsigned
            ],
            Self::Subprogram => fields![
                "scope" Reference;!, "name" Text, "linkageName" Text, "file" Reference, "line" Unsigned,
                "type" Reference, "isLocal" Bool;!, "isDefinition" Bool;!, "scopeLine" Unsigned,
                "containingType" Reference, "virtuality" Virtuality, "virtualIndex" Unsigned, "flags" FlagSet,
                "isOptimized" Bool;!, "function" Reference, "templateParams" Reference, "declaration" Reference,
                "variables" Reference
            ],
            Self::LexicalBlock => fields!["scope" Reference;!, "file" Reference, "line" Unsigned, "column" Unsigned],
            Self::LexicalBlockFile => fields!["scope" Reference;!, "file" Reference, "discriminator" Unsigned;!],
            Self::Namespace => fields!["scope" Reference;!, "file" Reference, "name" Text, "line" Unsigned],
            Self::TemplateTypeParameter => fields!["name" Text, "type" Reference;!],
            Self::TemplateValueParameter => fields![
                "tag" Tag(TAG_TEMPLATE_VALUE_PARAMETER), "name" Text, "type" Reference, "value" Reference;!
            ],
            Self::GlobalVariable => fields![
                "scope" Reference;!, "name" Text, "linkageName" Text, "file" Reference, "line" Unsigned,
                "type" Reference, "isLocal" Bool;!, "isDefinition" Bool;!, "variable" Reference, "declaration" Reference
            ],
            Self::LocalVariable => fields![
                "tag" Tag(0), "scope" Reference;!, "name" Text, "file" Reference, "line" Unsigned, "type" Reference,
                "arg" Unsigned, "flags" FlagSet
            ],
            Self::Expression => &[],
            Self::ImportedEntity => fields![
                "tag" Tag(0), "scope" Reference;!, "entity" Reference, "line" Unsigned, "name" Text
            ],
        }
    }

    /// The fields that text puts first. The rest follow in record order.
    pub(crate) const fn leading_fields(self) -> &'static [&'static str] {
        match self {
            Self::Enumerator | Self::Namespace => &["name"],
            Self::DerivedType | Self::CompositeType => &["tag", "name", "scope"],
            Self::Subprogram | Self::GlobalVariable => &["name", "linkageName"],
            Self::LocalVariable => &["tag", "name", "arg"],
            Self::ImportedEntity => &["tag", "name"],
            _ => &[],
        }
    }
}

impl Metadata {
    /// The fields of a debug node in record order; nothing for other metadata.
    pub(crate) fn debug_fields(&self, id: MdId) -> impl Iterator<Item = (&'static Field, FieldValue)> + '_ {
        let (fields, operands, numbers) = match self.get(id) {
            Md::Debug { kind, operands, numbers, .. } => (kind.fields(), operands, numbers),
            _ => Default::default(),
        };
        let (mut operands, mut numbers) = (operands.iter().copied(), numbers.iter().copied());
        fields.iter().map(move |field| match field.is_reference() {
            true => (field, FieldValue::Operand(operands.next().flatten())),
            false => (field, FieldValue::Number(numbers.next().unwrap_or(0))),
        })
    }

    pub fn debug_kind(&self, id: MdId) -> Option<DebugKind> {
        match self.get(id) {
            Md::Debug { kind, .. } => Some(kind),
            _ => None,
        }
    }

    /// A reference or string field of a debug node, by its name in text, such as `scope`.
    pub fn debug_operand(&self, id: MdId, name: &str) -> Option<MdId> {
        *self.operands(id).get(self.debug_kind(id)?.field_names()[0].position(name)?)?
    }

    /// A numeric field of a debug node, by its name in text, such as `line`.
    pub fn debug_number(&self, id: MdId, name: &str) -> Option<u64> {
        let Md::Debug { kind, numbers, .. } = self.get(id) else { return None };
        numbers.get(kind.field_names()[1].position(name)?).copied()
    }

    /// A debug node with the fields named as in text. The others are null or zero.
    pub fn debug_node(&mut self, kind: DebugKind, operands: &[(&str, MdId)], numbers: &[(&str, u64)]) -> MdId {
        self.new_debug_node(kind, operands, numbers, Sharing::Interned)
    }

    /// Sets a reference field of a node that is not [`Sharing::Interned`], which is how cycles are made.
    pub fn set_debug_operand(&mut self, id: MdId, name: &str, operand: MdId) {
        let kind = self.debug_kind(id).expect("it is a debug node");
        self.set_operand(id, kind.field_names()[0].expect(name), operand);
    }

    /// As [`Self::debug_node`], with a choice of whether an equal node will do.
    pub fn new_debug_node(
        &mut self,
        kind: DebugKind,
        operands: &[(&str, MdId)],
        numbers: &[(&str, u64)],
        sharing: Sharing,
    ) -> MdId {
        let [reference_names, number_names] = kind.field_names();
        let (mut all_operands, mut all_numbers) = ([None; MOST_FIELDS], [0; MOST_FIELDS]);
        operands.iter().for_each(|&(name, operand)| all_operands[reference_names.expect(name)] = Some(operand));
        numbers.iter().for_each(|&(name, number)| all_numbers[number_names.expect(name)] = number);
        let (operands, numbers) = (&all_operands[..reference_names.count], &all_numbers[..number_names.count]);
        let node = Md::Debug { kind, operands, numbers, distinct: sharing == Sharing::Distinct };
        if sharing == Sharing::Interned { self.intern(node) } else { self.push(node) }
    }

    /// A `DILocation`, to attach as [`MdKind::DBG`](super::MdKind::DBG).
    pub fn location(&mut self, line: u64, column: u64, scope: MdId, inlined_at: Option<MdId>) -> MdId {
        self.new_location([line, column], scope, inlined_at, Sharing::Interned)
    }

    /// As [`Self::location`], with a choice of whether an equal one will do.
    pub fn new_location(
        &mut self,
        line_and_column: [u64; 2],
        scope: MdId,
        inlined_at: Option<MdId>,
        sharing: Sharing,
    ) -> MdId {
        let (operands, distinct) = (&[Some(scope), inlined_at], sharing == Sharing::Distinct);
        self.intern(Md::Debug { kind: DebugKind::Location, operands, numbers: &line_and_column, distinct })
    }
}

#[test]
fn no_two_names_of_fields_have_one_key() {
    let names: Vec<_> =
        (0..64).filter_map(DebugKind::from_code).flat_map(DebugKind::fields).map(|field| field.name).collect();
    for (first, second) in names.iter().flat_map(|first| names.iter().map(move |second| (first, second))) {
        assert_eq!(FieldNames::key(first) == FieldNames::key(second), first == second, "{first} and {second}");
    }
}
