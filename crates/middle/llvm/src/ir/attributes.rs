//! Attributes of functions, results and parameters. The usual sets are plain bits and allocate nothing.

use super::instruction::keywords;

keywords! {
    /// An attribute without a value. They are listed as in LLVM's own enumeration, which is the order of text.
    Attribute {
        AlwaysInline = 2 "alwaysinline", Builtin = 35 "builtin", ByVal = 3 "byval", InAlloca = 38 "inalloca",
        Cold = 36 "cold", Convergent = 43 "convergent", InlineHint = 4 "inlinehint", InReg = 5 "inreg",
        JumpTable = 40 "jumptable", MinSize = 6 "minsize", Naked = 7 "naked", Nest = 8 "nest", NoAlias = 9 "noalias",
        NoBuiltin = 10 "nobuiltin", NoCapture = 11 "nocapture", NoDuplicate = 12 "noduplicate",
        NoImplicitFloat = 13 "noimplicitfloat", NoInline = 14 "noinline", NonLazyBind = 15 "nonlazybind",
        NonNull = 39 "nonnull", NoRedZone = 16 "noredzone", NoReturn = 17 "noreturn", NoUnwind = 18 "nounwind",
        OptSize = 19 "optsize", OptNone = 37 "optnone", ReadNone = 20 "readnone", ReadOnly = 21 "readonly",
        ArgMemOnly = 45 "argmemonly", Returned = 22 "returned", ReturnsTwice = 23 "returns_twice",
        SignExt = 24 "signext", Ssp = 26 "ssp", SspReq = 27 "sspreq", SspStrong = 28 "sspstrong",
        SafeStack = 44 "safestack", StructRet = 29 "sret", SanitizeAddress = 30 "sanitize_address",
        SanitizeThread = 31 "sanitize_thread", SanitizeMemory = 32 "sanitize_memory", UwTable = 33 "uwtable",
        ZeroExt = 34 "zeroext",
    }
}

/// The attributes of one function, result or parameter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AttributeSet {
    bits: u64,
    /// `align N`, or 0.
    pub align: u32,
    /// `dereferenceable(N)`, or 0.
    pub dereferenceable: u64,
    /// `"key"="value"` pairs, sorted by key. The value may be empty.
    strings: Vec<(String, String)>,
}

impl AttributeSet {
    pub fn of(attributes: &[Attribute]) -> AttributeSet {
        let bits = attributes.iter().fold(0, |bits, &attribute| bits | 1 << attribute as u64);
        AttributeSet { bits, ..AttributeSet::default() }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.bits == 0 && self.align == 0 && self.dereferenceable == 0 && self.strings.is_empty()
    }

    #[inline]
    pub fn has(&self, attribute: Attribute) -> bool {
        self.bits >> attribute as u64 & 1 != 0
    }

    pub fn insert(&mut self, attribute: Attribute) {
        self.bits |= 1 << attribute as u64;
    }

    pub fn remove(&mut self, attribute: Attribute) {
        self.bits &= !(1 << attribute as u64);
    }

    /// Adds all of `other`, whose values win.
    pub fn merge(&mut self, other: &AttributeSet) {
        self.bits |= other.bits;
        self.align = if other.align == 0 { self.align } else { other.align };
        self.dereferenceable = if other.dereferenceable == 0 { self.dereferenceable } else { other.dereferenceable };
        other.strings.iter().for_each(|(key, value)| self.set_string(key, value));
    }

    /// The attributes without a value.
    pub fn flags(&self) -> impl Iterator<Item = Attribute> + '_ {
        let end = u64::BITS - self.bits.leading_zeros();
        (self.bits.trailing_zeros()..end)
            .filter(|&code| self.bits >> code & 1 != 0)
            .filter_map(|code| Attribute::from_code(code.into()))
    }

    pub fn strings(&self) -> &[(String, String)] {
        &self.strings
    }

    pub fn string(&self, key: &str) -> Option<&str> {
        self.strings.iter().find(|pair| pair.0 == key).map(|pair| pair.1.as_str())
    }

    pub fn set_string(&mut self, key: &str, value: &str) {
        match self.strings.binary_search_by(|pair| pair.0.as_str().cmp(key)) {
            Ok(index) => self.strings[index].1 = value.to_owned(),
            Err(index) => self.strings.insert(index, (key.to_owned(), value.to_owned())),
        }
    }
}

/// All the attributes of a function or a call.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Attributes {
    pub function: AttributeSet,
    pub result: AttributeSet,
    /// By position; it may stop short of the last parameter.
    pub params: Vec<AttributeSet>,
}

impl Attributes {
    /// Attributes on the function alone.
    pub fn of(function: &[Attribute]) -> Attributes {
        Attributes { function: AttributeSet::of(function), ..Attributes::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.function.is_empty() && self.result.is_empty() && self.params.iter().all(AttributeSet::is_empty)
    }

    /// Keeps no empty sets at the end, so that equal attributes compare equal.
    pub fn set_params(&mut self, params: impl IntoIterator<Item = AttributeSet>) {
        self.params = params.into_iter().collect();
        self.params.truncate(self.params.iter().rposition(|set| !set.is_empty()).map_or(0, |last| last + 1));
    }

    pub fn param_mut(&mut self, position: usize) -> &mut AttributeSet {
        if self.params.len() <= position {
            self.params.resize_with(position + 1, AttributeSet::default);
        }
        &mut self.params[position]
    }
}
