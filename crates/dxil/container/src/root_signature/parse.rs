//! The text of a root signature.

use hlslc_dxil::{Numbered, ResourceClass, Resources, register_letter};

use super::keywords::{self, Keywords};
use super::{
    APPEND, DescriptorRange, Error, Parameter, ParameterKind, RootSignature, StaticSampler, UNBOUNDED, Version,
    Visibility, descriptor_name,
};

const PUNCTUATION: [u8; 5] = *b"(),=|";
/// Stands for the register in the list of arguments seen, which it joins without a name.
const REGISTER: &str = "register";

type Parsed<T> = Result<T, Error>;

struct Parser<'a> {
    /// The next token, which is empty at the end.
    token: &'a str,
    rest: &'a str,
    version: Version,
}

/// The arguments that every kind of binding takes.
#[derive(Default)]
struct Placement {
    register: u32,
    space: u32,
    visibility: Option<Visibility>,
}

impl Placement {
    fn parameter(self, kind: ParameterKind) -> Parameter {
        Parameter { kind, visibility: self.visibility.unwrap_or_default() }
    }
}

impl RootSignature {
    /// Reads the text of a `[RootSignature]` attribute, without [verifying](Self::verify) it.
    pub fn parse(text: &str, version: Version) -> Result<RootSignature, Error> {
        let mut parser = Parser::new(text, version);
        let mut signature = RootSignature { version, flags: 0, parameters: Vec::new(), static_samplers: Vec::new() };
        let mut flags = None;
        while !parser.peek().is_empty() {
            let word = parser.next();
            match word.to_ascii_lowercase().as_str() {
                "rootflags" if flags.is_some() => return Err(Error("RootFlags can be given only once".to_owned())),
                "rootflags" => flags = Some(parser.root_flags()?),
                "rootconstants" => signature.parameters.push(parser.constants()?),
                "descriptortable" => signature.parameters.push(parser.table()?),
                "staticsampler" => signature.static_samplers.push(parser.static_sampler()?),
                _ => {
                    let kind = descriptor_kind(word).filter(|&kind| kind != ResourceClass::Sampler);
                    signature
                        .parameters
                        .push(parser.descriptor(kind.ok_or_else(|| unexpected(word, "a root element"))?)?);
                }
            }
            if !parser.peek().is_empty() {
                parser.expect(",")?;
            }
        }
        Ok(RootSignature { flags: flags.unwrap_or(0), ..signature })
    }
}

fn descriptor_kind(word: &str) -> Option<ResourceClass> {
    Resources::CLASSES.into_iter().find(|&kind| descriptor_name(kind).eq_ignore_ascii_case(word))
}

