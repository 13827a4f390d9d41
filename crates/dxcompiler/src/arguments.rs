//! `IDxcCompilerArgs`, and the command line that the separate parameters of the older interfaces stand for.

use std::sync::Mutex;

use crate::com::platform::WideChar;
use crate::com::{Array, Class, Count, Guid, Interface, NarrowString, WideString};
use crate::status::{Fallible, Status};
use crate::text;

/// `DxcDefine`
#[repr(C)]
pub struct Define {
    name: WideString,
    value: WideString,
}

pub fn words(arguments: &[WideString]) -> Fallible<Vec<String>> {
    arguments.iter().map(WideString::required).collect()
}

fn definitions(defines: &[Define]) -> Fallible<Vec<String>> {
    let mut words = Vec::new();
    for Define { name, value } in defines {
        let value = value.get().map(|value| format!("={value}")).unwrap_or_default();
        words.extend(["-D".to_owned(), name.required()? + &value]);
    }
    Ok(words)
}

/// An entry point or profile that is given apart wins over one among the arguments.
pub fn command_line(
    source_name: Option<String>,
    entry: Option<String>,
    profile: Option<String>,
    arguments: &[WideString],
    defines: &[Define],
) -> Fallible<Vec<String>> {
    let mut line: Vec<String> = source_name.into_iter().collect();
    let mut arguments = words(arguments)?;
    for (flag, value) in [("E", entry), ("T", profile)] {
        let Some(value) = value.filter(|value| !value.is_empty()) else { continue };
        remove_flag(&mut arguments, flag);
        line.extend([format!("-{flag}"), value]);
    }
    line.extend(arguments);
    line.extend(definitions(defines)?);
    Ok(line)
}

/// Removes a flag and its value, whether that is joined or separate.
fn remove_flag(arguments: &mut Vec<String>, flag: &str) {
    let mut value_follows = false;
    arguments.retain(|word| {
        if std::mem::take(&mut value_follows) {
            return false;
        }
        let joined = word.strip_prefix(['-', '/']).and_then(|body| body.strip_prefix(flag));
        value_follows = joined == Some("");
        joined.is_none_or(|value| value.contains('/'))
    });
}

#[derive(Default)]
pub struct CompilerArguments(Mutex<List>);

#[derive(Default)]
struct List {
    strings: Vec<Vec<WideChar>>,
    /// Where each of `strings` is. The caller reads this as an array of pointers.
    addresses: Vec<usize>,
}

impl Class for CompilerArguments {
    const INTERFACES: &[Interface<Self>] = &[interface!(
        [Guid::parse("73effe2a-70dc-45f8-9690-eff64c02429d")],
        [Self::arguments, Self::count, Self::add_wide, Self::add_utf8, Self::add_defines],
    )];
}

impl CompilerArguments {
    pub fn add(&self, words: Vec<String>) -> Status {
        let mut list = self.0.lock()?;
        for word in words {
            let string = text::wide(&word);
            list.addresses.push(string.as_ptr().expose_provenance());
            list.strings.push(string);
        }
        Ok(())
    }

    fn arguments(&self) -> *const usize {
        self.0.lock().map_or(std::ptr::null(), |list| list.addresses.as_ptr())
    }

    fn count(&self) -> u32 {
        self.0.lock().map_or(0, |list| list.strings.len() as u32)
    }

    fn add_wide(&self, arguments: Array<WideString>, count: Count<WideString>) -> Status {
        self.add(words(arguments.with(count)?)?)
    }

    fn add_utf8(&self, arguments: Array<NarrowString>, count: Count<NarrowString>) -> Status {
        self.add(arguments.with(count)?.iter().map(|word| word.required().map(String::from)).collect::<Fallible<_>>()?)
    }

    fn add_defines(&self, defines: Array<Define>, count: Count<Define>) -> Status {
        self.add(definitions(defines.with(count)?)?)
    }
}
