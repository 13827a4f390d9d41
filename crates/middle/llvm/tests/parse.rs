//! What the parser accepts, and where it says that text is wrong.

use hlslc_llvm::{Module, bitcode, parse, text};

fn listing(module: &Module) -> String {
    let mut out = String::new();
    text::print(module, &mut out);
    out
}

/// The listing of `source`, which must survive bitcode and a second parse.
fn normalized(source: &str) -> String {
    let module = parse(source, 1).unwrap();
    let printed = listing(&module);
    assert_eq!(listing(&bitcode::read(&bitcode::write(&module, &Default::default())).unwrap()), printed);
    assert_eq!(listing(&parse(&printed, 1).unwrap()), printed);
    printed
}

/// `^` marks the place of the error.
#[track_caller]
fn refuses(marked: &str, message: &str) {
    let error = parse(&marked.replace('^', ""), 1).map(drop).unwrap_err();
    assert!(error.message.contains(message), "{error}");
    assert_eq!(error.span.start as usize, marked.find('^').map_or(0, |offset| offset + 1), "{error}");
}

#[track_caller]
fn refuses_code(marked: &str, message: &str) {
    refuses(&format!("define void @f(i32 %x, i32* %p) {{ {marked} ret void }}"), message);
}

#[test]
fn listings_come_back_unchanged() {
    for sample in [include_str!("sample.ll"), include_str!("rarities.ll")] {
        assert_eq!(normalized(sample), sample);
    }
}

#[test]
fn anything_may_be_used_before_its_definition() {
    let printed = normalized(
        "!list = !{!7} !7 = !{%B* @b, !{!7}}
         @a = global %B* @b  @b = external global %B
         define i32 @f() #3 { br label %z  y: ret i32 %late  z: %late = call i32 @f() br label %y }
         %B = type { %A }  %A = type { i32 }  attributes #3 = { nounwind }",
    );
    assert!(printed.contains("!0 = !{%B* @b, !1}\n!1 = !{!0}") && printed.contains("ret i32 %late"), "{printed}");
}

#[test]
fn numbers_have_other_spellings() {
    let spellings = [
        ("i32 4294967295", "i32 -1"),
        ("i8 255", "i8 -1"),
        ("i1 1", "i1 true"),
        ("i32 zeroinitializer", "i32 0"),
        ("float 0.5", "float 5.000000e-01"),
        ("float -0.0", "float -0.000000e+00"),
        ("half -2.0", "half 0xHC000"),
        ("[2 x i8] [i8 65, i8 0]", r#"[2 x i8] c"A\00""#),
        (r#"[3 x i8] c"\\\q""#, r#"[3 x i8] c"\5C\5Cq""#),
    ];
    for (written, printed) in spellings {
        assert_eq!(normalized(&format!("@a = global {written}")), format!("\n@a = global {printed}\n"));
    }
}

#[test]
fn constants_must_fit_their_types() {
    refuses("@a = global i8 ^256", "an exact value of the type 'i8'");
    refuses("@a = global i8 ^-129", "an exact value");
    refuses("@a = global float ^0.1", "an exact value");
    refuses("@a = global float ^0x7FF0000000000001", "an exact value");
    refuses("@a = global float ^1", "an exact value");
    refuses("@a = global i32 ^null", "an exact value");
    refuses("@a = global [2 x i32] ^[i32 1]", "not the members");
    refuses("@a = global i32* ^@a", "has the type 'i32**', not 'i32*'");
    refuses("@a = global i32 ^zext (i32 1 to i32)", "do not suit");
    refuses("@a = global i32 0, align ^3", "a power of two");
}

#[test]
fn names_are_defined_once() {
    refuses("@a = external global ^%T", "'%T' is not defined");
    refuses("@a = external global i32 declare void ^@a()", "'@a' is defined twice");
    refuses("declare void @f() ^#0", "'#0' is not defined");
    refuses("!a = !{^!0}", "'!0' is not defined");
    refuses_code("%a = add i32 %x, ^%b %c = add i32 %d, %b", "'%b' is not defined");
    refuses_code("^%x = add i32 1, 2", "'%x' is defined twice");
    refuses_code("^%2 = add i32 1, 2", "the next number is 1");
    refuses_code("br label ^%a b: %a = add i32 1, 2", "has the type 'i32', not 'label'");
    refuses_code("^%a = store i32 1, i32* %p", "has no result");
}

#[test]
fn code_is_verified() {
    refuses_code("^%a = fadd i32 %x, %x", "do not suit");
    refuses_code("^%a = add i32 %b, 1 %b = add i32 %x, 1", "does not dominate");
    refuses_code("^call void @f(i32 1)", "do not suit");
    refuses_code("%a = ^getelementptr i64, i32* %p, i32 1", "do not suit");
    refuses_code("%a = ^extractvalue {i32} undef, 1", "does not have");
    refuses_code("%a = and ^nsw i32 %x, 1", "does not go with 'and'");
    refuses_code("%a = alloca ^void", "no value has the type 'void'");
    refuses_code("store i32 1, i32* %p, ^!dbg !{}", "DILocation");
    refuses("define void @f() { %a = add i32 1, 2 ^}", "expected an instruction");
    refuses("declare internal void @f()", "neither defined nor external");
}

#[test]
fn debug_nodes_have_their_own_fields() {
    refuses("!0 = ^!DILocation(line: 1)", "needs the field 'scope'");
    refuses("!0 = !DIFile(^line: 1)", "no field of DIFile");
    refuses("!0 = !DISubrange(count: 1, ^count: 2)", "given twice");
    refuses("!0 = !DIBasicType(encoding: ^DW_TAG_member)", "a constant of this field");
    refuses("!0 = ^!DIOther()", "expected a node");
}

#[test]
fn broken_text_is_refused() {
    refuses("^float4 main();", "the start of a definition");
    refuses("@a = global i32 0 ^0", "the start of a definition");
    refuses("!0 = !{!^\"open}", "no closing quote");
    refuses("define void @f() ^{ ret void", "never closed");
    refuses("%T = type { [2 x i32 ^}", "expected ']'");
    refuses("@a = global i32 ^", "found the end");
}

#[test]
fn nesting_is_limited() {
    let work = || {
        let arrays = |depth| format!("@a = external global {}i8{}", "[1 x ".repeat(depth), "]".repeat(depth));
        normalized(&arrays(500));
        let chain: String = (0..1000).map(|index| format!("%T{index} = type {{ %T{} }} ", index + 1)).collect();
        let too_deep = [
            arrays(100_000),
            format!("@a = external global i8{}", "*".repeat(100_000)),
            format!("!0 = {}{}", "!{".repeat(100_000), "}".repeat(100_000)),
            chain + "%T1000 = type opaque",
            "%T = type { %T* }".to_owned(),
        ];
        for source in too_deep {
            assert!(parse(&source, 1).is_err_and(|error| error.message.contains("more than 512 deep")));
        }
    };
    std::thread::Builder::new().stack_size(8 << 20).spawn(work).unwrap().join().unwrap();
}
