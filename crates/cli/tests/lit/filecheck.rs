//! The part of LLVM's FileCheck that these tests use. CI runs them under the real one too.

use std::fs;
use std::ops::Range;

use regex_lite::Regex;

use crate::pattern::{Pattern, Variables};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Plain,
    Next,
    Same,
    Not,
    Dag,
    Label,
}

#[derive(Clone)]
struct Check {
    kind: Kind,
    pattern: String,
    line: usize,
}

#[derive(Default)]
struct Options<'a> {
    file: &'a str,
    prefixes: Vec<&'a str>,
    forbidden: Vec<Check>,
    input_file: Option<&'a str>,
    allow_empty: bool,
}

pub fn run(arguments: &[&str], piped: &[u8]) -> Result<(), String> {
    let options = read_options(arguments)?;
    let read = |path: &str| fs::read(path).map_err(|error| format!("{path}: {error}"));
    let input = canonical(&options.input_file.map_or_else(|| Ok(piped.to_vec()), read)?);
    if input.is_empty() && !options.allow_empty {
        return Err("the input is empty".to_owned());
    }
    let checks = read_checks(&canonical(&read(options.file)?), &options.prefixes)?;
    let mut matcher = Matcher { input: &input, variables: Variables::new(), forbidden: &options.forbidden };
    matcher.match_all(&checks).map_err(|problem| format!("{problem}\n--- input ---\n{input}"))
}

fn read_options<'a>(arguments: &[&'a str]) -> Result<Options<'a>, String> {
    let (mut options, mut arguments) = (Options::default(), arguments.iter().copied());
    while let Some(argument) = arguments.next() {
        let (name, joined) = argument.split_once('=').map_or((argument, None), |(name, value)| (name, Some(value)));
        let mut value = || joined.or_else(|| arguments.next()).ok_or_else(|| format!("{name} needs a value"));
        match name.trim_start_matches('-') {
            _ if !name.starts_with('-') => options.file = argument,
            "check-prefix" | "check-prefixes" => options.prefixes.extend(value()?.split(',')),
            "implicit-check-not" => {
                options.forbidden.push(Check { kind: Kind::Not, pattern: value()?.to_owned(), line: 0 })
            }
            "input-file" => options.input_file = Some(value()?),
            "allow-empty" => options.allow_empty = true,
            _ => return Err(format!("the test harness does not know the FileCheck option {name}")),
        }
    }
    if options.prefixes.is_empty() {
        options.prefixes.push("CHECK");
    }
    Ok(options)
}

/// Runs of blanks count as one.
fn canonical(bytes: &[u8]) -> String {
    let mut characters: Vec<_> = String::from_utf8_lossy(bytes).replace('\r', "").replace('\t', " ").chars().collect();
    characters.dedup_by(|second, first| *first == ' ' && *second == ' ');
    characters.into_iter().collect()
}

fn read_checks(text: &str, prefixes: &[&str]) -> Result<Vec<Check>, String> {
    let directive =
        format!(r"(?:^|[^\w-])(RUN|COM|{})(?:-(NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-\d+))?:(.*)", prefixes.join("|"));
    let directive = Regex::new(&directive).map_err(|error| error.to_string())?;
    let (mut checks, mut unused) = (Vec::new(), prefixes.to_vec());
    for (index, line) in text.lines().enumerate() {
        let Some(captures) = directive.captures(line).filter(|captures| prefixes.contains(&&captures[1])) else {
            continue;
        };
        unused.retain(|&prefix| prefix != &captures[1]);
        let suffix = captures.get(2).map_or("", |suffix| suffix.as_str());
        let kind = match suffix {
            "NEXT" | "EMPTY" => Kind::Next,
            "SAME" => Kind::Same,
            "NOT" => Kind::Not,
            "DAG" => Kind::Dag,
            "LABEL" => Kind::Label,
            _ => Kind::Plain,
        };
        let pattern = if suffix == "EMPTY" { r"{{\n$}}" } else { captures[3].trim() }.to_owned();
        let count = suffix.strip_prefix("COUNT-").and_then(|count| count.parse().ok()).unwrap_or(1);
        checks.extend(std::iter::repeat_n(Check { kind, pattern, line: index + 1 }, count));
    }
    unused.first().map_or(Ok(checks), |prefix| Err(format!("no check has the prefix {prefix}")))
}

