//! A session changes nothing but the time that compiling takes.
//!
//! `HLSLC_SESSION_SEEDS=100` makes the random test run longer.

mod project;

use std::sync::RwLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fastrand::Rng;
use hlslc::{Compilation, Options, Session};

use crate::project::Project;

const NAME: &str = "shaders/main.hlsl";

/// All that a caller can see.
#[derive(Debug, PartialEq)]
struct Outcome {
    diagnostics: Vec<String>,
    includes: Vec<String>,
    calls: Vec<String>,
    output: Option<[Vec<u8>; 3]>,
}

fn compile(session: Option<&Session>, project: &Project, source: &str, arguments: &[&str]) -> Outcome {
    let (options, files) = (Options::from_arguments(arguments).unwrap(), project.reader());
    let Compilation { diagnostics, includes, output, .. } = match session {
        Some(session) => session.compile(NAME, source.into(), &options, &files),
        None => hlslc::compile(NAME, source.into(), &options, &files),
    };
    assert!(diagnostics.iter().all(|diagnostic| diagnostic.code() != "internal-compiler-error"), "{diagnostics:?}");
    Outcome {
        diagnostics: diagnostics.iter().map(|diagnostic| format!("{diagnostic}{}", diagnostic.to_json())).collect(),
        includes,
        calls: files.calls.into_inner().unwrap(),
        output: output.map(|output| [output.object, output.text.into(), output.pdb]),
    }
}

/// Compiles with and without the session, and says whether that succeeded.
fn compare(session: &Session, project: &Project, source: &str, arguments: &[&str]) -> bool {
    let [shared, fresh] = [Some(session), None].map(|session| compile(session, project, source, arguments));
    assert_eq!(shared.diagnostics, fresh.diagnostics, "{arguments:?}\n{source}");
    assert!(shared == fresh, "{arguments:?}\n{source}");
    fresh.output.is_some()
}

/// Threads compile and edit at once. Gives how many compilations succeeded.
fn interleave(session: &Session, seed: u64, steps: usize) -> usize {
    const THREADS: u64 = 4;
    const COMPILES_PER_EDIT: u8 = 10;
    let (project, successes) = (RwLock::new(Project::new()), AtomicUsize::new(0));
    let work = |mut rng: Rng| {
        for _ in 0..steps {
            if rng.u8(..COMPILES_PER_EDIT) == 0 {
                project.write().unwrap().edit(&mut rng);
            }
            let ((source, arguments), project) = (project::shader(&mut rng), project.read().unwrap().clone());
            if compare(session, &project, &source, &arguments) {
                successes.fetch_add(1, Relaxed);
            }
        }
    };
    std::thread::scope(|scope| {
        for thread in 0..THREADS {
            scope.spawn(move || work(Rng::with_seed(seed * THREADS + thread)));
        }
    });
    successes.into_inner()
}

#[test]
fn results_equal_those_of_fresh_compiles_whatever_came_before() {
    let seeds = std::env::var("HLSLC_SESSION_SEEDS").map_or(3, |count| count.parse().unwrap());
    let session = Session::new();
    let successes: usize = (0..seeds).map(|seed| interleave(&session, seed, 25)).sum();
    assert!(successes > 50 && session.reused_tokens() > 50_000, "{successes} {}", session.reused_tokens());
}

#[test]
fn a_small_session_forgets_and_stays_right() {
    const LIMIT: usize = 5 << 20;
    let session = Session::with_memory_limit(LIMIT);
    interleave(&session, 1000, 20);
    assert!((1..=LIMIT).contains(&session.memory_used()) && session.reused_tokens() > 0, "{session:?}");
    let none = Session::with_memory_limit(0);
    interleave(&none, 1001, 3);
    assert_eq!((none.memory_used(), none.reused_tokens()), (0, 0));
}

