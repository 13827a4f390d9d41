//! A job file that could be misread is refused, with its line and the way to fix it.

use hlslc_interp::job::{Declared, Job};

const HEADER: &str = "version = 1\nshader = 'a.hlsl'\n";

fn error(text: &str) -> String {
    let read_file = |path: &str| if path == "odd.bin" { Ok(vec![0; 6]) } else { Err(std::io::Error::other("missing")) };
    let declared = Declared { resources: &Default::default(), buffers: &[] };
    Job::parse(text)
        .and_then(|job| job.bind(declared, &read_file).map(drop))
        .map_or_else(|error| error.to_string(), |_| "accepted".to_owned())
}

#[track_caller]
fn check(text: &str, expected: &str) {
    let error = error(text);
    assert!(error.starts_with(expected), "{error}");
}

#[track_caller]
fn check_buffer(keys: &str, expected: &str) {
    check(&format!("{HEADER}[[buffer]]\nregister = 'u0'\n{keys}"), expected);
}

#[test]
fn the_version_comes_before_anything_else() {
    check("", "1: error: a job file starts with `version = 1`");
    check("version = 2\nfuture = true", "1: error: `version` must be 1 for this release of hlslc, not 2");
    check(HEADER, "accepted");
}

#[test]
fn settings_are_checked() {
    check("version = 1\n\nshader = a.hlsl", "3: error: not valid TOML");
    check("version = 1", "1: error: one of `shader`, `source` is needed");
    check(&format!("{HEADER}group = [1]"), "3: error: `group` is not a key here; use `version`");
    check(&format!("{HEADER}groups = [4, 0]"), "3: error: `groups` must be an integer from 1 to 65535, not 0");
    check(&format!("{HEADER}wave_size = 12"), "3: error: `wave_size` must be a power of two, not 12");
    check(&format!("{HEADER}arguments = '-Od'"), "3: error: `arguments` must be a list in [brackets]");
    check(&format!("{HEADER}[buffer]\nname = 'a'"), "3: error: `buffer` must be written as [[buffer]]");
    check(&format!("{HEADER}[[sampler]]\nregister = 'u0'"), "4: error: `register` must be like \"s0\"");
}

#[test]
fn values_must_fit_their_type() {
    check_buffer("type = 'uint'\ndata = [1,\n-1]", "7: error: `data` must be an integer from 0 to 4294967295, not -1");
    check_buffer("type = 'int16_t'\ndata = [1.5]", "6: error: `data` must be an integer from -32768 to 32767");
    check_buffer("type = 'half'\ndata = [1e6]", "6: error: `data` must be within the range of a 16-bit float");
    check_buffer("type = 'float'\ndata = ['1']", "6: error: `data` must be a number, not '1'");
    check_buffer("type = 'float'\ndata = [1, -inf, nan, [1_000.5]]", "accepted");
}

#[test]
fn sizes_must_agree() {
    check_buffer("type = 'int'", "3: error: one of `data`, `file`, `count` is needed");
    check_buffer("type = 'int'\ncount = 3\nexpect = [1]", "7: error: `expect` has 1 values, but the resource holds 3");
    check_buffer("type = 'int'\ndata = [1]\nfill = 2", "7: error: `fill` cannot be given with `data`");
    check_buffer("type = 'int'\nfile = 'odd.bin'", "6: error: `file` has 6 bytes, which is not a whole number");
    check_buffer("type = 'int'\nfile = 'none.bin'", "6: error: `file` names none.bin, which cannot be read: missing");
}
