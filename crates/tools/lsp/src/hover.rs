//! Hover: the declaration with its type, its place in a constant buffer, and the comment that goes with it.

use hlslc_hl::interface::Origin;
use hlslc_hl::layout::Rules;
use hlslc_hl::{ExprId, ExprKind, Module, Type, Variable};
use hlslc_source::{SourceMap, Span, Symbol};
use lsp_types::{Hover, HoverContents, HoverParams, MarkupContent, MarkupKind};

use crate::cursor::Cursor;
use crate::lookup::Lookup;
use crate::text::{self, Lines};
use crate::workspace::Workspace;

pub(crate) fn hover(workspace: &Workspace, params: HoverParams) -> Option<Hover> {
    let (document, offset) = workspace.cursor(&params.text_document_position_params)?;
    let word = text::word_at(&document.text, offset);
    Cursor::at(&document.text, word.start)?;
    let finding = Lookup::new(workspace, document).ask(word.clone(), false)?;
    let module = finding.module.as_ref();
    let paragraphs = match module.and_then(|module| describe_block(module, finding.offset)) {
        Some(paragraphs) => paragraphs,
        None => {
            let declarations = finding.declarations();
            let comment = comment_on(&finding.sources, declarations.first()?.span);
            let code: Vec<_> = declarations.iter().map(|declaration| declaration.text.as_str()).collect();
            let place = module.zip(finding.answer.place).and_then(|(module, place)| describe_place(module, place));
            [Some(fenced(&code.join("\n"))), place, comment].into_iter().flatten().collect()
        }
    };
    let contents = HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value: paragraphs.join("\n\n") });
    Some(Hover { contents, range: Some(Lines::of(&document.text).range(word)) })
}

fn fenced(code: &str) -> String {
    format!("```hlsl\n{code}\n```")
}

/// The `cbuffer` or `tbuffer` whose name is at `offset`.
fn describe_block(module: &Module, offset: u32) -> Option<Vec<String>> {
    let (_, block) = module.program.constant_blocks.iter().find(|(_, block)| block.span.start == offset)?;
    let (_, resource) = module.interface.resources.iter().find(|(_, resource)| resource.span == block.span)?;
    let Origin::Block { size, .. } = resource.origin else { return None };
    let keyword = if block.is_tbuffer { "tbuffer" } else { "cbuffer" };
    Some(vec![fenced(&format!("{keyword} {}", module.program.text(block.name))), format!("Size: {size} bytes")])
}

fn describe_place(module: &Module, place: ExprId) -> Option<String> {
    let Variable { ty, storing, .. } = variable_of(module, place)?;
    let size = Some(module.layout(Rules::Constant).size(*ty, storing.orientation)).filter(|&size| size > 0)?;
    let (buffer, offset) = position_of(module, place)?;
    Some(format!("In `{}`: offset {offset}, size {size} bytes", module.program.text(buffer)))
}

fn variable_of(module: &Module, place: ExprId) -> Option<&Variable> {
    let program = &module.program;
    match program.code[place].kind {
        ExprKind::Global(global) => Some(&program.globals[global].variable),
        ExprKind::Member { base, field } => {
            Some(&program.types.as_struct(program.code[base].ty)?.fields[field as usize].variable)
        }
        _ => None,
    }
}

/// The name of the constant buffer that holds `place`, and its offset there.
fn position_of(module: &Module, place: ExprId) -> Option<(Symbol, u32)> {
    let Module { program, interface, .. } = module;
    match program.code[place].kind {
        ExprKind::Global(global) => interface.constant(global).map(|(block, at)| (interface.resources[block].name, at)),
        ExprKind::ViewContents(view) => Some((variable_of(module, program.code.root(view))?.name, 0)),
        ExprKind::Member { base, field } => {
            let Type::Struct(owner) = program.types.get(program.code[base].ty) else { return None };
            let (buffer, start) = position_of(module, base)?;
            Some((buffer, start.saturating_add(module.layout(Rules::Constant).field_offset(owner, field))))
        }
        _ => None,
    }
}

/// The `//` comment that ends the line of a declared name, or else those on the lines above it and its attributes.
pub(crate) fn comment_on(sources: &SourceMap, name: Span) -> Option<String> {
    let (file, bytes) = sources.locate(name)?;
    let (before, after) = sources.file(file).text.split_at(bytes.start);
    let clean = |comment: &str| comment.trim_start_matches(['/', '!', '<']).trim().to_owned();
    if let Some((_, comment)) = after.lines().next()?.split_once("//").filter(|(code, _)| code.contains(';')) {
        return Some(clean(comment));
    }
    let mut lines = before.rsplit('\n').map(str::trim);
    // A parameter, or a member on the line of its struct, is not what the comment above is about.
    lines.next().filter(|start| !start.contains(['(', '{', ';']))?;
    let above = lines.skip_while(|line| line.starts_with('[') || line.starts_with("template"));
    let mut comments: Vec<_> = above.map_while(|line| line.strip_prefix("//").map(clean)).collect();
    comments.reverse();
    Some(comments.join("\n")).filter(|comment| !comment.is_empty())
}
