//! Describes the outcome of preprocessing in bytes that do not depend on which `-D` options led to it.

use std::io::Write;

use hlslc_source::{Interner, SourceMap, Span};
use xxhash_rust::xxh3::xxh3_128;

use crate::preprocessor::Preprocessed;
use crate::token::Token;

/// The name of the file that holds the `-D` options.
pub const COMMAND_LINE: &str = "<command line>";

/// Two runs that read the same files and give the same bytes here have the same tokens and pragmas, in the same places.
pub fn fingerprint(preprocessed: &Preprocessed, sources: &SourceMap, names: &Interner) -> Vec<u8> {
    // The length of the options shifts the offsets of every later file.
    let options = sources.files().skip(1).take(1).find(|file| file.included_at == Span::NONE);
    let (start, length) = options.map_or((0, 0), |file| (file.start, file.text.len() as u32 + 1));
    let origin = sources.files().next().map_or(0, |main| main.start - 1);
    let place = |offset: u32| {
        if offset < start { offset } else { offset.saturating_sub(length).max(start) }.saturating_sub(origin)
    };

    let mut bytes = describe(preprocessed.tokens.own(), names, place);
    bytes.extend(describe(preprocessed.root_signature.as_deref().unwrap_or_default(), names, place));
    for (others, passage, base) in preprocessed.tokens.passages() {
        let digest =
            passage.digest.get_or_init(|| xxh3_128(&describe(&passage.tokens, &passage.names, |offset| offset)));
        bytes.extend(
            [[others as u32, place(base)].map(u32::to_le_bytes).as_flattened(), &digest.to_le_bytes()].concat(),
        );
    }
    let inclusions: Vec<_> = sources
        .written_files()
        .map(|file| (&file.name, place(file.included_at.start), file.renumberings().collect::<Vec<_>>()))
        .collect();
    let warnings: Vec<_> = preprocessed.warnings.changes().map(|(offset, rules)| (place(offset), rules)).collect();
    let rest = (inclusions, warnings, &preprocessed.pack_matrix, preprocessed.root_signature.is_some());
    write!(bytes, "{rest:?}").expect("a vector takes any bytes");
    bytes
}

/// The options shift the symbols, which are therefore numbered again, in order of use.
fn describe(tokens: &[Token], names: &Interner, place: impl Fn(u32) -> u32) -> Vec<u8> {
    let (mut numbers, mut spellings) = (vec![0u32; names.count()], Vec::new());
    let mut bytes = Vec::with_capacity(2 * size_of_val(tokens));
    bytes.extend((tokens.len() as u32).to_le_bytes());
    for token in tokens {
        let number = &mut numbers[token.symbol.index()];
        if *number == 0 {
            spellings.push(names.text(token.symbol));
            *number = spellings.len() as u32;
        }
        let [low, high] = token.extent.to_le_bytes();
        let fields =
            [[token.kind as u8, token.flags, low, high], place(token.start).to_le_bytes(), number.to_le_bytes()];
        bytes.extend_from_slice(fields.as_flattened());
    }
    for spelling in spellings {
        bytes.extend_from_slice(&(spelling.len() as u32).to_le_bytes());
        bytes.extend_from_slice(spelling.as_bytes());
    }
    bytes
}