fn unexpected(token: &str, wanted: &str) -> Error {
    Error(match token {
        "" => format!("expected {wanted} at the end of the root signature"),
        _ => format!("expected {wanted}, found '{token}'"),
    })
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, version: Version) -> Self {
        let mut parser = Parser { token: "", rest: text, version };
        parser.next();
        parser
    }

    fn peek(&self) -> &'a str {
        self.token
    }

    #[inline(never)]
    fn next(&mut self) -> &'a str {
        let rest = self.rest.trim_ascii_start();
        let length = rest.bytes().position(|byte| byte.is_ascii_whitespace() || PUNCTUATION.contains(&byte));
        let following;
        (following, self.rest) = rest.split_at(length.map_or(rest.len(), |length| length.max(1)));
        std::mem::replace(&mut self.token, following)
    }

    #[inline(never)]
    fn eat(&mut self, token: &str) -> bool {
        self.peek().eq_ignore_ascii_case(token) && !self.next().is_empty()
    }

    fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { Err(unexpected(self.peek(), &format!("'{token}'"))) }
    }

    fn value<T>(&mut self, wanted: &str, read: impl FnOnce(&str) -> Option<T>) -> Parsed<T> {
        let token = self.next();
        read(token).ok_or_else(|| unexpected(token, wanted))
    }

    fn number(&mut self) -> Parsed<u32> {
        self.value("an unsigned 32-bit decimal number", |token| token.parse().ok())
    }

    fn float(&mut self) -> Parsed<f32> {
        let read = |token: &str| token.strip_suffix(['f', 'F']).unwrap_or(token).parse::<f32>().ok();
        self.value("a floating-point number", |token| read(token).filter(|value| value.is_finite()))
    }

    fn keyword(&mut self, keywords: Keywords) -> Parsed<u32> {
        let token = self.next();
        keywords::find(keywords, token).ok_or_else(|| unexpected(token, &format!("a value such as {}", keywords[0].0)))
    }

    /// `0`, or names joined by `|`.
    fn flags(&mut self, keywords: Keywords) -> Parsed<u32> {
        if self.eat("0") {
            return Ok(0);
        }
        let mut flags = self.keyword(keywords)?;
        while self.eat("|") {
            flags |= self.keyword(keywords)?;
        }
        Ok(flags)
    }

    fn descriptor_flags(&mut self, keywords: Keywords) -> Parsed<u32> {
        match self.version {
            Version::V1_0 => Err(Error("descriptor flags need root signature version 1.1".to_owned())),
            Version::V1_1 => self.flags(keywords),
        }
    }

    fn visibility(&mut self) -> Parsed<Visibility> {
        Ok(Visibility::ALL[self.keyword(keywords::VISIBILITIES)? as usize])
    }

    fn root_flags(&mut self) -> Parsed<u32> {
        self.expect("(")?;
        let flags = self.flags(keywords::ROOT_FLAGS)?;
        self.expect(")").map(|()| flags)
    }

    /// `(register, name = value, ...)` in any order. `other` reads the value of a name, or says that it knows none.
    fn arguments(
        &mut self,
        kind: ResourceClass,
        mut other: impl FnMut(&mut Self, &str) -> Parsed<bool>,
    ) -> Parsed<Placement> {
        let (mut placement, mut seen) = (Placement::default(), Vec::new());
        self.expect("(")?;
        while seen.is_empty() || self.eat(",") {
            let word = self.next();
            let mut name = word.to_ascii_lowercase();
            if !self.eat("=") {
                let register = name.strip_prefix(register_letter(kind)).and_then(|digits| digits.parse().ok());
                placement.register =
                    register.ok_or_else(|| unexpected(word, &format!("a '{}' register", register_letter(kind))))?;
                name = REGISTER.to_owned();
            } else if name == "space" {
                placement.space = self.number()?;
            } else if name == "visibility" {
                placement.visibility = Some(self.visibility()?);
            } else if !other(self, &name)? {
                return Err(Error(format!("'{word}' is not an argument of this element")));
            }
            if seen.contains(&name) {
                return Err(Error(format!("'{name}' can be given only once")));
            }
            seen.push(name);
        }
        self.expect(")")?;
        if !seen.iter().any(|name| name == REGISTER) {
            return Err(Error(format!("each {} needs a '{}' register", descriptor_name(kind), register_letter(kind))));
        }
        Ok(placement)
    }

    fn constants(&mut self) -> Parsed<Parameter> {
        let mut count = None;
        let place @ Placement { register, space, .. } = self.arguments(ResourceClass::CBuffer, |this, name| {
            match name {
                "num32bitconstants" => count = Some(this.number()?),
                _ => return Ok(false),
            }
            Ok(true)
        })?;
        let count = count.ok_or_else(|| Error("RootConstants needs num32BitConstants".to_owned()))?;
        Ok(place.parameter(ParameterKind::Constants { register, space, count }))
    }

    fn descriptor(&mut self, kind: ResourceClass) -> Parsed<Parameter> {
        let mut flags = 0;
        let place @ Placement { register, space, .. } = self.arguments(kind, |this, name| {
            match name {
                "flags" => flags = this.descriptor_flags(keywords::DATA_FLAGS)?,
                _ => return Ok(false),
            }
            Ok(true)
        })?;
        Ok(place.parameter(ParameterKind::Descriptor { kind, register, space, flags }))
    }

    fn table(&mut self) -> Parsed<Parameter> {
        let (mut ranges, mut visibility) = (Vec::new(), None);
        self.expect("(")?;
        while (ranges.is_empty() && visibility.is_none()) || self.eat(",") {
            if visibility.is_none() && self.eat("visibility") {
                self.expect("=")?;
                visibility = Some(self.visibility()?);
            } else {
                let kind = self.value("CBV, SRV, UAV or Sampler", descriptor_kind)?;
                ranges.push(self.range(kind)?);
            }
        }
        self.expect(")")?;
        Ok(Parameter { kind: ParameterKind::Table(ranges), visibility: visibility.unwrap_or_default() })
    }

    fn range(&mut self, kind: ResourceClass) -> Parsed<DescriptorRange> {
        let (mut count, mut flags, mut offset) = (1, 0, APPEND);
        let Placement { register, space, visibility } = self.arguments(kind, |this, name| {
            match name {
                "numdescriptors" => count = if this.eat("unbounded") { UNBOUNDED } else { this.number()? },
                "offset" => offset = if this.eat("DESCRIPTOR_RANGE_OFFSET_APPEND") { APPEND } else { this.number()? },
                "flags" => flags = this.descriptor_flags(keywords::RANGE_FLAGS)?,
                _ => return Ok(false),
            }
            Ok(true)
        })?;
        match visibility {
            Some(_) => Err(Error("visibility belongs to the DescriptorTable, not to one of its ranges".to_owned())),
            None => Ok(DescriptorRange { kind, count, register, space, flags, offset }),
        }
    }

    fn static_sampler(&mut self) -> Parsed<StaticSampler> {
        let mut sampler = StaticSampler {
            filter: keywords::ANISOTROPIC,
            address_modes: [keywords::WRAP; 3],
            max_anisotropy: StaticSampler::MAX_ANISOTROPY,
            comparison: keywords::LESS_EQUAL,
            border_color: keywords::OPAQUE_WHITE,
            max_lod: f32::MAX,
            ..StaticSampler::default()
        };
        let Placement { register, space, visibility } = self.arguments(ResourceClass::Sampler, |this, name| {
            match name {
                "filter" => sampler.filter = this.value("a value such as FILTER_ANISOTROPIC", keywords::find_filter)?,
                "addressu" => sampler.address_modes[0] = this.keyword(keywords::ADDRESS_MODES)?,
                "addressv" => sampler.address_modes[1] = this.keyword(keywords::ADDRESS_MODES)?,
                "addressw" => sampler.address_modes[2] = this.keyword(keywords::ADDRESS_MODES)?,
                "miplodbias" => sampler.mip_lod_bias = this.float()?,
                "maxanisotropy" => sampler.max_anisotropy = this.number()?,
                "comparisonfunc" => sampler.comparison = this.keyword(keywords::COMPARISONS)?,
                "bordercolor" => sampler.border_color = this.keyword(keywords::BORDER_COLORS)?,
                "minlod" => sampler.min_lod = this.float()?,
                "maxlod" => sampler.max_lod = this.float()?,
                _ => return Ok(false),
            }
            Ok(true)
        })?;
        Ok(StaticSampler { register, space, visibility: visibility.unwrap_or_default(), ..sampler })
    }
}