#[test]
fn a_header_is_shared_between_stages_routes_and_macros_that_it_does_not_use() {
    let (session, project) = (Session::new(), Project::new());
    let main = "float4 main() : SV_Target { return common7(1); }\nfloat4 vertex() : SV_Position { return 1; }";
    let reused = |preamble: &str, arguments: &[&str]| {
        let before = session.reused_tokens();
        assert!(compare(&session, &project, &format!("{preamble}\n{main}"), &[arguments, &["-Isecond"]].concat()));
        session.reused_tokens() - before
    };
    let [first, _, whole] = [(); 3].map(|()| reused("#include \"common.h\"", &["-Tps_6_6"]));
    assert!(first == 0 && whole > 3000);
    assert_eq!(reused("#define UNRELATED\n#include \"common.h\"", &["-Tvs_6_6", "-Evertex", "-DOTHER=1"]), whole);
    assert_eq!(reused("#include \"wrapper.h\"", &["-Tps_6_6"]), whole);
    // With debug information a checkpoint holds more, and so is another.
    let [first, _, later] = [(); 3].map(|()| reused("#include \"wrapper.h\"", &["-Tps_6_6", "-Zi"]));
    assert!(first == 0 && later >= whole);
    assert_eq!(reused("#include \"common.h\"", &["-Tps_6_6", "-DSCALE=7"]), 0);
}

/// A header whose `unused` calls templates is shared first, and `later` follows it. Gives the messages.
fn messages_of_unused_templates(templates: &str, later: &str) -> Vec<String> {
    let (session, mut project) = (Session::new(), Project::new());
    let (unused, filler) = ("float unused(Light light) { return outer(light); }", project::functions("filler", 30));
    let header = format!("#include \"common.h\"\nstatic int counter;\n{templates}\n{unused}\n{filler}");
    project.write("shaders/templates.h", &header);
    let source =
        |later| format!("#include \"templates.h\"\n{later}\nfloat4 main() : SV_Target {{ return common7(counter); }}");
    let arguments = ["-Tps_6_6", "-Isecond"];
    (0..3).for_each(|_| _ = compare(&session, &project, &source("static float first;"), &arguments));
    assert!(compare(&session, &project, &source(later), &arguments) || !later.is_empty());
    assert!(session.reused_tokens() > 0);
    compile(Some(&session), &project, &source(later), &arguments).diagnostics
}

#[test]
fn shared_templates_that_cannot_run_still_have_their_effects() {
    let outer = "template <typename T> float outer(T x) { return inner(x); }";
    let sound = format!("template <typename T> float inner(T x) {{ return x.color.x; }}\n{outer}");
    let narrowing = format!("template <typename T> float inner(T x) {{ return x.color; }}\n{outer}");
    let prototype = format!("template <typename T> float inner(T x);\n{outer}");
    let box_of_it =
        "template <typename T> float outer(T x) { Box<int> box = { 1 }; return box.get(); }\nBox<int> made();";
    let counting = "template <typename T> struct Count { static int value; };
        template <typename T> int Count<T>::value = ++counter;
        static Count<Light> made;
        template <typename T> float outer(T x) { return Count<T>::value; }";
    let member = "namespace one { cbuffer One { float shared_name; } }
        template <typename T> float outer(T x) { return shared_name; }";
    let cases = [
        (counting, "", None),
        (member, "namespace two { cbuffer Two { float shared_name; } }", Some("ambiguous")),
        (sound.as_str(), "", None),
        (&narrowing, "", Some("implicit truncation")),
        (&sound, "float2 inner(Light light) { return 1; }", Some("implicit truncation")),
        (&sound, "void block() { void inner(Light light); }", Some("error")),
        (&sound, "template <> float inner<Light>(Light light) { return light.color; }", Some("implicit truncation")),
        (&prototype, "template <typename T> float inner(T x) { return x.missing; }", Some("missing")),
        (box_of_it, "template <> struct Box<int> { int value; };", Some("get")),
    ];
    for (templates, later, expected) in cases {
        let messages = messages_of_unused_templates(templates, later).concat();
        assert!(expected.map_or(!messages.contains("inner"), |text| messages.contains(text)), "{later}: {messages}");
    }
}
