//! Cuts a file into stretches as it is read, and records those that cannot be replayed.

use std::sync::Arc;

use hlslc_source::{FileId, Interner, Pool, Reported, Span, Symbol};

use super::stretch::{Progress, Stretch, Words};
use super::{KnownText, Passage};
use crate::macros::{Looked, Macro};
use crate::preprocessor::Preprocessor;
use crate::token::{Token, TokenKind};

/// A stretch ends at the first directive that lies in another block of this size than its start.
const BLOCK_BYTES: usize = 8 << 10;
/// A shorter stretch without tokens is quicker to read than to replay.
const SHORTEST_BYTES: usize = 64;

/// Where the file of the first passage is made to start.
const ANCHOR: u32 = 1 << 26;

/// How things stood when the current stretch began.
pub(crate) struct Recording {
    known: Arc<KnownText>,
    file: FileId,
    start: Progress,
    own_tokens: usize,
    definitions: [usize; 2],
    diagnostics: usize,
    produced: usize,
}

impl Preprocessor<'_> {
    /// Replays whatever is known from here on, and starts to record the rest.
    pub(crate) fn start_stretch(&mut self) {
        let Some(known) = self.frame.known.clone().filter(|_| self.diagnostics.error_count() == 0) else { return };
        let mut start = self.progress();
        while self.replay(&known, &start) {
            start = self.progress();
        }
        self.macros.start_watching();
        self.recording = Some(Recording {
            known,
            file: self.frame.file,
            start,
            own_tokens: self.output.tokens.own().len(),
            definitions: [self.output.macros.len(), self.output.undefined_macros.len()],
            diagnostics: self.diagnostics.as_slice().len(),
            produced: self.macros.produced,
        });
    }

    /// Carries out the directive that `hash` starts, or only ends a stretch before it.
    pub(crate) fn directive_between_tokens(&mut self, hash: Token) -> Result<(), Reported> {
        if self.texts.is_none() {
            return self.directive();
        }
        let concerns_only_macros = self.next_directive_concerns_only_macros();
        let block = (hash.start - self.frame.cursor.base()) as usize / BLOCK_BYTES;
        let is_in_first_block = |recording: &Recording| recording.start.cursor.index / BLOCK_BYTES == block;
        if concerns_only_macros && self.recording.as_ref().is_none_or(is_in_first_block) {
            return self.directive();
        }
        let after_hash = self.frame.cursor;
        self.frame.cursor.return_to(hash);
        self.finish_stretch();
        if !concerns_only_macros {
            self.frame.cursor = after_hash;
            self.directive()?;
        }
        self.start_stretch();
        Ok(())
    }

    pub(crate) fn finish_stretch(&mut self) {
        let (Some(recording), Some(texts)) = (self.recording.take(), self.texts) else { return };
        let looked = self.macros.stop_watching();
        let (index, base) = (recording.start.cursor.index, self.frame.cursor.base());
        let tokens = &self.output.tokens.own()[recording.own_tokens..];
        // An `#include` among the arguments of a macro brings tokens of another file.
        if recording.file != self.frame.file || self.diagnostics.error_count() > 0 {
            return;
        }
        if tokens.is_empty() && self.frame.cursor.index - index < SHORTEST_BYTES {
            return;
        }
        let passage = (!tokens.is_empty()).then(|| Passage::new(tokens, base, self.names));
        let passage = passage.map(|passage| texts.share_passage(&recording.known, index, passage));
        if let Some(passage) = &passage {
            self.output.tokens.replace_own(recording.own_tokens, passage.clone(), base);
        }
        if let Some(looked) = looked.filter(|_| self.diagnostics.as_slice().len() == recording.diagnostics) {
            let known = recording.known.clone();
            texts.share_stretch(&known, index, self.stretch(recording, &looked, passage));
        }
    }

    /// Moves all offsets alike, so that those of the first passages do not depend on the length of the main file, of the
    /// options, or of the headers on the way. The same tokens then give the same tree.
    pub(crate) fn anchor_offsets(&mut self) {
        let output = &mut self.output;
        let distance = output.tokens.leading().first().and_then(|first| ANCHOR.checked_sub(first.base));
        let Some(distance) = distance.filter(|&distance| self.sources.shift(distance)) else { return };
        self.diagnostics.shift(distance);
        output.tokens.shift(distance);
        output.warnings.shift(distance);
        output.macros.iter_mut().chain(&mut output.undefined_macros).for_each(|span| span.shift(distance));
        output.pragmas.iter_mut().for_each(|pragma| pragma.1 += distance);
        output.root_signature.iter_mut().flatten().filter(|it| it.start > 0).for_each(|token| token.start += distance);
    }

    fn stretch(&self, recording: Recording, looked: &Looked, passage: Option<Arc<Passage>>) -> Stretch {
        let to_file = self.frame.cursor.base().wrapping_neg();
        let (mut names, mut bodies) = (Interner::with_capacity(looked.len()), Pool::default());
        let guard_macro = names.import(self.names, self.frame.guard.macro_name());
        let mut export = |name: Symbol, definition: Option<Macro>| {
            let name = names.import(self.names, name);
            let export = |token: &Token| Token { start: 0, symbol: names.import(self.names, token.symbol), ..*token };
            let definition = definition.map(|Macro { kind, body, span }| {
                let body = bodies.add(self.macros.bodies[body].iter().map(export));
                Macro { kind, body, span: span.shifted(to_file) }
            });
            (name, definition)
        };
        let (mut needed, mut absent) = (Vec::new(), Vec::new());
        for (&name, &id) in looked {
            match export(name, id.map(|id| self.macros[id])) {
                (name, Some(definition)) => needed.push((name, definition)),
                (name, None) => absent.push(name),
            }
        }
        let changed = looked.iter().filter(|&(&name, &id)| self.macros.id_of(name) != id);
        let changed = changed.map(|(&name, _)| export(name, self.macros.peek(name))).collect();
        let spans = |all: &[Span], earlier: usize| all[earlier..].iter().map(|span| span.shifted(to_file)).collect();
        let [defined, undefined] = recording.definitions;
        Stretch {
            start: recording.start,
            needed,
            undefined: Words::new(absent.into_iter(), &names),
            plain_words: passage.as_deref().map(|passage| self.plain_words(passage, looked)).unwrap_or_default(),
            end: self.progress(),
            guard_macro,
            passage,
            changed,
            definitions: [spans(&self.output.macros, defined), spans(&self.output.undefined_macros, undefined)],
            produced: self.macros.produced - recording.produced,
            names,
            bodies,
        }
    }

    /// The words that went straight from the text to the passage. A macro is looked at before it is changed, so these
    /// were none all along.
    fn plain_words(&self, passage: &Passage, looked: &Looked) -> Words {
        let mut is_word = vec![false; passage.names.count()];
        passage.tokens.iter().for_each(|token| is_word[token.symbol.index()] = token.kind == TokenKind::Identifier);
        let was_looked_at =
            |word| self.names.find_imported(&passage.names, word).is_some_and(|name| looked.contains_key(&name));
        let words = passage.names.symbols().filter(|&word| is_word[word.index()] && !was_looked_at(word));
        Words::new(words, &passage.names)
    }
}
