// RUN: not %hlslc -T cs_6_6 -E main %s 2>&1 | FileCheck %s --implicit-check-not error:

// A declaration that fails gives one error, and its uses give none.

int size;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: an array size must be an integer constant
float table[size];
float first() { return table[0]; }
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: redefinition of 'size'
float size;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'row_major' and 'column_major' apply only to matrices
row_major float4 row;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this needs a 't' register
Texture2D image : register(u0);
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this register contradicts an earlier one
SamplerState filter : register(s0) : register(s1);
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'packoffset' is only valid in a constant buffer
float loose : packoffset(c1);
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'Node' is not yet defined
struct Node { Node next; };
Node root;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this bit field's width must be from 1 to 32
struct Packed { uint bits : 33; };
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a struct cannot have a typedef
struct Named { typedef int Id; };
interface Drawable { void draw(); };
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a variable cannot have type 'Drawable'
static Drawable shape;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: control may reach the end of 'halve'
int halve(int value) { if (value > 0) return value / 2; }
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this parameter needs a default
void skip(int first = 1, int second) {}
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'nointerpolation' and 'centroid' cannot be used together
void mixed(nointerpolation centroid float value) {}
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: templates are instantiated more than 256 deep
template <int N> struct Endless { static const int value = Endless<N + 1>::value; };
static const int endless = Endless<0>::value;

int odd(int value);
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: recursive functions are not allowed: 'even'
int even(int value) { return value == 0 ? 1 : odd(value - 1); }
int odd(int value) { return even(value - 1); }

[numthreads(1, 1, 1)]
void main() {
  even(2);
}
