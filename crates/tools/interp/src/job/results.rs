//! What a job does with a resource after the run: checks it, prints it or saves it.

use super::fields::Assignment;
use super::format::Typed;
use super::picture::{Coding, Picture, is_png};
use super::storage::Storage;
use super::{JobError, Report, Target};

const MAX_MISMATCHES_SHOWN: usize = 8;
const VALUES_PER_LINE: usize = 8;

/// Expectations keep their lines.
#[derive(Clone, Debug)]
pub(super) struct Results {
    pub expected: Option<(Expected, usize)>,
    pub expected_counter: Option<(u32, usize)>,
    pub tolerance: f64,
    pub print: Option<bool>,
    pub save: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Expected {
    /// All of them, in order of address.
    Values(Vec<Typed>),
    Fields(Vec<Assignment>),
    Picture(Picture),
}

impl Storage {
    /// An output is printed unless the job does something else with it.
    pub fn report(self, target: &Target, is_output: bool, report: &mut Report) {
        let Results { expected, expected_counter, save, .. } = &self.results;
        if let Some((expected, line)) = expected {
            let mut wrong = self.mismatches(expected, *line, target);
            report.mismatches.extend(wrong.by_ref().take(MAX_MISMATCHES_SHOWN));
            if let more @ 1.. = wrong.count() {
                report.mismatches.push(JobError { line: *line, message: format!("{target} differs in {more} more") });
            }
        }
        if let (&Some((expected, line)), counter) = (expected_counter, self.counter.unwrap_or(0))
            && counter != expected
        {
            let message = format!("the counter of {target} is {counter}, but {expected} is expected");
            report.mismatches.push(JobError { line, message });
        }
        if self.results.print.unwrap_or(is_output && expected.is_none() && save.is_none()) {
            report.listing += &self.listing(target);
        }
        let Some(path) = save.clone() else { return };
        match self.image.filter(|_| is_png(&path)) {
            None => report.files.push((path, self.bytes)),
            Some(image) => match self.coding().encode(&self.bytes, [image.size[0], image.size[1]]) {
                Ok(file) => report.files.push((path, file)),
                Err(error) => report.mismatches.push(target.error(format!("cannot make {path}: {error}"))),
            },
        }
    }

    fn coding(&self) -> Coding {
        Coding { format: self.format, channels: self.channels.unwrap_or(1), is_srgb: self.is_srgb }
    }

    fn mismatches<'a>(
        &'a self,
        expected: &'a Expected,
        line: usize,
        target: &'a Target,
    ) -> Box<dyn Iterator<Item = JobError> + 'a> {
        let tolerance = self.results.tolerance;
        let error = |line, what: String, actual: &dyn std::fmt::Display, expected: &dyn std::fmt::Display| JobError {
            line,
            message: format!("{what} is {actual}, but {expected} is expected"),
        };
        match expected {
            Expected::Values(values) => {
                let pairs = values.iter().zip(self.format.split(&self.bytes)).enumerate();
                let wrong = pairs.filter(move |(_, (expected, actual))| !expected.matches(actual.bits, tolerance));
                Box::new(wrong.map(move |(index, (expected, actual))| {
                    error(
                        line,
                        format!("value {index} of {target}"),
                        &Typed { bits: actual.bits, ..*expected },
                        expected,
                    )
                }))
            }
            Expected::Fields(fields) => Box::new(fields.iter().filter_map(move |field| {
                let actual = field.leaf.get(&self.bytes);
                let is_wrong = !field.value.matches(actual.bits, tolerance);
                is_wrong.then(|| error(field.line, format!("{target}{}", field.path), &actual, &field.value))
            })),
            Expected::Picture(picture) => {
                let (coding, allowed) = (self.coding(), tolerance * f64::from(picture.full));
                let pairs = picture.samples(coding.channels).zip(coding.samples(&self.bytes, picture.full)).enumerate();
                let wrong =
                    pairs.filter(move |(_, (expected, actual))| f64::from(expected.abs_diff(*actual)) > allowed);
                Box::new(wrong.map(move |(index, (expected, actual))| {
                    let (pixel, channel, width) = (index / coding.channels, index % coding.channels, picture.size[0]);
                    let at = [pixel % width as usize, pixel / width as usize];
                    error(line, format!("channel {channel} of pixel {at:?} of {target}"), &actual, &expected)
                }))
            }
        }
    }

    fn listing(&self, target: &Target) -> String {
        let (values, per_line) = match (&self.layout, self.image) {
            (Some(layout), _) => (layout.show(&self.bytes), if layout.is_of_scalars() { VALUES_PER_LINE } else { 1 }),
            (None, image) => (
                self.format.split(&self.bytes).map(|value| value.to_string()).collect(),
                image.map_or(VALUES_PER_LINE, |image| image.size[0] as usize * self.channels.unwrap_or(1)),
            ),
        };
        let lines: Vec<_> = values.chunks(per_line).map(|line| line.join(", ")).collect();
        let body = match &self.layout {
            Some(layout) if !layout.is_structured => lines.concat(),
            _ if lines.len() > 1 => format!("[\n  {},\n]", lines.join(",\n  ")),
            _ => format!("[{}]", lines.concat()),
        };
        let counter = self.counter.map_or(String::new(), |counter| format!("{target}.counter = {counter}\n"));
        format!("{target} = {body}\n{counter}")
    }
}
