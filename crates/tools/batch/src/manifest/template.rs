//! Text with `{placeholders}`, which gives each job file names of its own.

use std::fmt::Write;

use super::{Define, Job, Target};

const PLACEHOLDERS: [(&str, Piece); 8] = [
    ("name", Piece::Name),
    ("folder", Piece::Folder),
    ("target", Piece::Target),
    ("extension", Piece::Extension),
    ("entry", Piece::Entry),
    ("profile", Piece::Profile),
    ("permutation", Piece::Permutation),
    ("index", Piece::Index),
];

#[derive(Clone, Debug)]
pub(super) struct Template {
    pieces: Vec<Piece>,
    /// Whether it names something in C, so that what a placeholder gives must be fit for an identifier.
    pub is_identifier: bool,
}

#[derive(Clone, Debug)]
enum Piece {
    Text(String),
    Name,
    Folder,
    Target,
    Extension,
    Entry,
    Profile,
    Permutation,
    Index,
    /// The value of the axis with this position.
    Axis(usize),
}

pub(super) fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit())
        && text.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
}

impl Template {
    /// Braces around anything but an identifier are plain text.
    pub fn parse(text: &str, axes: &[Vec<Define>]) -> Result<Template, String> {
        let mut parts = text.split('{');
        let mut pieces = vec![Piece::Text(parts.next().unwrap_or_default().to_owned())];
        for part in parts {
            match part.split_once('}').filter(|(name, _)| is_identifier(name)) {
                Some((name, rest)) => pieces.extend([placeholder(name, axes)?, Piece::Text(rest.to_owned())]),
                None => pieces.push(Piece::Text(["{", part].concat())),
            }
        }
        Ok(Template { pieces, is_identifier: false })
    }

    pub fn literal(text: String) -> Template {
        Template { pieces: vec![Piece::Text(text)], is_identifier: false }
    }

    pub fn expand(&self, job: Job<'_>) -> String {
        let mut text = String::new();
        for piece in &self.pieces {
            let (start, is_spirv) = (text.len(), job.shader.target == Target::Spirv);
            match piece {
                Piece::Text(literal) => text += literal,
                Piece::Name => text += &job.shader.name,
                Piece::Folder => text += &job.shader.folder,
                Piece::Target => text += if is_spirv { "spirv" } else { "dxil" },
                Piece::Extension => text += if is_spirv { "spv" } else { "dxil" },
                Piece::Entry => text += &job.entry.name,
                Piece::Profile => text += &job.entry.profile,
                Piece::Index => _ = write!(text, "{}", job.index),
                Piece::Axis(position) => {
                    job.permutation().nth(*position).into_iter().for_each(|define| push_value(&mut text, define));
                }
                Piece::Permutation => job.permutation().for_each(|define| {
                    text.extend(["-", &define.name, "_"]);
                    push_value(&mut text, define);
                }),
            }
            if self.is_identifier && !matches!(piece, Piece::Text(_)) {
                let value = text.split_off(start).replace(|it: char| !it.is_ascii_alphanumeric(), "_");
                let starts_with_digit = start == 0 && value.starts_with(|first: char| first.is_ascii_digit());
                text.extend([if starts_with_digit { "_" } else { "" }, &value]);
            }
        }
        text
    }
}

fn placeholder(name: &str, axes: &[Vec<Define>]) -> Result<Piece, String> {
    let axis = axes.iter().position(|axis| axis[0].name == name).map(Piece::Axis);
    axis.or_else(|| PLACEHOLDERS.into_iter().find(|known| known.0 == name).map(|known| known.1)).ok_or_else(|| {
        let known: String = PLACEHOLDERS.iter().map(|known| format!("{{{}}}, ", known.0)).collect();
        format!("has the unknown placeholder {{{name}}}; use {known}or a macro of `permutations`")
    })
}

/// Adds a macro's value in a form that any file system takes as part of one name.
fn push_value(text: &mut String, define: &Define) {
    let is_safe = |character: char| character.is_ascii_alphanumeric() || matches!(character, '.' | '-');
    let value = define.value.as_deref().unwrap_or("0");
    text.extend(value.chars().map(|character| if is_safe(character) { character } else { '_' }));
}
