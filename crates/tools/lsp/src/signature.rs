//! Signature help: the overloads of the innermost open call that has any.

use hlslc_sema::inquiry::{Declaration, Role};
use lsp_types::{
    Documentation, ParameterInformation, ParameterLabel, SignatureHelp, SignatureHelpParams, SignatureInformation,
};

use crate::cursor::Cursor;
use crate::hover::comment_on;
use crate::lookup::{Finding, Lookup};
use crate::workspace::Workspace;

/// Each costs a run of the front end.
const MOST_CALLS_TRIED: usize = 4;

pub(crate) fn help(workspace: &Workspace, params: SignatureHelpParams) -> Option<SignatureHelp> {
    let (document, offset) = workspace.cursor(&params.text_document_position_params)?;
    let cursor = Cursor::at(&document.text, offset)?;
    let mut lookup = Lookup::new(workspace, document);
    // Otherwise the next statement would be read as the missing argument.
    let (before, after) = document.text.split_at(offset);
    if before.trim_end().ends_with(['(', ',']) && after.lines().next().is_none_or(|rest| rest.trim().is_empty()) {
        lookup.insert_placeholder(offset);
    }
    let mut calls = cursor.open_calls(&document.text).take(MOST_CALLS_TRIED);
    calls.find_map(|call| overloads(&lookup.ask(call.callee, false)?, call.argument))
}

fn overloads(finding: &Finding, argument: u32) -> Option<SignatureHelp> {
    let is_callable = |declaration: &&Declaration| matches!(declaration.kind, Role::Function | Role::Method);
    let overloads: Vec<_> = finding.answer.meanings.iter().filter(is_callable).collect();
    let chosen = finding.answer.chosen.as_ref();
    let has_room = |overload: &&Declaration| overload.parameters.len() > argument as usize;
    let active = overloads.iter().position(|it| has_room(it) && chosen.is_some_and(|chosen| chosen.text == it.text));
    let active = active.or_else(|| overloads.iter().position(has_room)).unwrap_or_default();
    let signatures: Vec<_> = overloads.iter().map(|overload| signature(finding, overload)).collect();
    let (active_signature, active_parameter) = (Some(active as u32), Some(argument));
    (!signatures.is_empty()).then_some(SignatureHelp { signatures, active_signature, active_parameter })
}

fn signature(finding: &Finding, declaration: &Declaration) -> SignatureInformation {
    let units_before = |offset: usize| declaration.text[..offset].encode_utf16().count() as u32;
    let parameters = declaration.parameters.iter().map(|bytes| ParameterInformation {
        label: ParameterLabel::LabelOffsets([bytes.start, bytes.end].map(units_before)),
        documentation: None,
    });
    SignatureInformation {
        label: declaration.text.lines().next().unwrap_or_default().to_owned(),
        documentation: comment_on(&finding.sources, declaration.span).map(Documentation::String),
        parameters: Some(parameters.collect()),
        active_parameter: None,
    }
}
