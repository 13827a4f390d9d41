//! The macros that exist before the first line: DXC's own, and those from `-D`.

use std::fmt::Write;

use hlslc_source::{Code, Reported, Span, Symbol, Text};
use hlslc_spec::{Options, Stage};

use crate::literal::{quote, unescape};
use crate::macros::{Macro, MacroKind};
use crate::preprocessor::{Frame, Preprocessor};
use crate::token::{Token, TokenKind};

/// A macro or operator whose value the preprocessor works out at each use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dynamic {
    Defined,
    Line,
    File,
    BaseFile,
    IncludeLevel,
    Counter,
    Pragma,
    HasInclude,
    HasAttribute,
    HasCppAttribute,
    /// Another feature test of Clang's, whose answer here is always no.
    HasFeature,
}

pub(crate) const DYNAMIC_MACROS: &[(&str, Dynamic)] = &[
    ("defined", Dynamic::Defined),
    ("__LINE__", Dynamic::Line),
    ("__FILE__", Dynamic::File),
    ("__BASE_FILE__", Dynamic::BaseFile),
    ("__INCLUDE_LEVEL__", Dynamic::IncludeLevel),
    ("__COUNTER__", Dynamic::Counter),
    ("_Pragma", Dynamic::Pragma),
    ("__has_include", Dynamic::HasInclude),
    ("__has_feature", Dynamic::HasFeature),
    ("__has_extension", Dynamic::HasFeature),
    ("__has_attribute", Dynamic::HasAttribute),
    ("__has_builtin", Dynamic::HasFeature),
    ("__has_cpp_attribute", Dynamic::HasCppAttribute),
    ("__has_declspec_attribute", Dynamic::HasFeature),
    ("__has_warning", Dynamic::HasFeature),
];

/// The date and time are fixed so that builds are reproducible.
const CONSTANT_MACROS: &[(&str, &str)] = &[
    ("__hlsl_dx_compiler", "1"),
    ("__hlslc__", "1"),
    ("__DXC_VERSION_MAJOR", "1"),
    ("__DXC_VERSION_MINOR", "9"),
    ("__DXC_VERSION_RELEASE", "2602"),
    ("__DXC_VERSION_COMMITS", "17"),
    ("__clang__", "1"),
    ("__llvm__", "1"),
    ("__clang_major__", "3"),
    ("__clang_minor__", "7"),
    ("__clang_patchlevel__", "0"),
    ("__clang_version__", "\"3.7\""),
    ("__VERSION__", "\"4.2.1 Compatible hlslc\""),
    ("__GNUC__", "4"),
    ("__GNUC_MINOR__", "2"),
    ("__GNUC_PATCHLEVEL__", "1"),
    ("__BYTE_ORDER__", "1234"),
    ("__ORDER_LITTLE_ENDIAN__", "1234"),
    ("__ORDER_BIG_ENDIAN__", "4321"),
    ("__LITTLE_ENDIAN__", "1"),
    ("__FLT_RADIX__", "2"),
    ("__FLT_MAX__", "3.40282347e+38F"),
    ("__FLT_MIN__", "1.17549435e-38F"),
    ("__FLT_EPSILON__", "1.19209290e-7F"),
    ("__DBL_MAX__", "1.7976931348623157e+308"),
    ("__DBL_MIN__", "2.2250738585072014e-308"),
    ("__DBL_EPSILON__", "2.2204460492503131e-16"),
    ("__FLT_DENORM_MIN__", "1.40129846e-45F"),
    ("__FLT_DIG__", "6"),
    ("__FLT_DECIMAL_DIG__", "9"),
    ("__FLT_MANT_DIG__", "24"),
    ("__FLT_MAX_EXP__", "128"),
    ("__FLT_MAX_10_EXP__", "38"),
    ("__FLT_MIN_EXP__", "(-125)"),
    ("__FLT_MIN_10_EXP__", "(-37)"),
    ("__FLT_HAS_DENORM__", "1"),
    ("__FLT_HAS_INFINITY__", "1"),
    ("__FLT_HAS_QUIET_NAN__", "1"),
    ("__DBL_DENORM_MIN__", "4.9406564584124654e-324"),
    ("__DBL_DIG__", "15"),
    ("__DBL_DECIMAL_DIG__", "17"),
    ("__DBL_MANT_DIG__", "53"),
    ("__DBL_MAX_EXP__", "1024"),
    ("__DBL_MAX_10_EXP__", "308"),
    ("__DBL_MIN_EXP__", "(-1021)"),
    ("__DBL_MIN_10_EXP__", "(-307)"),
    ("__DBL_HAS_DENORM__", "1"),
    ("__DBL_HAS_INFINITY__", "1"),
    ("__DBL_HAS_QUIET_NAN__", "1"),
    ("__TIMESTAMP__", "\"\""),
    ("__DATE__", "\"Jan  1 1970\""),
    ("__TIME__", "\"00:00:00\""),
];

