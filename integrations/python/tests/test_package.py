"""`cargo xtask check-dist wheel` runs these on the installed wheel, in a folder with the samples and `cases.json`."""

import enum
import json
import pickle
import re
import subprocess
import sys
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata, resources
from pathlib import Path

import hlslc

CASES = json.loads(Path("cases.json").read_text())
TINTED = '#include "tint.h"\nfloat4 main() : SV_Target { return TINT * SCALE; }'
FLAT = "float4 main() : SV_Target { return 6; }"


class Samples(unittest.TestCase):
    def check(self, compiler, case):
        output = compiler.compile_file(case["source"], case["profile"], arguments=case["arguments"])
        self.assertTrue(output.object == Path(case["expected"]).read_bytes(), case)

    def test_the_bytes_are_those_of_the_program(self):
        self.assertGreater(len(CASES), 40)
        for case in CASES:
            self.check(hlslc, case)

    def test_threads_share_a_session(self):
        session = hlslc.Session()
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda case: self.check(session, case), CASES))
        self.assertGreater(session.memory_used, 0)

    def test_the_manual_runs(self):
        examples = re.findall(r"```python\n(.*?)```", Path("manual.md").read_text(), re.DOTALL)
        self.assertEqual(len(examples), 2)
        for example in examples:
            exec(example, {})


class Compiling(unittest.TestCase):
    def failure(self, source, **options):
        with self.assertRaises(hlslc.CompileError) as caught:
            hlslc.compile(source, "ps_6_6", **options)
        return caught.exception

    def test_includes_come_from_the_callback(self):
        for header in ["#define TINT 3", b"#define TINT 3", "#define TINT 3".encode("utf-16")]:
            files = {"lib/tint.h": header}
            output = hlslc.compile(TINTED, "ps_6_6", include=files.get, include_folders=["lib"], defines={"SCALE": 2})
            self.assertEqual(output.object, hlslc.compile(FLAT, "ps_6_6").object)
            self.assertEqual(output.includes, ("lib/tint.h",))

    def test_a_callback_hides_the_disk(self):
        source = '#include "hlsl-samples/include/frame.hlsli"\n' + FLAT
        hlslc.compile(source, "ps_6_6")
        self.assertIn("frame.hlsli", str(self.failure(source, include=lambda path: None)))

    def test_a_callback_may_raise_or_compile(self):
        with self.assertRaises(ZeroDivisionError):
            hlslc.compile(TINTED, "ps_6_6", include=lambda path: 1 / 0)
        with self.assertRaises(TypeError):
            hlslc.compile(TINTED, "ps_6_6", include=lambda path: 7)
        session = hlslc.Session()

        def header(path):
            return session.compile("static const int TINT = 3;", "ps_6_6", arguments=["-P"]).preprocessed

        self.assertTrue(session.compile(TINTED, "ps_6_6", include=header, defines={"SCALE": True}).object)

    def test_diagnostics_are_objects(self):
        error = self.failure("\nfloat4 main() : SV_Target { return colour; }", name="é.hlsl")
        (diagnostic,) = error.diagnostics
        self.assertEqual((diagnostic.severity, diagnostic.location), ("error", hlslc.Location("é.hlsl", 2, 36)))
        self.assertIn("colour", diagnostic.message)
        self.assertEqual(pickle.loads(pickle.dumps(error)).diagnostics, error.diagnostics)
        (warning,) = hlslc.compile("float2 main(float4 x : X) : SV_Target { return x; }", "ps_6_6").diagnostics
        self.assertEqual(warning.severity, "warning")

    def test_wrong_arguments_are_errors(self):
        self.assertEqual(self.failure(FLAT, arguments=["-no-such-flag"]).diagnostics[0].code, "invalid-argument")
        for options in [
            {"arguments": "-spirv"},
            {"include_folders": "lib"},
            {"entyr": "main"},
            {"defines": {"A": None}},
        ]:
            with self.assertRaises(TypeError):
                hlslc.compile(FLAT, "ps_6_6", **options)

    def test_an_enum_defines_its_value(self):
        for base, value in [(int, 6), (float, 6.0), (str, "6")]:
            six = enum.Enum("Level", {"SIX": value}, type=base).SIX
            output = hlslc.compile(FLAT.replace("6", "LEVEL"), "ps_6_6", defines={"LEVEL": six})
            self.assertEqual(output.object, hlslc.compile(FLAT, "ps_6_6").object)

    def test_python_may_exit_while_a_daemon_thread_is_in_a_callback(self):
        script = f"""if True:
            import hlslc, threading, time
            started = threading.Event()
            def include(path):
                started.set()
                for _ in range(200):
                    time.sleep(0.0001)
                return "#define TINT 3"
            def work():
                while True:
                    hlslc.compile({TINTED!r}, "ps_6_6", include=include, defines={{"SCALE": 2}})
            threading.Thread(target=work, daemon=True).start()
            started.wait()"""
        run = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
        self.assertEqual((run.returncode, run.stderr), (0, b""))

    def test_deep_nesting_needs_none_of_the_stack_of_python(self):
        def nested(depth):
            return f"float main(float x : X) : SV_Target {{ return {'abs(' * depth}x{')' * depth}; }}"

        with ThreadPoolExecutor() as pool:
            self.assertTrue(pool.submit(hlslc.compile, nested(900), "ps_6_6").result().object)
        self.assertEqual(self.failure(nested(100_000)).diagnostics[0].code, "nesting-limit")

    def test_other_threads_run_during_a_compile(self):
        # With this interval, a thread gets the GIL only when another lets go of it.
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        source = (
            "float main(float x : X) : SV_Target { [unroll] for (int i = 0; i < 20000; i++) x = sin(x); return x; }"
        )
        outputs = []
        worker = threading.Thread(target=lambda: outputs.append(hlslc.compile(source, "ps_6_6")))
        worker.start()
        self.assertEqual(outputs, [])
        worker.join()
        self.assertEqual(len(outputs), 1)


