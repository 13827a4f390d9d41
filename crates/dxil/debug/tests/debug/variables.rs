//! That a debugger sees the right values: all of them under `-Od`, and never a wrong one at any level.

use hlslc_container::PartKind;

use crate::debugger::{self, PRELUDE};
use crate::{compile_source, debug_module, part};

const GROUPS: u32 = 6;

/// `source` has a function `void run(uint seed)`.
fn check(source: &str) {
    let source = format!("{PRELUDE}{source}\n[numthreads(1, 1, 1)] void main(uint3 id : SV_GroupID) {{ run(id.x); }}");
    for level in ["-Od", "-O3"] {
        let [plain, traced] = ["", " -Zi"].map(|flag| compile_source(&source, &format!("-T cs_6_6 {level}{flag}")));
        assert!(part(&plain.object, PartKind::PROGRAM) == part(&traced.object, PartKind::PROGRAM), "{source}");
        let module = debug_module(&traced.pdb);
        hlslc_llvm::verify(&module.llvm).unwrap();
        let shown = debugger::run(module, &source, GROUPS);
        for shown in &shown {
            let may_be_gone = level != "-Od" && shown.watched.is_none();
            let (expression, stored) = (&shown.expression, Some(shown.stored));
            assert!(may_be_gone || shown.watched == stored, "{level}: {expression}: {shown:?} in\n{source}");
        }
        assert!(shown.iter().any(|shown| shown.watched.is_some()), "{level}: nothing is known in\n{source}");
    }
}

#[test]
fn members_and_components_have_their_offsets() {
    check(
        "typedef float2 Pair;
        struct Empty {};
        struct Base : Empty { uint b; };
        struct Item : Base { min16float small; double wide; Pair pairs[2][3]; row_major float2x3 m; uint last; };
        void run(uint seed) {
            Item item = (Item)seed;
            item.pairs[1][2].y = seed + 0.5; item.m[1][0] = seed * 3; item.last = seed ^ 9; item.b += 4;
            SHOW(item.b); SHOW(item.pairs[1][2].y); SHOW(item.pairs[0][1].x); SHOW(item.m._21); SHOW(item.last);
            column_major uint2x2 m = { seed, seed + 1, seed + 2, seed + 3 };
            SHOW(m._12); SHOW(m._21);
            uint4 v = seed;
            v.wy = uint2(7, 8); v[seed & 3] += 20;
            SHOW(v.x); SHOW(v.y); SHOW(v.w);
        }",
    );
}

#[test]
fn inner_names_hide_outer_ones_and_each_call_has_its_own() {
    check(
        "static uint x = 100;
        template<typename T> T twice(T x) { SHOW(x); x += x; SHOW(x); return x; }
        void count() { x++; SHOW(x); }
        void run(uint seed) {
            SHOW(x);
            uint x = twice(seed) + twice(seed + 1);
            { float x = twice(seed + 0.25); SHOW(x); count(); }
            for (uint x = 0; x < seed; x++) { SHOW(x); count(); }
            SHOW(x);
        }",
    );
}

#[test]
fn parameters_that_are_passed_in_place_have_both_names() {
    check(
        "struct Counter { uint pad; uint n; void add(uint k) { n += k; SHOW(this.n); } };
        void swap(inout uint2 pair, out uint sum) { pair = pair.yx; sum = pair.x + pair.y; SHOW(pair.x); SHOW(sum); }
        void run(uint seed) {
            uint4 v = seed + uint4(1, 2, 3, 4);
            uint sum;
            swap(v.wy, sum);
            SHOW(v.w); SHOW(v.y); SHOW(sum);
            Counter counters[2] = { 0, seed, 1, 5 };
            counters[1].add(seed); counters[seed & 1].add(3);
            SHOW(counters[0].n); SHOW(counters[1].n);
        }",
    );
}

