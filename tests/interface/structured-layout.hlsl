// RUN: %hlslc -T cs_6_2 -E main -enable-16bit-types %s | FileCheck %s

// Fields align to their scalars, and the stride to the widest of them.

struct Particle {
  // CHECK: age; {{.*}}Offset: 0
  half age;
  // CHECK: mass; {{.*}}Offset: 8
  double mass;
  // CHECK: velocity; {{.*}}Offset: 16
  half3 velocity;
  // CHECK: isAlive; {{.*}}Offset: 24
  bool isAlive;
  // CHECK: Size: 32
};

RWStructuredBuffer<Particle> particles;

[numthreads(1, 1, 1)]
void main() { particles[0].age = 0; }
