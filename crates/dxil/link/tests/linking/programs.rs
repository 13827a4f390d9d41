//! Each program in `programs/` must compute the same values, with the same bindings, linked as compiled whole.

use hlslc_compare::{Verdict, compare, load};
use hlslc_dxil::Signatures;

use crate::{compile, link};

pub struct Program {
    pub name: &'static str,
    /// The profiles that its parts are compiled for.
    pub libraries: &'static [&'static str],
    /// The arguments of each shader to link.
    pub shaders: &'static [&'static str],
}

/// No validator reads a library of this profile.
const OFFLINE: &str = "lib_6_x";
const ANY_LIBRARY: &[&str] = &["lib_6_3", "lib_6_6", OFFLINE];
const COMPUTE: &[&str] = &["-T cs_6_0", "-T cs_6_6", "-T cs_6_9 -Od"];
const EVERY_STAGE: &[&str] = &[
    "-T vs_6_1 -E vs",
    "-T hs_6_6 -E hs",
    "-T ds_6_0 -E ds",
    "-T gs_6_8 -E gs",
    "-T ps_6_6 -E ps",
    "-T as_6_5 -E as",
    "-T ms_6_6 -E ms",
];

pub const PROGRAMS: [Program; 10] = [
    Program { name: "convention", libraries: ANY_LIBRARY, shaders: COMPUTE },
    Program { name: "statics", libraries: ANY_LIBRARY, shaders: COMPUTE },
    Program { name: "groupshared", libraries: ANY_LIBRARY, shaders: COMPUTE },
    Program { name: "noinline", libraries: ANY_LIBRARY, shaders: COMPUTE },
    Program { name: "waves", libraries: ANY_LIBRARY, shaders: COMPUTE },
    Program {
        name: "resources",
        libraries: ANY_LIBRARY,
        shaders: &["-T ps_6_0", "-T ps_6_2", "-T ps_6_6", "-T ps_6_8"],
    },
    Program { name: "objects", libraries: &[OFFLINE], shaders: &["-T ps_6_0", "-T ps_6_6"] },
    Program { name: "stages", libraries: &["lib_6_5", OFFLINE], shaders: EVERY_STAGE },
    Program { name: "vectors", libraries: &["lib_6_9", OFFLINE], shaders: &["-T cs_6_9"] },
    Program { name: "rays", libraries: ANY_LIBRARY, shaders: &[] },
];

impl Program {
    pub fn parts(&self, profile: &str, compile: impl Fn(&str, &str) -> Vec<u8>) -> [Vec<u8>; 2] {
        [1, 2].map(|part| compile(self.name, &format!("-T {profile} -DPART={part}")))
    }

    /// Links each shader from the `parts`, and again from one library made of them. Gives all that a validator reads.
    pub fn check(&self, parts: [&[u8]; 2], profile: &str, makers: &str) -> Vec<Vec<u8>> {
        let context = |line: &str| format!("{} from {profile} by {makers}, with {line}", self.name);
        let linked = |libraries: &[&[u8]], line: &str| {
            link(libraries, line).unwrap_or_else(|messages| panic!("{}: {messages}", context(line)))
        };
        let merged = linked(&parts, &format!("-T {profile}"));
        let validated =
            if profile == OFFLINE { self.libraries[0].replace(OFFLINE, "lib_6_6") } else { profile.to_owned() };
        let only_shaders = linked(&parts, &format!("-T {validated} -export-shaders-only"));
        let mut containers = Vec::new();
        for line in self.shaders {
            let whole = compile(self.name, line);
            for libraries in [&parts[..], &[&merged], &[&only_shaders]] {
                let shader = linked(libraries, line);
                assert_same(&whole, &shader, &context(line));
                containers.push(shader);
            }
        }
        containers.extend((profile != OFFLINE).then_some(merged));
        containers.push(only_shaders);
        containers
    }
}

fn assert_same(whole: &[u8], linked: &[u8], context: &str) {
    let [whole, linked] = [whole, linked].map(|container| load(container).unwrap());
    let interface = |module: &hlslc_dxil::Module| {
        let mut resources: Vec<_> = module.resources.iter().map(|found| (found.binding, found.properties)).collect();
        resources.sort_by_key(|(binding, properties)| (properties.class as u8, binding.space, binding.slot));
        let signatures = Signatures::KINDS.map(|kind| module.entries[0].signatures[kind].clone());
        (resources, signatures, module.view_id_state.clone(), module.flags)
    };
    assert_eq!(interface(&linked), interface(&whole), "{context}");
    let verdict = compare(&whole, &linked);
    assert!(matches!(verdict, Verdict::Same { values: 1.., .. }), "{context}: {verdict}");
}

#[test]
fn linked_programs_match_whole_ones() {
    for program in &PROGRAMS {
        for profile in program.libraries {
            let [first, second] = program.parts(profile, compile);
            program.check([&first, &second], profile, "hlslc");
        }
    }
}
