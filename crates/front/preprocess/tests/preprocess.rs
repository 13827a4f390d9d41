//! The preprocessor, from files in memory to the spelling of its tokens.

use std::io;
use std::sync::LazyLock;

use hlslc_preprocess::{FileProvider, Request, Settings, Texts, fingerprint, preprocess};
use hlslc_source::{Diagnostics, Interner, SourceMap};
use hlslc_spec::{Options, Profile, Stage, Version};

struct Files<'a>(&'a [(&'a str, &'a str)]);

impl FileProvider for Files<'_> {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let file = self.0.iter().find(|file| file.0 == path.trim_start_matches("./"));
        file.map(|file| file.1.into()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&self, directory: &str) -> Vec<String> {
        let inside = self.0.iter().filter_map(|file| file.0.strip_prefix(directory.trim_start_matches("./")));
        let mut names: Vec<_> = inside.filter_map(|path| path.split('/').find(|name| !name.is_empty())).collect();
        names.dedup();
        names.into_iter().map(str::to_owned).collect()
    }
}

/// The tokens between blanks, or the code of the first error; the fingerprint; and the places of the tokens.
fn run_with(
    source: &str,
    files: &dyn FileProvider,
    settings: &Settings,
    texts: Option<&Texts>,
) -> (String, Vec<u8>, String) {
    let options = &Options::new(Profile { stage: Stage::Compute, model: Version::new(6, 6) });
    let (mut sources, mut names, mut diagnostics) = (SourceMap::default(), Interner::default(), Diagnostics::default());
    let request = Request {
        name: "main.hlsl",
        text: source.to_owned(),
        options,
        settings,
        files,
        texts,
        for_fingerprint: true,
        is_vulkan_attribute: |_| false,
    };
    let output = preprocess(request, &mut sources, &mut names, &mut diagnostics);
    if diagnostics.check().is_err() {
        return (diagnostics.as_slice()[0].code.to_string(), Vec::new(), String::new());
    }
    let fingerprint = fingerprint(&output, &sources, &names);
    let tokens = output.tokens.into_vec(&mut names);
    let spellings: Vec<_> = tokens.iter().map(|token| token.text(&names)).collect();
    let places: Vec<_> = tokens.iter().map(|token| sources.position(token.start)).collect();
    (spellings.join(" ").trim_end().to_owned(), fingerprint, format!("{places:?}"))
}

/// Every case also checks that sharing tokens changes nothing.
fn run(source: &str, files: &[(&str, &str)], settings: &Settings) -> String {
    static TEXTS: LazyLock<Texts> = LazyLock::new(|| Texts::new(usize::MAX));
    let direct = run_with(source, &Files(files), settings, None);
    let [recorded, replayed] = [(); 2].map(|()| run_with(source, &Files(files), settings, Some(&TEXTS)));
    assert_eq!(recorded, replayed);
    assert_eq!((&direct.0, direct.2), (&replayed.0, replayed.2));
    direct.0
}

#[track_caller]
fn check_with(source: &str, files: &[(&str, &str)], expected: &str) {
    assert_eq!(run(source, files, &Settings::default()), expected);
}

#[track_caller]
fn check(source: &str, expected: &str) {
    check_with(source, &[], expected);
}

#[test]
fn tokens_are_as_long_as_possible() {
    check("a+++b>>=c..d...e", "a ++ + b >>= c . . d ... e");
    check("1.5e+3f 1.xx 2.0.rg .5 1.#INF 0x1p-3 0xe+1", "1.5e+3f 1 . xx 2.0 . rg .5 1.#INF 0x1p-3 0xe+1");
    check("#define E 5\n0x1e+E 0x1f+E 1p+E", "0x1e+E 0x1f + 5 1p + 5");
    check("a/**/b/*/ */c // d\n\"//\" '\\''", "a b c \"//\" '\\''");
}

#[test]
fn lines_continue_anywhere() {
    check("fl\\\noat a +\\ \r\n= \"x\\\ny\" // c\\\nd\ne", "float a += \"xy\" e");
    check("#def\\\nine A 1\\\n + 2\nA", "1 + 2");
}

