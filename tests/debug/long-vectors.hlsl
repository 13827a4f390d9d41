// A long vector is one value, and so one piece of its variable.
// RUN: %hlslc -T cs_6_9 -Zi -Od %s | FileCheck %s

struct Tagged { uint tag; vector<float, 8> numbers; };
RWByteAddressBuffer buffer;

[numthreads(1, 1, 1)]
void main() {
    Tagged tagged = { 1, buffer.Load<vector<float, 8> >(0) };
    buffer.Store(32, tagged.numbers);
    tagged.numbers = buffer.Load<vector<float, 8> >(64);
}

// CHECK: (metadata <8 x float> %{{.*}} ; var:"tagged" !DIExpression(DW_OP_bit_piece, 32, 256)
// CHECK: undef, {{.*}} ; var:"tagged" !DIExpression(DW_OP_bit_piece, 32, 256)
// CHECK: name: "c7", {{.*}} offset: 224,
