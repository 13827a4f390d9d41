//! Text with `{placeholders}`, which gives each job file names of its own.

use std::fmt::Write;
use std::path::Path;

use super::{Define, Job};

const PLACEHOLDERS: [(&str, Piece); 5] = [
    ("name", Piece::Name),
    ("entry", Piece::Entry),
    ("profile", Piece::Profile),
    ("permutation", Piece::Permutation),
    ("index", Piece::Index),
];

#[derive(Clone, Debug)]
pub(super) struct Template(Vec<Piece>);

#[derive(Clone, Debug)]
enum Piece {
    Text(String),
    Name,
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
        Ok(Template(pieces))
    }

    pub fn expand(&self, job: Job<'_>) -> String {
        let mut text = String::new();
        for piece in &self.0 {
            match piece {
                Piece::Text(literal) => text += literal,
                Piece::Name => text += &Path::new(&job.shader.source).file_stem().unwrap_or_default().to_string_lossy(),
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
