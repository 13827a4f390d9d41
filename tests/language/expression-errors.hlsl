// RUN: not %hlslc -T cs_6_6 -E main %s 2>&1 | FileCheck %s --implicit-check-not error:

// Each mistake gives one error, and checking goes on.

struct Point { int x; };
enum class Side { Left };
void take(float2 value) {}
void take(int2 value) {}
void give(out int value) { value = 1; }
int limit;

[numthreads(1, 1, 1)]
void main() {
  Point point_ = { 1 };
  float3 color = 0;
  const int fixed = 1;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: use of undeclared identifier 'missing'
  int sum = missing + 1;
  sum += 2;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: cannot convert from 'float3' to 'float4'
  float4 longer = color;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: cannot write to a swizzle that repeats a component
  color.xx = 0;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: invalid swizzle 'w' of 'float3'
  sum = color.w;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: index 3 is out of bounds for 'float3'
  sum = color[fixed + 2];
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: no member named 'y' in 'Point'
  sum = point_.y;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: cannot write to 'fixed', which is const
  give(fixed);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: cannot write to 'limit'
  limit = 2;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: no matching function for call to 'take(Point)'
  take(point_);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: ambiguous call to 'take(bool)'
  take(true);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: too few elements for 'float3': expected 3, found 2
  color = float3(1, 2);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: '&' needs integer operands
  sum = color.x & 1;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: cannot convert from 'Side' to 'int' without a cast
  sum = Side::Left;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: '?:' short-circuits
  color = color > 0 ? color : 0;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a condition must be a scalar
  if (color) {}
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'break' is not in a loop or switch
  break;
}
