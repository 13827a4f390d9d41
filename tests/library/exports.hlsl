// RUN: %hlslc -T lib_6_3 %s | FileCheck %s --check-prefixes=SHADERS,MARKED --implicit-check-not=define
// RUN: %hlslc -T lib_6_3 -default-linkage external %s \
// RUN:   | FileCheck %s --check-prefixes=SHADERS,MARKED,PLAIN --implicit-check-not=define
// RUN: %hlslc -T lib_6_3 -export-shaders-only %s | FileCheck %s --check-prefix=SHADERS --implicit-check-not=define
// RUN: %hlslc -T lib_6_3 -exports "First,Second=Miss" %s | FileCheck %s --check-prefix=NAMED --implicit-check-not=define
// RUN: not %hlslc -T lib_6_3 -exports Absent %s 2>&1 | FileCheck %s --check-prefix=ABSENT

struct Payload { float value; };
static float Hidden(float value) { return value + 1; }

// SHADERS: define void @"\01?Miss@@YAXUPayload@@@Z"
// NAMED: define void @"\01?First@@YAXUPayload@@@Z"
// NAMED: define void @"\01?Second@@YAXUPayload@@@Z"
[shader("miss")] void Miss(inout Payload payload) { payload.value = Hidden(payload.value); }
// SHADERS: define void @Pixel()
[shader("pixel")] float4 Pixel(float4 color : COLOR) : SV_Target { return color; }
// MARKED: define float @"\01?Marked@@YAMXZ"
export float Marked() { return 1; }
// PLAIN: define float @"\01?Plain@@YAMXZ"
float Plain() { return 2; }

// ABSENT: error: could not find a target for the export 'Absent'