struct Matcher<'a> {
    input: &'a str,
    variables: Variables,
    /// What may appear only where a check matches it.
    forbidden: &'a [Check],
}

impl Matcher<'_> {
    /// Labels are matched first, and bound the checks between them.
    fn match_all(&mut self, checks: &[Check]) -> Result<(), String> {
        let mut start = 0;
        for section in checks.split_inclusive(|check| check.kind == Kind::Label) {
            let label = section.last().filter(|check| check.kind == Kind::Label);
            let end = label
                .map_or(Ok(self.input.len()), |label| self.expect(label, start..self.input.len()).map(|at| at.end))?;
            self.match_section(section, start..end)?;
            start = end;
        }
        self.exclude(&[], start..self.input.len())
    }

    fn match_section(&mut self, checks: &[Check], Range { mut start, end }: Range<usize>) -> Result<(), String> {
        let mut excluded: &[Check] = &[];
        for group in
            checks.chunk_by(|first, second| first.kind == second.kind && matches!(first.kind, Kind::Not | Kind::Dag))
        {
            let found = match group[0].kind {
                Kind::Not => {
                    excluded = group;
                    continue;
                }
                Kind::Dag => self.match_unordered(group, start..end)?,
                _ => self.match_ordered(&group[0], start..end)?,
            };
            self.exclude(std::mem::take(&mut excluded), start..found.start)?;
            start = found.end;
        }
        self.exclude(excluded, start..end)
    }

    fn match_ordered(&mut self, check: &Check, range: Range<usize>) -> Result<Range<usize>, String> {
        let found = self.expect(check, range.clone())?;
        let first_byte_end = found.start + usize::from(self.input[found.clone()].starts_with('\n'));
        match (check.kind, self.input[range.start..first_byte_end].matches('\n').count()) {
            (Kind::Next, 0 | 2..) | (Kind::Same, 1..) => Err(check.failure("is on the wrong line")),
            _ => Ok(found),
        }
    }

    /// The extent of the matches, which may not overlap.
    fn match_unordered(&mut self, checks: &[Check], range: Range<usize>) -> Result<Range<usize>, String> {
        let mut taken = Vec::<Range<usize>>::new();
        for check in checks {
            let mut found = self.expect(check, range.clone())?;
            while let Some(rival) = taken.iter().find(|rival| rival.start < found.end && found.start < rival.end) {
                found = self.expect(check, rival.end..range.end)?;
            }
            taken.push(found);
        }
        Ok(taken.iter().fold(range.end..range.start, |extent, at| extent.start.min(at.start)..extent.end.max(at.end)))
    }

    fn exclude(&mut self, checks: &[Check], range: Range<usize>) -> Result<(), String> {
        for check in checks.iter().chain(self.forbidden) {
            if self.find(check, range.clone())?.is_some() {
                return Err(check.failure("was not to be found"));
            }
        }
        Ok(())
    }

    fn expect(&mut self, check: &Check, range: Range<usize>) -> Result<Range<usize>, String> {
        let line = self.input[..range.start].matches('\n').count() + 1;
        self.find(check, range)?.ok_or_else(|| check.failure(&format!("was not found from input line {line} on")))
    }

    fn find(&mut self, check: &Check, range: Range<usize>) -> Result<Option<Range<usize>>, String> {
        let pattern = Pattern::parse(&check.pattern, check.line);
        pattern
            .and_then(|pattern| pattern.find(self.input, range, &mut self.variables))
            .map_err(|error| check.failure(&error))
    }
}

impl Check {
    fn failure(&self, problem: &str) -> String {
        format!("line {}: `{}` {problem}", self.line, self.pattern)
    }
}
