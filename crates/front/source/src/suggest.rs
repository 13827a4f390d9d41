//! Guessing which name a misspelt one was meant to be.

/// One edit is forgiven for so many characters of a name.
const CHARACTERS_PER_EDIT: usize = 3;
/// Comparing costs the product of two lengths.
const LONGEST_NAME: usize = 64;

/// `; did you mean 'name'?` for the [`closest`] name, if any.
#[cold]
pub fn did_you_mean<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    closest(written, known).map_or_else(String::new, |name| format!("; did you mean '{name}'?"))
}

/// The first of the closest `known` names, if any is close.
pub fn closest<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (folded, allowed) = (written.to_ascii_lowercase(), written.len().saturating_sub(1) / CHARACTERS_PER_EDIT);
    let may_be_close =
        |name: &&str| *name != written && name.len() <= LONGEST_NAME && name.len().abs_diff(written.len()) <= allowed;
    let measured = |name: &'a str| (strsim::osa_distance(&folded, &name.to_ascii_lowercase()), name);
    let (edits, name) = known.into_iter().filter(may_be_close).map(measured).min_by_key(|&(edits, _)| edits)?;
    (edits <= allowed).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::did_you_mean;

    #[test]
    fn the_closest_name_wins_whatever_its_case() {
        assert_eq!(did_you_mean("colro", ["cloud", "Color", "collar"]), "; did you mean 'Color'?");
        assert_eq!(did_you_mean("X", ["y", "x"]), "; did you mean 'x'?");
    }

    #[test]
    fn unlike_names_are_not_offered() {
        assert_eq!(did_you_mean("uv", ["u", "uw", "uv"]), "");
        assert_eq!(did_you_mean("normal", ["tangent"]), "");
    }
}
