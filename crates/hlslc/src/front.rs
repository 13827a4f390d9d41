//! Parses and checks the tokens of a source, from the start or from where an earlier compilation left off.

use std::ops::Range;
use std::sync::Arc;

use hlslc_hl::Program;
use hlslc_hl::outline::Outline;
use hlslc_preprocess::Tokens;
use hlslc_sema::Declarations;
use hlslc_source::{Diagnostic, Diagnostics, Freeze, Interner, Reported};
use hlslc_spec::{Options, Orientation};
use hlslc_syntax::{Ast, Standard, Syntax};

use crate::Session;

/// All that parsing and checking the declarations of a source depend on, besides its tokens.
#[derive(Clone, PartialEq)]
pub(crate) struct Dialect {
    options: Options,
    standard: Standard,
    wants_extra_warnings: bool,
    wants_outline: bool,
}

/// The first declarations of a source, parsed and checked without an error.
#[derive(Clone)]
pub(crate) struct Beginning {
    syntax: Syntax,
    declarations: Declarations,
    outline: Option<Outline>,
    /// All the parser's come before any of the checker's, so they are kept apart.
    warnings: [Vec<Diagnostic>; 2],
}

#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub tokens: &'a Tokens,
    /// Each such pragma, with the index of the next token.
    pub pack_matrix: &'a [(usize, Orientation)],
}

/// A source that has been parsed.
pub(crate) struct Parsed {
    ast: Ast,
    pub outline: Option<Outline>,
    dialect: Dialect,
    declarations: Declarations,
    warnings: Vec<Diagnostic>,
}

/// The `#pragma pack_matrix` directives of a source, as they apply to a part of its tokens.
fn pack_matrix_within(source: &[(usize, Orientation)], tokens: Range<usize>) -> Vec<(usize, Orientation)> {
    let applying = source.iter().filter(|pragma| pragma.0 < tokens.end);
    applying.map(|&(index, orientation)| (index.saturating_sub(tokens.start), orientation)).collect()
}

impl Beginning {
    pub fn empty(names: Interner, dialect: &Dialect) -> Self {
        let syntax = Syntax::new(dialect.standard.clone());
        let outline = dialect.wants_outline.then(Outline::default);
        Beginning { syntax, declarations: Declarations::new(names), outline, warnings: Default::default() }
    }

    /// Goes on through some of the leading passages of `source`, which start at the token `first`. Gives the outcome ready
    /// to share, after about how many bytes it adds.
    pub fn extended(
        self,
        source: Source<'_>,
        passages: Range<usize>,
        first: usize,
        dialect: &Dialect,
    ) -> Option<(usize, Arc<Self>)> {
        let Beginning { syntax, mut declarations, mut outline, mut warnings } = self;
        let mut diagnostics = [(); 3].map(|()| Diagnostics::default());
        diagnostics.iter_mut().for_each(|list| list.wants_extra_warnings = dialect.wants_extra_warnings);
        let [of_parser, of_checker, scratch] = &mut diagnostics;
        let names = declarations.names_mut();
        let tokens = source.tokens.of_leading(passages, names);
        let pack_matrix = pack_matrix_within(source.pack_matrix, first..first + tokens.len() - 1);
        let syntax = syntax.parse(tokens, &pack_matrix, names, &dialect.options, of_parser).ok()?;
        of_parser.check().ok()?;
        let declarations = declarations.add(&syntax.ast, &dialect.options, of_checker);
        of_checker.check().ok()?;
        warnings.iter_mut().zip([of_parser, of_checker]).for_each(|(all, new)| all.extend_from_slice(new.as_slice()));
        outline.iter_mut().for_each(|outline| hlslc_sema::extend_outline(outline, &syntax.ast));
        let mut beginning = Beginning { syntax, declarations, outline, warnings };
        let bytes = beginning.freeze();
        beginning.declarations.prepare_to_share(&beginning.syntax.ast, &dialect.options, scratch);
        Some((bytes, Arc::new(beginning)))
    }

    fn freeze(&mut self) -> usize {
        const WARNING_BYTES: usize = 256;
        let warnings = self.warnings.iter().flatten().count() * WARNING_BYTES;
        self.syntax.freeze() + self.declarations.freeze() + self.outline.as_mut().map_or(0, Freeze::freeze) + warnings
    }
}

/// `names` are those of the preprocessor.
pub(crate) fn parse(
    tokens: Tokens,
    pack_matrix: &[(usize, Orientation)],
    mut names: Interner,
    options: &Options,
    wants_outline: bool,
    session: Option<&Session>,
    diagnostics: &mut Diagnostics,
) -> Result<Parsed, Reported> {
    let dialect = Dialect {
        options: options.for_declarations(),
        standard: Standard::named(|word| tokens.has_word(word, &names), options),
        wants_extra_warnings: diagnostics.wants_extra_warnings,
        wants_outline,
    };
    let count = tokens.len();
    let resumed =
        session.and_then(|session| session.checkpoints().resume(Source { tokens: &tokens, pack_matrix }, &dialect));
    let (beginning, tokens) = match resumed {
        Some((mut beginning, passages)) => {
            let rest = tokens.into_rest(passages, &names, beginning.declarations.names_mut());
            (beginning, rest)
        }
        None => {
            let all = tokens.into_vec(&mut names);
            (Beginning::empty(names, &dialect), all)
        }
    };
    let Beginning { syntax, mut declarations, mut outline, warnings: [of_parser, warnings] } = beginning;
    of_parser.into_iter().for_each(|warning| _ = diagnostics.report(warning));
    let pack_matrix = pack_matrix_within(pack_matrix, count - tokens.len()..count);
    let syntax = syntax.parse(tokens, &pack_matrix, declarations.names_mut(), &dialect.options, diagnostics)?;
    outline.iter_mut().for_each(|outline| hlslc_sema::extend_outline(outline, &syntax.ast));
    Ok(Parsed { ast: syntax.ast, outline, dialect, declarations, warnings })
}

impl Parsed {
    /// Unless the caller `wants_every_body`, the program may lack some that cannot run.
    pub fn check(
        self,
        options: &Options,
        wants_every_body: bool,
        diagnostics: &mut Diagnostics,
    ) -> Result<Program, Reported> {
        let Parsed { ast, dialect, declarations, warnings, .. } = self;
        warnings.into_iter().for_each(|warning| _ = diagnostics.report(warning));
        declarations.add(&ast, &dialect.options, diagnostics).finish(&ast, options, wants_every_body, diagnostics)
    }
}