const STAGE_MACROS: &[(&str, Stage)] = &[
    ("__SHADER_STAGE_PIXEL", Stage::Pixel),
    ("__SHADER_STAGE_VERTEX", Stage::Vertex),
    ("__SHADER_STAGE_GEOMETRY", Stage::Geometry),
    ("__SHADER_STAGE_HULL", Stage::Hull),
    ("__SHADER_STAGE_DOMAIN", Stage::Domain),
    ("__SHADER_STAGE_COMPUTE", Stage::Compute),
    ("__SHADER_STAGE_LIBRARY", Stage::Library),
    ("__SHADER_STAGE_MESH", Stage::Mesh),
    ("__SHADER_STAGE_AMPLIFICATION", Stage::Amplification),
];

impl Preprocessor<'_> {
    pub(crate) fn predefine(&mut self, options: &Options) -> Result<(), Reported> {
        for &(name, value) in CONSTANT_MACROS {
            self.define_constant(name, value);
        }
        let target = [
            ("__SHADER_TARGET_STAGE", options.profile.stage as u8),
            ("__SHADER_TARGET_MAJOR", options.profile.model.major),
            ("__SHADER_TARGET_MINOR", options.profile.model.minor),
        ];
        for (name, value) in STAGE_MACROS.iter().map(|&(name, stage)| (name, stage as u8)).chain(target) {
            self.define_constant(name, &value.to_string());
        }
        self.define_constant("__HLSL_VERSION", &options.hlsl_version.name().replace('x', "9"));
        if options.native_16bit {
            self.define_constant("__HLSL_ENABLE_16_BIT", "1");
        }
        if let Some(vulkan) = &options.vulkan {
            let version = vulkan.environment.spirv_version();
            self.define_constant("__spirv__", "1");
            self.define_constant("__SPIRV_MAJOR_VERSION__", &version.major.to_string());
            self.define_constant("__SPIRV_MINOR_VERSION__", &version.minor.to_string());
        }
        self.enter_command_line()
    }

    fn define_constant(&mut self, name: &str, value: &str) {
        let mut rest = value;
        let tokens = std::iter::from_fn(|| {
            let (kind, length) = (!rest.is_empty()).then(|| crate::lexer::scan(rest))?;
            let spelling;
            (spelling, rest) = rest.split_at(length);
            let symbol = if kind.punctuation().is_some() { Symbol::EMPTY } else { self.names.intern(spelling) };
            Some(Token { kind, symbol, ..Token::END })
        });
        let body = self.macros.bodies.add(tokens);
        self.macros.define(self.names.intern(name), Macro { kind: MacroKind::Object, body, span: Span::NONE });
    }

    /// Reads the `-D` options as a file of `#define` lines, ahead of the source.
    fn enter_command_line(&mut self) -> Result<(), Reported> {
        if self.settings.defines.is_empty() {
            return Ok(());
        }
        let mut text = String::new();
        for define in &self.settings.defines {
            let line = define.lines().next().unwrap_or_default();
            let (name, value) = line.split_once('=').unwrap_or((line, "1"));
            // The empty line ends a value that ends in a backslash.
            let _ =
                writeln!(text, "#define {name} {value}{}", if value.trim_end().ends_with('\\') { "\n" } else { "" });
        }
        let frame =
            Frame::open(crate::COMMAND_LINE.into(), Text::new(text), Span::NONE, self.sources, self.diagnostics)?;
        self.enter(frame);
        Ok(())
    }

    /// The token that a dynamic macro stands for, if any.
    pub(crate) fn expand_dynamic(&mut self, name: Token, dynamic: Dynamic) -> Result<Option<Token>, Reported> {
        if !matches!(dynamic, Dynamic::Defined | Dynamic::HasFeature) {
            self.macros.stop_watching();
        }
        let offset = self.macros.call_ends.get(&name.start).copied().unwrap_or(name.start);
        let position = self.sources.position(offset).filter(|_| matches!(dynamic, Dynamic::Line | Dynamic::File));
        let number = |value: u32| (TokenKind::Number, value.to_string());
        let (kind, text) = match dynamic {
            Dynamic::Defined if !self.macros.in_condition => return Ok(Some(name)),
            Dynamic::Defined => number(self.defined_operand(name)?.into()),
            Dynamic::Line => number(position.map_or(0, |position| position.line)),
            Dynamic::File => (TokenKind::String, quote(position.map_or("", |position| position.file))),
            Dynamic::BaseFile => {
                let main = self.outer_frames.first().unwrap_or(&self.frame);
                (TokenKind::String, quote(&self.sources.file(main.file).name))
            }
            Dynamic::IncludeLevel => number(self.outer_frames.len() as u32),
            Dynamic::Counter => {
                self.macros.counter += 1;
                number(self.macros.counter - 1)
            }
            Dynamic::HasInclude => {
                let operand = self.parenthesized(name)?;
                number(self.has_include(name, &operand)?.into())
            }
            // Of the attributes that HLSL has, DXC admits to those that GCC has too.
            Dynamic::HasAttribute => {
                let operand = self.parenthesized(name)?;
                number(
                    matches!(operand[..], [only] if ["noinline", "flatten"].contains(&self.text(only.symbol))).into(),
                )
            }
            Dynamic::HasCppAttribute => match self.parenthesized(name)?[..] {
                [scope, _, last] if self.text(scope.symbol) == "vk" => {
                    number((self.is_vulkan_attribute)(self.text(last.symbol)).into())
                }
                _ => number(0),
            },
            Dynamic::HasFeature => self.parenthesized(name).map(|_| number(0))?,
            Dynamic::Pragma => return self.pragma_operator(name).map(|()| None),
        };
        Ok(Some(name.replaced(kind, self.names.intern(&text))))
    }

    fn defined_operand(&mut self, operator: Token) -> Result<bool, Reported> {
        let mut name = self.next_unexpanded()?;
        let is_parenthesized = name.kind == TokenKind::OpenParen;
        if is_parenthesized {
            name = self.next_unexpanded()?;
        }
        if name.kind != TokenKind::Identifier {
            return Err(self.error(Code::InvalidCondition, name, "macro name must be an identifier"));
        }
        if is_parenthesized && self.next_unexpanded()?.kind != TokenKind::CloseParen {
            return Err(self.error(Code::InvalidCondition, operator, "missing ')' after 'defined'"));
        }
        Ok(self.macros.is_defined(name.symbol))
    }

    fn pragma_operator(&mut self, name: Token) -> Result<(), Reported> {
        let operand = self.parenthesized(name)?;
        let [Token { kind: TokenKind::String, symbol, .. }] = self.expand_all(&operand)?[..] else {
            return Err(self.error(Code::InvalidPragma, name, "_Pragma takes a parenthesized string literal"));
        };
        let text = unescape(self.text(symbol));
        let mut cursor = crate::lexer::Cursor::new(0);
        let tokens = std::iter::repeat_with(|| cursor.next(&text, self.names));
        let tokens = tokens.take_while(|token| token.kind != TokenKind::End);
        let tokens: Vec<_> = tokens.map(|token| Token { start: name.start, extent: name.extent, ..token }).collect();
        self.pragma(&tokens)
    }
}
