//! Text with `{placeholders}`, which gives each job file names of its own.

use super::{Define, Job, Target};

/// Appends what a placeholder stands for in a job.
type Fill = fn(Job<'_>, &mut String);

const PLACEHOLDERS: [(&str, Fill); 8] = [
    ("name", |job, text| *text += &job.shader.name),
    ("folder", |job, text| *text += &job.shader.folder),
    ("target", |job, text| *text += if job.shader.target == Target::Spirv { "spirv" } else { "dxil" }),
    ("extension", |job, text| *text += if job.shader.target == Target::Spirv { "spv" } else { "dxil" }),
    ("entry", |job, text| *text += &job.entry.name),
    ("profile", |job, text| *text += &job.entry.profile),
    ("permutation", push_permutation),
    ("index", |job, text| *text += &job.index.to_string()),
];

#[derive(Clone, Debug, Default)]
pub(super) struct Template {
    pieces: Vec<Piece>,
    /// Whether it names something in C, so that what a placeholder gives must be fit for an identifier.
    pub is_identifier: bool,
}

#[derive(Clone, Debug)]
enum Piece {
    Text(String),
    Placeholder(Fill),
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
            let start = text.len();
            match piece {
                Piece::Text(literal) => text += literal,
                Piece::Placeholder(fill) => fill(job, &mut text),
                Piece::Axis(position) => {
                    job.permutation().nth(*position).into_iter().for_each(|define| push_value(&mut text, define));
                }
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
    axis.or_else(|| PLACEHOLDERS.into_iter().find(|known| known.0 == name).map(|known| Piece::Placeholder(known.1)))
        .ok_or_else(|| {
            let known: String = PLACEHOLDERS.iter().map(|known| format!("{{{}}}, ", known.0)).collect();
            format!("has the unknown placeholder {{{name}}}; use {known}or a macro of `permutations`")
        })
}

fn push_permutation(job: Job<'_>, text: &mut String) {
    for define in job.permutation() {
        text.extend(["-", &define.name, "_"]);
        push_value(text, define);
    }
}

/// Adds a macro's value in a form that any file system takes as part of one name.
fn push_value(text: &mut String, define: &Define) {
    let is_safe = |character: char| character.is_ascii_alphanumeric() || matches!(character, '.' | '-');
    let value = define.value.as_deref().unwrap_or("0");
    text.extend(value.chars().map(|character| if is_safe(character) { character } else { '_' }));
}
