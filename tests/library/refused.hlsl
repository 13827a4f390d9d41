// RUN: not %hlslc -T lib_6_3 -DCASE=1 %s 2>&1 | FileCheck %s --check-prefix=PAYLOAD
// RUN: not %hlslc -T lib_6_3 -DCASE=2 %s 2>&1 | FileCheck %s --check-prefix=RESULT
// RUN: not %hlslc -T lib_6_3 -DCASE=3 %s 2>&1 | FileCheck %s --check-prefix=OBJECT
// RUN: not %hlslc -T lib_6_3 -DCASE=4 %s 2>&1 | FileCheck %s --check-prefix=RECURSION
// RUN: not %hlslc -T lib_6_3 -DCASE=5 -HV 202x %s 2>&1 | FileCheck %s --check-prefix=GROUPSHARED
// RUN: not %hlslc -T lib_6_3 -DCASE=6 %s 2>&1 | FileCheck %s --check-prefix=STATIC

struct Payload { float value; };
#if CASE == 1
// PAYLOAD: error: a miss shader must take an 'inout' payload
[shader("miss")] void Miss(Payload payload) {}
#elif CASE == 2
// RESULT: error: a raygeneration shader must return void
[shader("raygeneration")] float Generate() { return 0; }
#elif CASE == 3
// OBJECT: error: the exported or external function 'Read' must not contain a resource
export float Read(Buffer<float> numbers) { return numbers[0]; }
#elif CASE == 5
// GROUPSHARED: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}}groupshared
export void Clear(groupshared float cell) { cell = 0; }
#elif CASE == 6
Buffer<float> tables[2];
// STATIC: :[[@LINE+1]]:{{[0-9]+}}: error: an export cannot use 'current', a static object that may change
static Buffer<float> current = tables[0];
export float Switch() { float old = current[0]; current = tables[1]; return old; }
#else
// RECURSION: error: recursive functions are not allowed
export int Again(int count) { return count ? Again(count - 1) : 0; }
#endif
