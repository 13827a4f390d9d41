// RUN: not %hlslc -T lib_6_8 %s 2>&1 | FileCheck %s

struct Item { uint value; };
struct Empty {};
struct Bound { Texture2D image; };

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'float4' cannot be the element type of NodeOutput: it must be a struct
void Vector(NodeOutput<float4> output) {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} it must not be empty
void Nothing(NodeOutput<Empty> output) {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} it must consist of numbers
void Resource(NodeOutput<Bound> output) {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'globallycoherent' applies only to
void Coherent(globallycoherent RWThreadNodeInputRecord<Item> input) {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: cannot write to 'GroupNodeInputRecords<Item>', which is read-only
void Write(GroupNodeInputRecords<Item> inputs) { inputs[0].value = 1; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: type 'ThreadNodeInputRecord<Item>' does not provide a subscript
uint Subscript(ThreadNodeInputRecord<Item> input) { return input[0].value; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: too many arguments for 'Get'
uint Index(DispatchNodeInputRecord<Item> input) { return input.Get(0).value; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: no member named 'OutputComplete'
void Complete(NodeOutput<Item> output) { output.OutputComplete(); }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: FinishedCrossGroupSharing needs [NodeTrackRWInputSharing]
bool Finish(RWDispatchNodeInputRecord<Item> input) { return input.FinishedCrossGroupSharing(); }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: this names an unknown kind of memory
void Memory() { Barrier(16, 0); }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a barrier's flags are
void Flags() { Barrier(UAV_MEMORY, 16); }
