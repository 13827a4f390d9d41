//! The preprocessor's state and its main loop.
//!
//! Tokens come from a stack of pending tokens, which macros fill, and otherwise from the innermost file.

use std::sync::Arc;

use hlslc_source::{Code, Diagnostics, FileId, Interner, Reported, SourceMap, Span, Symbol, Text};
use hlslc_spec::{Options, Orientation};

use crate::directive::Conditional;
use crate::include::{FileProvider, Guard, HeaderId, Headers};
use crate::lexer::Cursor;
use crate::macros::Macros;
use crate::pragma::WarningPragmas;
use crate::reuse::{KnownText, MacroNames, Recording, Texts};
use crate::token::{Token, TokenKind};
use crate::tokens::Tokens;

/// Few sources are denser than this.
pub(crate) const BYTES_PER_TOKEN: usize = 4;
const MAX_ERRORS: usize = 100;
pub(crate) const MAX_TOKENS: usize = 1 << 25;

/// The options that only the preprocessor reads.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Each as `NAME` or `NAME=value`.
    pub defines: Vec<String>,
    pub include_directories: Vec<String>,
    /// Expand the operands of `##` before pasting them, as FXC does.
    pub legacy_macro_expansion: bool,
    pub ignore_line_directives: bool,
    /// A macro to expand after the last line, into [`Preprocessed::root_signature`].
    pub root_signature_macro: Option<String>,
    /// Keep what [`print`](crate::print) needs.
    pub for_printing: bool,
    /// Go on after a missing include.
    pub for_editor: bool,
}

/// What to preprocess.
pub struct Request<'a> {
    pub name: &'a str,
    pub text: String,
    pub options: &'a Options,
    pub settings: &'a Settings,
    pub files: &'a dyn FileProvider,
    /// What earlier compilations have left, and this one adds to.
    pub texts: Option<&'a Texts>,
    /// Cut the main file into passages even when it is new, so that the [fingerprint](crate::fingerprint) is always the same.
    pub for_fingerprint: bool,
    /// Whether `[[vk::name]]` exists, for `__has_cpp_attribute`.
    pub is_vulkan_attribute: fn(&str) -> bool,
}

/// The outcome of preprocessing, which is partial if errors were reported.
#[derive(Debug, Default)]
pub struct Preprocessed {
    /// Ends with an `End` token.
    pub tokens: Tokens,
    /// Each `#pragma pack_matrix`, with the index of the next token.
    pub pack_matrix: Vec<(usize, Orientation)>,
    pub warnings: WarningPragmas,
    /// The path of each included file, once, in order of first use.
    pub includes: Vec<Arc<str>>,
    /// The expansion of [`Settings::root_signature_macro`], if that is defined.
    pub root_signature: Option<Vec<Token>>,
    /// The name in each `#define` that was carried out, and in each `#undef`.
    pub macros: Vec<Span>,
    pub undefined_macros: Vec<Span>,
    /// The index of the next token, offset and text of each pragma.
    pub(crate) pragmas: Vec<(usize, u32, String)>,
}

/// A file being read.
pub(crate) struct Frame {
    pub file: FileId,
    pub header: Option<HeaderId>,
    pub text: Arc<Text>,
    pub cursor: Cursor,
    pub known: Option<Arc<KnownText>>,
    /// How many conditionals were open when the file began.
    pub outer_conditionals: usize,
    pub guard: Guard,
}

pub(crate) struct Preprocessor<'a> {
    pub settings: &'a Settings,
    pub files: &'a dyn FileProvider,
    pub texts: Option<&'a Texts>,
    pub is_vulkan_attribute: fn(&str) -> bool,
    pub recording: Option<Recording>,
    pub macro_names: MacroNames,
    pub sources: &'a mut SourceMap,
    pub names: &'a mut Interner,
    pub diagnostics: &'a mut Diagnostics,
    pub frame: Frame,
    pub outer_frames: Vec<Frame>,
    pub conditionals: Vec<Conditional>,
    pub headers: Headers,
    pub macros: Macros,
    /// Tokens to read before any more of the file, last first.
    pub pending: Vec<Token>,
    pub output: Preprocessed,
}

/// Runs the preprocessor. Errors go to `diagnostics`, which the caller must check.
pub fn preprocess(
    request: Request<'_>,
    sources: &mut SourceMap,
    names: &mut Interner,
    diagnostics: &mut Diagnostics,
) -> Preprocessed {
    let Request { name, text, options, settings, files, texts, for_fingerprint, is_vulkan_attribute } = request;
    let mut output = Preprocessed::default();
    output.tokens.own_mut().reserve(text.len() / BYTES_PER_TOKEN + 1);
    let Ok(frame) = Frame::open(name.into(), Text::new(text), Span::NONE, sources, diagnostics) else {
        return Preprocessed::default();
    };
    let mut preprocessor = Preprocessor {
        settings,
        files,
        texts,
        is_vulkan_attribute,
        recording: None,
        macro_names: MacroNames::default(),
        macros: Macros::new(names),
        sources,
        names,
        diagnostics,
        frame: Frame { known: texts.and_then(|texts| texts.find(&frame.text, !for_fingerprint)), ..frame },
        outer_frames: Vec::new(),
        conditionals: Vec::new(),
        headers: Headers::default(),
        pending: Vec::new(),
        output,
    };
    // A fatal error has been reported, and what was gathered before it is still wanted.
    let _ = preprocessor.predefine(options).and_then(|()| preprocessor.run());
    if let Some(texts) = texts {
        texts.trim();
        preprocessor.anchor_offsets();
    }
    preprocessor.output
}