#[test]
fn a_quote_that_never_closes_takes_its_line() {
    check("#define Q don't /* a \\\r\nb\r\nc Q /* */ d", "c don 't /* a b d");
    check("#define E 5\n\"E // a\nE", "\"E // a 5");
}

#[test]
fn a_macro_never_expands_inside_itself() {
    check("#define a a b\n#define b a\na b", "a a a b");
    check("#define f(x) x f\nf(f)(1)", "f f ( 1 )");
    check("#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "2 * 9 * g");
}

#[test]
fn arguments_expand_before_substitution() {
    check("#define N 3\n#define f(x, y) y x\nf(f(N, (1, 2)),\n4) f", "4 ( 1 , 2 ) 3 f");
    check("#define f(x) [x]\nf(\n#if 0\n1\n#else\n2\n#endif\n) f()", "[ 2 ] [ ]");
}

#[test]
fn operands_of_hash_operators_stay_as_written() {
    check("#define N 3\n#define s(x) #x\n#define e(x) s(x)\ns( N  +\"\\n\" ) e(N)", r#""N +\"\\n\"" "3""#);
    check(
        "#define N 3\n#define c(a, b, d) a##b##d\nc(N, 1, ) c(, , x) c(, , ) c(<, <, =) c(a b, , c d)",
        "N1 x <<= a bc d",
    );
    check("#define none()\n#define s(x) #x\n#define e(x) s(x)\ne(a none()b)", r#""a b""#);
    check("#define c(a, b) a##b\nc(+, x)", "invalid-token-paste");
}

#[test]
fn legacy_expansion_comes_before_pasting() {
    let settings = Settings { legacy_macro_expansion: true, ..Settings::default() };
    assert_eq!(run("#define N 3\n#define slot(n) t##n\nslot(N)", &[], &settings), "t3");
}

#[test]
fn variadic_macros_take_the_remaining_arguments() {
    check(
        "#define f(a, ...) g(a, ##__VA_ARGS__) #__VA_ARGS__\nf(1) f(1, 2, 3)",
        "g ( 1 ) \"\" g ( 1 , 2 , 3 ) \"2, 3\"",
    );
    check("#define f(a) a\nf(1, 2)", "macro-arguments");
}

#[test]
fn conditions_follow_c() {
    for condition in [
        "1 + 2 * 3 == 7 && -7 / 2 == -3 && 1 << 40 > 0",
        "-1 > 0u && -1 < 0 && -8 >> 1 == -4",
        "defined A && defined(A) && !defined B && B == 0 && true",
        "1 || 1 / 0",
        "(0 ? 1 / 0 : 'a') == 97",
        "__SHADER_TARGET_STAGE == __SHADER_STAGE_COMPUTE && __HLSL_VERSION == 2021",
    ] {
        check(&format!("#define A\n#if {condition}\nyes\n#else\nno\n#endif"), "yes");
    }
    check("#if 1 / 0\n#endif", "invalid-condition");
}

#[test]
fn skipped_text_need_not_be_valid() {
    check("#if 0\nit's \"/*\"\n#if (\n#else\n#endif\n/*\n#endif */\n#elif 1\na\n#elif (\nb\n#endif", "a");
    check("#if 1", "unbalanced-conditional");
    check("#if 0\n#else\n#else\n#endif", "unbalanced-conditional");
}

#[test]
fn dynamic_macros_follow_line_directives() {
    check("__LINE__\n#line 40 \"b.h\"\n__LINE__ __FILE__ __COUNTER__ __COUNTER__", "1 40 \"b.h\" 0 1");
}

#[test]
fn macros_can_be_saved() {
    check("#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA\n_Pragma(\"pop_macro(\\\"A\\\")\") A", "A 1");
}

#[test]
fn defines_come_before_the_source() {
    let settings =
        Settings { defines: ["A", "B=2", "C(x)=x x", "D="].map(str::to_owned).into(), ..Settings::default() };
    assert_eq!(run("A B C(3) D", &[], &settings), "1 2 3 3");
}

#[test]
fn pragma_once_knows_its_file_in_any_letter_case() {
    let both = "#include \"a.h\"\n#include \"A.H\"";
    check_with(both, &[("a.h", "#pragma once\na"), ("A.H", "#pragma once\na")], "a");
    check_with(both, &[("a.h", "#pragma once\na"), ("A.H", "#pragma once\nb")], "a b");
}

#[test]
fn only_a_whole_file_guard_skips_the_file() {
    let twice = "#include \"a.h\"\n#include \"./x/../a.h\"";
    check_with(twice, &[("a.h", "#pragma once\na")], "a");
    check_with(twice, &[("a.h", "#ifndef G\n#define G\na\n#endif")], "a");
    check_with(twice, &[("a.h", "#ifndef G\n#define G\na\n#endif\nb")], "a b b");
    check_with(twice, &[("a.h", "#if !defined(G)\n#define G\na\n#else\nb\n#endif")], "a b");
    check_with("#include \"a.h\"\n#undef G\n#include \"a.h\"", &[("a.h", "#ifndef G\n#define G\na\n#endif")], "a a");
}

#[test]
fn includes_are_sought_from_the_includer_outwards() {
    let files = [("lib/a.h", "#include \"b.h\"\n#include \"c.h\""), ("lib/b.h", "near"), ("b.h", "far"), ("c.h", "c")];
    check_with("#define NAME \"lib/a.h\"\n#include NAME", &files, "near c");
    check_with("#if __has_include(\"c.h\") && !__has_include(<d.h>)\nyes\n#endif", &files, "yes");
    check_with("#include \"d.h\"", &files, "include-not-found");
}

#[test]
fn includes_may_be_written_for_windows() {
    check_with("#include \"LIB\\new.H\"", &[("lib/New.h", "a")], "a");
    check_with("#include \"a.h\"", &[("A.h", "upper"), ("a.h", "exact")], "exact");
    check_with("#include \"a.H\"", &[("A.h", ""), ("a.h", "")], "ambiguous-include");
}

#[test]
fn runaway_input_meets_a_limit() {
    check_with("#include \"a.h\"", &[("a.h", "#include \"a.h\"")], "include-limit");
    check(&format!("#define f(x) x\n{}1{}", "f(".repeat(300), ")".repeat(300)), "macro-limit");
    check(&format!("#if {}1\n#endif", "(".repeat(300)), "invalid-condition");
    let doubling: String = (0..40).map(|level| format!("#define M{} M{level} M{level}\n", level + 1)).collect();
    check(&(doubling + "M40"), "macro-limit");
}

#[test]
fn a_header_name_may_look_like_the_start_of_a_comment() {
    check_with("#include <a/*b>\nx y */ z w", &[("a/*b", "1 2 3")], "1 2 3 x y * / z w");
}

#[test]
fn the_fingerprint_follows_the_effect_of_defines() {
    let of = |defines: &[&str]| {
        let settings =
            Settings { defines: defines.iter().map(|&define| define.into()).collect(), ..Settings::default() };
        run_with("#include \"a.h\"\nA b", &Files(&[("a.h", "c d")]), &settings, Some(&Texts::new(usize::MAX))).1
    };
    assert!(of(&[]) == of(&["UNUSED=d b"]) && of(&["A=1"]) == of(&["X", "A=X"]));
    assert!(of(&["A=1"]) != of(&["A=2"]) && of(&["A=c"]) != of(&["A=d"]));
}

#[test]
fn an_empty_variadic_argument_keeps_its_comma() {
    check("#define f(a, ...) g(a, ##__VA_ARGS__)\n#define h(...) g(0, ##__VA_ARGS__)\nf(1,) h()", "g ( 1 , ) g ( 0 )");
}

#[test]
fn the_line_in_a_body_is_that_of_the_end_of_the_call() {
    check("#define at(x) x __LINE__\nat(\n__LINE__\n)", "3 4");
}

#[test]
fn a_byte_is_signed_and_limits_are_predefined() {
    check("#if '\\xff' == -1 && __FLT_MIN_EXP__ == -125 && !__has_warning(\"-Wx\")\nyes\n#endif", "yes");
}
