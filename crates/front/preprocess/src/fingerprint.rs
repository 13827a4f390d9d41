//! Describes the outcome of preprocessing in bytes that do not depend on which `-D` options led to it.

use std::io::Write;

use hlslc_source::{Interner, SourceMap, Span};

use crate::preprocessor::Preprocessed;

/// The name of the file that holds the `-D` options.
pub const COMMAND_LINE: &str = "<command line>";

/// Two runs that read the same files and give the same bytes here have the same tokens and pragmas, in the same places.
pub fn fingerprint(preprocessed: &Preprocessed, sources: &SourceMap, names: &mut Interner) -> Vec<u8> {
    const TYPICAL_NAME_BYTES: usize = 24;
    // The length of the options shifts the offsets of every later file.
    let options = sources.files().skip(1).take(1).find(|file| file.included_at == Span::NONE);
    let (start, length) = options.map_or((0, 0), |file| (file.start, file.text.len() as u32 + 1));
    let origin = sources.files().next().map_or(0, |main| main.start - 1);
    let place = |offset: u32| {
        if offset < start { offset } else { offset.saturating_sub(length).max(start) }.saturating_sub(origin)
    };

    let tokens = preprocessed.tokens.clone().into_vec(names);
    // The options also shift the symbols, which are therefore numbered again, in order of use.
    let (mut numbers, mut spellings) = (vec![0u32; names.count()], Vec::new());
    let mut bytes = Vec::with_capacity(size_of_val(tokens.as_slice()) + names.count() * TYPICAL_NAME_BYTES);
    for tokens in [&tokens].into_iter().chain(&preprocessed.root_signature) {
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
    }
    for spelling in spellings {
        bytes.extend_from_slice(&(spelling.len() as u32).to_le_bytes());
        bytes.extend_from_slice(spelling.as_bytes());
    }
    let inclusions: Vec<_> =
        sources.files().filter(|file| file.included_at != Span::NONE).map(|file| &file.name).collect();
    let warnings: Vec<_> = preprocessed.warnings.changes().map(|(offset, rules)| (place(offset), rules)).collect();
    let rest = (inclusions, warnings, &preprocessed.pack_matrix, preprocessed.root_signature.is_some());
    write!(bytes, "{rest:?}").expect("a vector takes any bytes");
    bytes
}
