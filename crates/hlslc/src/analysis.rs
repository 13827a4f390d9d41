//! The front end on its own, for the language server: diagnostics without code, and questions about a name.
//!
//! Its answers are values of the crates `hlslc-source`, `hlslc-hl` and `hlslc-sema`, and change with those.

use std::sync::Arc;

use hlslc_hl::Module;
use hlslc_preprocess::{Preprocessed, Request, Settings, Token, TokenKind};
use hlslc_sema::inquiry::{self, Answer, Mention, Question};
use hlslc_source::{Diagnostic, Diagnostics, Interner, Reported, SourceMap, Span};
use hlslc_syntax::ast::{Ast, Name};

use crate::macro_trace::MacroTrace;
use crate::{FileProvider, Options, Session, front, stack};

/// What a whole compilation of the file at `path` reports, and the files that the spans are in.
pub fn diagnose(path: &str, options: &Options, files: &dyn FileProvider) -> (Arc<SourceMap>, Vec<Diagnostic>) {
    let found = crate::compile_file(path, options, files).diagnostics;
    (
        found.first().map(|first| first.sources.clone()).unwrap_or_default(),
        found.into_iter().map(|it| it.inner).collect(),
    )
}

/// A source that has been preprocessed, past any missing include.
pub struct Unit<'a> {
    /// Every file that was read.
    pub sources: SourceMap,
    options: &'a Options,
    session: &'a Session,
    source: Preprocessed,
    names: Interner,
    diagnostics: Diagnostics,
}

impl<'a> Unit<'a> {
    /// Preprocesses the file `name`, whose contents are `text`.
    pub fn read(
        name: &str,
        text: String,
        options: &'a Options,
        files: &dyn FileProvider,
        session: &'a Session,
    ) -> Self {
        let (mut sources, mut names, mut diagnostics) = Default::default();
        let settings = Settings { for_editor: true, ..options.preprocessor.clone() };
        let texts = Some(session.texts());
        let request = Request {
            name,
            text,
            options: &options.language,
            settings: &settings,
            files,
            texts,
            for_fingerprint: false,
            is_vulkan_attribute: hlslc_sema::inquiry::is_vulkan_attribute,
        };
        let source = hlslc_preprocess::preprocess(request, &mut sources, &mut names, &mut diagnostics);
        Unit { sources, options, session, source, names, diagnostics }
    }

    /// The name in each `#define`, in order.
    pub fn macros(&self) -> &[Span] {
        &self.source.macros
    }

    /// Where the word `text` is left after preprocessing.
    pub fn offsets_of<'s>(&'s self, text: &'s str) -> impl Iterator<Item = u32> {
        self.source.tokens.offsets_of(text, &self.names)
    }

    /// What a compilation would report before it generates code. The entry point is looked at only `with_entry`.
    pub fn check(&mut self, with_entry: bool) -> Vec<Diagnostic> {
        self.diagnostics.wants_extra_warnings = self.options.warnings.wants_extra(&self.source.warnings);
        // Whichever phase failed has said why.
        let _ = stack::run(self.stack_needed(), || self.run_checks(with_entry));
        self.options.warnings.finalize(self.diagnostics.as_slice(), &self.source.warnings, &self.macro_trace())
    }

    fn macro_trace(&self) -> MacroTrace<'_> {
        MacroTrace { sources: &self.sources, defined: &self.source.macros, undefined: &self.source.undefined_macros }
    }

    /// Where `word` is written, if it comes from the body of the macro that is used at `offset`.
    pub fn spelling_in_macro(&self, word: &str, offset: u32) -> Option<Span> {
        self.macro_trace().spelling(word, offset)
    }

    fn run_checks(&mut self, with_entry: bool) -> Result<(), Reported> {
        let Unit { options: Options { language, .. }, session, source, names, diagnostics, .. } = self;
        diagnostics.check()?;
        let (tokens, names) = (std::mem::take(&mut source.tokens), std::mem::take(names));
        let parsed = front::parse(tokens, &source.pack_matrix, names, language, false, Some(session), diagnostics)?;
        let program = parsed.check(language, false, diagnostics)?;
        let mut module = hlslc_interface::describe_globals(program, language.clone(), diagnostics);
        if with_entry {
            hlslc_d3d12::describe(&mut module, diagnostics)?;
        } else {
            hlslc_d3d12::check_globals(&module, diagnostics);
        }
        Ok(())
    }

    /// What the word `text` at `offset` means, whatever errors the source has. The module has no entry point.
    pub fn ask(&mut self, offset: u32, text: &str, wants_candidates: bool) -> Option<(Module, Answer)> {
        let name =
            Name { symbol: self.names.intern(text), span: Span { start: offset, end: offset + text.len() as u32 } };
        self.with_lenient_tree(|ast, names, language, sources| {
            let (program, answer) = inquiry::ask(ast, names, language, sources, Question { name, wants_candidates });
            (hlslc_interface::describe_globals(program, language.clone(), &mut Diagnostics::default()), answer)
        })
    }

    /// Every name that can be resolved, in order of offset, whatever errors the source has.
    pub fn mentions(&mut self) -> Vec<Mention> {
        self.with_lenient_tree(|ast, names, language, _| inquiry::mentions(ast, names, language)).unwrap_or_default()
    }

    fn with_lenient_tree<T: Send>(
        &mut self,
        work: impl FnOnce(&Ast, Interner, &hlslc_spec::Options, &SourceMap) -> T + Send,
    ) -> Option<T> {
        let needed = self.stack_needed();
        let Unit { options: Options { language, .. }, source, names, sources, .. } = self;
        let mut tokens = std::mem::take(&mut source.tokens).into_vec(names);
        if tokens.last().is_none_or(|last| last.kind != TokenKind::End) {
            tokens.push(Token::END);
        }
        let answer = || {
            let ast = hlslc_syntax::parse_leniently(tokens, &source.pack_matrix, names, language);
            work(&ast, std::mem::take(names), language, sources)
        };
        stack::run(needed, answer).ok()
    }

    fn stack_needed(&self) -> usize {
        stack::needed_for(&self.source.tokens, &self.names)
    }
}
