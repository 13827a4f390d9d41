// RUN: %hlslc -T ps_6_0 -E main -fcgl %s | FileCheck %s

Buffer<float> few[4];
Buffer<float> many[];

float from_any(Buffer<float> buffers[], uint i) { return buffers[i][0]; }
float from_four(Buffer<float> buffers[4], uint i) { return buffers[i][0]; }

// Neither array is copied, so both can still be indexed at run time.
// CHECK: bitcast [4 x %"class.Buffer<float>"]* @"\01?few@@{{.*}} to [0 x
// CHECK: bitcast [0 x %"class.Buffer<float>"]* @"\01?many@@{{.*}} to [4 x
float main(uint i : I) : SV_Target { return from_any(few, i) + from_four(many, i); }