impl Frame {
    pub fn open(
        name: Arc<str>,
        text: Arc<Text>,
        included_at: Span,
        sources: &mut SourceMap,
        diagnostics: &mut Diagnostics,
    ) -> Result<Frame, Reported> {
        let Some(file) = sources.add(name, text.clone(), included_at) else {
            return Err(diagnostics.error(Code::SourceLimit, included_at, "the source with its includes exceeds 4 GB"));
        };
        let cursor = Cursor::new(sources.file(file).start);
        Ok(Frame { file, header: None, text, cursor, known: None, outer_conditionals: 0, guard: Guard::Unseen })
    }

    pub fn unread_bytes(&self) -> usize {
        self.text.len() - self.cursor.index
    }
}

impl Preprocessor<'_> {
    fn run(&mut self) -> Result<(), Reported> {
        self.start_stretch();
        loop {
            let token = match self.next_pending() {
                Some(token) => token,
                None => {
                    self.copy_plain_tokens();
                    let token = self.next_in_file();
                    if token.starts_directive() {
                        self.directive_between_tokens(token)?;
                        self.check_error_limit()?;
                        continue;
                    }
                    token
                }
            };
            let Some(token) = self.expand(token)? else { continue };
            if token.kind == TokenKind::End {
                self.frame.cursor.return_to(token);
                self.finish_stretch();
                if self.leave_file() {
                    self.start_stretch();
                    continue;
                }
                // Errors at the end belong to the last line, not to the empty one after its line break.
                let start = token.start - u32::from(self.frame.text.ends_with('\n'));
                self.output.tokens.own_mut().push(Token { start, ..token });
                return self.expand_root_signature_macro();
            }
            self.output.tokens.own_mut().push(token);
            if self.output.tokens.len() > MAX_TOKENS {
                return Err(self.error(
                    Code::SourceLimit,
                    token,
                    format!("the source has more than {MAX_TOKENS} tokens"),
                ));
            }
        }
    }

    /// The hot loop: moves tokens from the file to the output until one needs attention.
    #[inline(never)]
    fn copy_plain_tokens(&mut self) {
        let Frame { text, cursor, guard, .. } = &mut self.frame;
        let (macros, tokens) = (&self.macros, self.output.tokens.own_mut());
        let count_before = tokens.len();
        let is_plain = |token: Token| {
            !matches!(token.kind, TokenKind::Hash | TokenKind::End) && !macros.may_be_defined(token.symbol)
        };
        cursor.copy_while(text, self.names, tokens, is_plain);
        if tokens.len() > count_before {
            guard.see_content();
        }
    }

    /// The next token before expansion, with directives carried out. Stops at the end of each file.
    pub fn next_unexpanded(&mut self) -> Result<Token, Reported> {
        loop {
            if let Some(token) = self.next_pending() {
                return Ok(token);
            }
            let token = self.next_in_file();
            if !token.starts_directive() {
                return Ok(token);
            }
            self.directive()?;
            self.check_error_limit()?;
        }
    }

    #[inline]
    fn next_pending(&mut self) -> Option<Token> {
        loop {
            let token = self.pending.pop()?;
            if token.kind != TokenKind::MacroEnd {
                return Some(token);
            }
            self.macros.set_expanding(token.symbol, false);
        }
    }

    #[inline]
    fn next_in_file(&mut self) -> Token {
        let token = self.frame.cursor.next(&self.frame.text, self.names);
        if token.kind != TokenKind::End && !token.starts_directive() {
            self.frame.guard.see_content();
        }
        token
    }

    pub fn check_error_limit(&self) -> Result<(), Reported> {
        if self.diagnostics.error_count() < MAX_ERRORS { Ok(()) } else { Err(Reported) }
    }

    /// Ends the current file, and says whether reading goes on in another.
    fn leave_file(&mut self) -> bool {
        if let Some(offset) = self.frame.cursor.open_comment {
            self.diagnostics.error(Code::UnterminatedComment, Span::at(offset), "unterminated /* comment");
        }
        for conditional in self.conditionals.drain(self.frame.outer_conditionals..) {
            self.diagnostics.error(Code::UnbalancedConditional, conditional.span, "unterminated conditional directive");
        }
        self.headers.finish(&self.frame);
        let Some(outer) = self.outer_frames.pop() else { return false };
        self.frame = outer;
        self.output.warnings.resume_at(self.frame.cursor.offset());
        true
    }

    fn expand_root_signature_macro(&mut self) -> Result<(), Reported> {
        let Some(name) = &self.settings.root_signature_macro else { return Ok(()) };
        if let Some(name) = self.names.find(name).and_then(|name| self.macros.name_token(name)) {
            self.output.root_signature = Some(self.expand_all(&[name])?);
        }
        Ok(())
    }

    pub fn next_in_line(&mut self) -> Token {
        self.frame.cursor.next_in_line(&self.frame.text, self.names)
    }

    /// The remaining tokens of the directive.
    pub fn rest_of_line(&mut self) -> Vec<Token> {
        std::iter::from_fn(|| Some(self.next_in_line()).filter(|token| token.kind != TokenKind::End)).collect()
    }

    pub fn skip_line(&mut self) {
        self.frame.cursor.skip_line(&self.frame.text);
    }

    pub fn text(&self, symbol: Symbol) -> &str {
        self.names.text(symbol)
    }

    pub fn error(&mut self, code: Code, token: Token, message: impl Into<String>) -> Reported {
        let stray = (token.kind == TokenKind::Unknown).then(|| self.text(token.symbol).chars().next()).flatten();
        match stray.filter(|character| !character.is_ascii()) {
            Some(character) => {
                self.diagnostics.error(Code::StrayCharacter, token.span(), crate::describe_stray(character))
            }
            None => self.diagnostics.error(code, token.span(), message),
        }
    }
}