#[test]
fn arrays_with_a_variable_index_are_read_from_memory() {
    check(
        "struct Cell { uint a; uint2 b[2]; };
        static uint totals[3];
        void look(uint flat[4], uint at) { uint got = flat[at]; SHOW(got); SHOW(flat[2]); }
        void run(uint seed) {
            uint flat[4] = { 1, seed, 3, 4 };
            flat[seed & 3] = 50;
            SHOW(flat[0]); SHOW(flat[1]); look(flat, seed & 1);
            Cell cells[3] = (Cell[3])seed;
            cells[seed % 3].b[seed & 1].y = 77;
            SHOW(cells[2].b[0].y); SHOW(cells[1].b[1].y); SHOW(cells[1].a);
            totals[seed % 3] += 2;
            SHOW(totals[1]);
        }",
    );
}

#[test]
fn copies_of_constants_are_known_once_read() {
    check(
        "struct Light { uint kind; uint3 at; };
        cbuffer Scene { Light lights[8]; };
        void run(uint seed) {
            for (uint i = 0; i < seed; i++) { Light light = lights[i]; SHOW(light.kind); SHOW(light.at.z); }
        }",
    );
}

#[test]
fn assignments_without_code_still_count() {
    check(
        "void run(uint seed) {
            uint k = 1;
            SHOW(k);
            for (uint i = 0; i < seed; i++) SHOW(i);
            k = 5;
            for (uint j = 0; j < seed; j++) SHOW(k);
            if (seed > 2) k = 6;
            SHOW(k);
            switch (seed) { case 1: k = 7; case 2: SHOW(k); k = 8; break; default: k = 9; }
            SHOW(k);
        }",
    );
}

/// Writes functions of random assignments, branches, loops and calls.
struct Generator {
    state: u64,
    text: String,
}

impl Generator {
    const PLACES: [&str; 7] = ["a", "b", "c", "v.x", "v.y", "g", "p"];
    const DEEPEST: u32 = 3;

    fn below(&mut self, count: usize) -> usize {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.state >> 33) as usize % count
    }

    fn block(&mut self, depth: u32, callee: Option<usize>, is_in_loop: bool) {
        self.text += "{\n";
        for _ in 0..=self.below(4) {
            self.statement(depth, callee, is_in_loop);
        }
        self.text += "}\n";
    }

    fn statement(&mut self, depth: u32, callee: Option<usize>, is_in_loop: bool) {
        let [x, y, z] = [(); 3].map(|()| Self::PLACES[self.below(Self::PLACES.len())]);
        let (n, kind) = (self.below(5), self.below(if depth < Self::DEEPEST { 14 } else { 10 }));
        self.text += &match (kind, callee) {
            (0, _) => format!("{x} = {n};\n"),
            (1, _) => format!("{x} = {y};\n"),
            (2 | 3, _) => format!("{x} = {y} * 3 + {z} + {n};\n"),
            (4, Some(callee)) => format!("{x} = f{callee}({y}, {z});\n"),
            (5, _) if is_in_loop => format!("if ({x} & 1) {};\n", ["break", "continue"][n % 2]),
            (6, _) => format!("if ({x} == {n}) return {y};\n"),
            (10 | 11, _) => format!("if ({x} % 3 == {n} % 3)"),
            (12, _) => format!("for (uint i = 0; i < {x} % 3; i++)"),
            (13, _) => format!("for (uint i = 0; i < {n} % 3; i++)"),
            _ => format!("SHOW({x});\n"),
        };
        if kind >= 10 {
            self.block(depth + 1, callee, is_in_loop || kind >= 12);
        }
        if kind == 11 {
            self.text += "else";
            self.block(depth + 1, callee, is_in_loop);
        }
    }

    fn function(&mut self, number: usize) {
        self.text +=
            &format!("uint f{number}(uint a, inout uint p) {{\nuint b = 1, c = a + p; uint2 v = uint2(a, 2);\n");
        (0..3).for_each(|_| self.block(0, number.checked_sub(1), false));
        self.text += "SHOW(b); return c;\n}\n";
    }
}

#[test]
fn random_programs_show_their_values() {
    for seed in 0..40 {
        let mut generator = Generator { state: seed, text: "static uint g = 4;\n".to_owned() };
        (0..2).for_each(|number| generator.function(number));
        check(&(generator.text + "void run(uint seed) { uint p = seed * 7; SHOW(p); f1(seed, p); SHOW(p); SHOW(g); }"));
    }
}