class Containers(unittest.TestCase):
    def test_libraries_link(self):
        sources = {
            "scale": "export float scale() { return 6; }",
            "entry": 'float scale(); [shader("pixel")] float main() : SV_Target { return scale(); }',
        }
        libraries = {name: hlslc.compile(source, "lib_6_6").object for name, source in sources.items()}
        linked = hlslc.link(libraries, "ps_6_6", entry="main").object
        hlslc.validate(linked)
        self.assertIn("float 6.000000e+00", hlslc.disassemble(linked))
        with self.assertRaisesRegex(hlslc.CompileError, "scale"):
            hlslc.link({"entry": libraries["entry"]}, "ps_6_6", entry="main")

    def test_reflection_has_the_bindings(self):
        source = "Texture2D image : register(t3); float4 main() : SV_Target { return image[uint2(0, 0)]; }"
        (resource,) = hlslc.compile(source, "ps_6_6", arguments=["-Qstrip_reflect"]).reflect()["BoundResources"]
        self.assertEqual((resource["Name"], resource["BindPoint"]), ("image", 3))

    def test_damaged_containers_are_errors(self):
        whole = hlslc.compile(FLAT, "ps_6_6").object
        for function in [hlslc.reflect, hlslc.disassemble, hlslc.validate]:
            for damaged in [b"", whole[:100], bytearray(whole[:100])]:
                self.assertRaises(hlslc.ContainerError, function, damaged)


class Package(unittest.TestCase):
    def test_it_has_a_version_types_and_licences(self):
        self.assertEqual(hlslc.__version__, metadata.version("hlslc"))
        self.assertTrue((resources.files("hlslc") / "py.typed").is_file())
        names = {file.name for file in metadata.files("hlslc")}
        self.assertLessEqual({"LICENSE-APACHE", "LICENSE-MIT", "THIRD-PARTY-NOTICES.txt"}, names)
