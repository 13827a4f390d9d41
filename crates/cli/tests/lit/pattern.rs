//! FileCheck's patterns: literal text, `{{regex}}`, `[[NAME:regex]]`, `[[NAME]]` and `[[@LINE+n]]`.

use std::collections::HashMap;
use std::ops::Range;

use regex_lite::{Regex, escape};

pub type Variables = HashMap<String, String>;

enum Piece<'a> {
    Regex(String),
    Define(&'a str, &'a str),
    Use(&'a str),
}

pub struct Pattern<'a>(Vec<Piece<'a>>);

impl<'a> Pattern<'a> {
    /// `line` is where the pattern is written.
    pub fn parse(mut text: &'a str, line: usize) -> Result<Self, String> {
        let mut pieces = Vec::new();
        while !text.is_empty() {
            let length = if let Some(rest) = text.strip_prefix("{{") {
                let end = rest.find("}}").ok_or("'{{' is never closed")?;
                pieces.push(Piece::Regex(format!("(?:{})", &rest[..end])));
                end + "{{}}".len()
            } else if let Some(rest) = text.strip_prefix("[[").filter(|rest| !rest.starts_with('[')) {
                let end = variable_end(rest).ok_or("'[[' is never closed")?;
                pieces.push(variable(&rest[..end], line)?);
                end + "[[]]".len()
            } else {
                let first = text.chars().next().map_or(0, char::len_utf8);
                pieces.push(Piece::Regex(escape(&text[..first])));
                first
            };
            text = &text[length..];
        }
        Ok(Pattern(pieces))
    }

    /// The first match within `range` of `input`. Its definitions go into `variables`.
    pub fn find(
        &self,
        input: &str,
        range: Range<usize>,
        variables: &mut Variables,
    ) -> Result<Option<Range<usize>>, String> {
        let (regex, groups) = self.compile(variables)?;
        let (input, mut from) = (&input[..range.end], range.start);
        while let Some(captures) = regex.captures_at(input, from) {
            let whole = captures.get(0).expect("group 0 is the match").range();
            let mut found = HashMap::new();
            let mut values =
                groups.iter().enumerate().map(|(index, &name)| (name, &captures[format!("g{index}").as_str()]));
            if values.all(|(name, value)| *found.entry(name).or_insert(value) == value) {
                variables.extend(found.into_iter().map(|(name, value)| (name.to_owned(), value.to_owned())));
                return Ok(Some(whole));
            }
            let Some(skipped) = input[whole.start..].chars().next() else { break };
            from = whole.start + skipped.len_utf8();
        }
        Ok(None)
    }

    /// The regex, and the variable of each group. One used where it is defined is captured twice and compared.
    fn compile(&self, variables: &Variables) -> Result<(Regex, Vec<&'a str>), String> {
        let (mut source, mut groups) = ("(?m)".to_owned(), Vec::<(&str, &str)>::new());
        for piece in &self.0 {
            let group = match *piece {
                Piece::Regex(ref regex) => Err(regex.clone()),
                Piece::Define(name, regex) => Ok((name, regex)),
                Piece::Use(name) => match (groups.iter().find(|group| group.0 == name), variables.get(name)) {
                    (Some(&definition), _) => Ok(definition),
                    (None, Some(value)) => Err(escape(value)),
                    (None, None) => return Err(format!("the variable {name} is undefined")),
                },
            };
            source += &group.as_ref().map_or_else(String::clone, |group| format!("(?P<g{}>{})", groups.len(), group.1));
            groups.extend(group);
        }
        // As in FileCheck, a negated class never matches a line break.
        let regex =
            Regex::new(&source.replace("[^", r"[^\n").replace(r"\[^\n", r"\[^")).map_err(|error| error.to_string())?;
        Ok((regex, groups.into_iter().map(|group| group.0).collect()))
    }
}

/// The index of the `]]` that ends a variable, whose regex may have brackets of its own.
fn variable_end(text: &str) -> Option<usize> {
    let (mut depth, mut index) = (0, 0);
    while depth > 0 || !text.as_bytes().get(index..)?.starts_with(b"]]") {
        match text.as_bytes().get(index)? {
            b'\\' => index += 1,
            b'[' => depth += 1,
            b']' => depth -= 1,
            _ => {}
        }
        index += 1;
    }
    Some(index)
}

fn variable(text: &str, line: usize) -> Result<Piece<'_>, String> {
    if let Some(offset) = text.trim_start_matches('#').strip_prefix("@LINE") {
        let offset = if offset.is_empty() { Ok(0) } else { offset.replace(' ', "").parse() };
        let offset = offset.map_err(|_| format!("cannot read [[{text}]]"))?;
        return Ok(Piece::Regex(line.saturating_add_signed(offset).to_string()));
    }
    Ok(text.split_once(':').map_or(Piece::Use(text), |(name, regex)| Piece::Define(name, regex)))
}
