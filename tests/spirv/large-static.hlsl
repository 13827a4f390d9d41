// A large static that changes is a private variable, whose first value costs no code.
// RUN: %hlslc -spirv -T cs_6_0 %s | FileCheck %s
// RUN: %hlslc -spirv -T cs_6_0 -Od %s | FileCheck %s

RWStructuredBuffer<uint> results;
static uint table[16384];
static uint seeded[3000] = (uint[3000])5;

// CHECK-DAG: [[ZEROS:%[a-z_0-9]+]] = OpConstantNull %_arr_uint_uint_16384
// CHECK-DAG: [[FIVES:%[a-z_0-9]+]] = OpConstantComposite %_arr_uint_uint_3000 %uint_5 %uint_5
// CHECK-DAG: %table = OpVariable {{.*}} Private [[ZEROS]]
// CHECK-DAG: %seeded = OpVariable {{.*}} Private [[FIVES]]
// CHECK-COUNT-3: OpStore
// CHECK-NOT: OpStore
[numthreads(1, 1, 1)] void main() {
    table[results[0]] = 1;
    seeded[results[1]] += table[results[2]];
    results[0] = seeded[results[3]];
}

// A patch constant function shares it.
// RUN: %hlslc -spirv -T hs_6_0 -E hull %s | FileCheck %s --check-prefix HULL
// HULL: OpControlBarrier
// HULL: OpAccessChain {{.*}} %seeded %uint_7
struct Point { uint index : INDEX; };
struct Factors { float edges[2] : SV_TessFactor; };
Factors factors() { return (Factors)seeded[7]; }
[domain("isoline"), partitioning("integer"), outputtopology("line"), outputcontrolpoints(1), patchconstantfunc("factors")]
Point hull(InputPatch<Point, 1> patch) {
    seeded[7] = patch[0].index;
    return patch[0];
}
