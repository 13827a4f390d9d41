//! Macros as declarations. The compiler says where each is defined, and the text there says the rest.

use hlslc::analysis::Unit;
use hlslc_sema::inquiry::{Declaration, Role};
use hlslc_source::{SourceMap, Span};

const MOST_LINES_SHOWN: usize = 12;

/// The macro that `name` means at `offset`.
pub(crate) fn named(unit: &Unit, name: &str, offset: u32) -> Option<Declaration> {
    let sources = &unit.sources;
    let is_later = |span: Span| span.start > offset && sources.file_at(span.start) == sources.file_at(offset);
    let namesakes = unit.macros().iter().copied().filter(|&span| written(sources, span).0 == name);
    // A macro may use one that is defined after it.
    namesakes.clone().rfind(|&span| !is_later(span)).or(namesakes.clone().next()).map(|span| describe(sources, span))
}

pub(crate) fn all(unit: &Unit) -> impl Iterator<Item = Declaration> {
    unit.macros().iter().rev().map(|&span| describe(&unit.sources, span))
}

pub(crate) fn names<'a>(unit: &'a Unit) -> impl Iterator<Item = &'a str> {
    unit.macros().iter().map(|&span| written(&unit.sources, span).0)
}

/// The name, and all the text after it.
fn written(sources: &SourceMap, name: Span) -> (&str, &str) {
    let Some((file, bytes)) = sources.locate(name) else { return ("", "") };
    let text = &sources.file(file).text;
    (&text[bytes.clone()], &text[bytes.end..])
}

fn describe(sources: &SourceMap, span: Span) -> Declaration {
    let (name, rest) = written(sources, span);
    let mut is_continued = true;
    let lines = rest.lines().take_while(|line| std::mem::replace(&mut is_continued, line.ends_with('\\')));
    let rest = lines.take(MOST_LINES_SHOWN).collect::<Vec<_>>().join("\n");
    let declared = |kind| Declaration::new(name, kind, format!("#define {name}"), span);
    let (mut declaration, body) = match rest.strip_prefix('(').and_then(|rest| rest.split_once(')')) {
        Some((parameters, body)) => {
            let parameters = parameters.split(',').map(str::trim).filter(|parameter| !parameter.is_empty());
            (declared(Role::Function).with_parameters(parameters), body)
        }
        None => (declared(Role::Constant), rest.as_str()),
    };
    declaration.text += body.trim_end();
    declaration
}
