// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s

// Namespaces, `using`, aliases and enums.

#include "Inputs/show.hlsli"

namespace outer {
static const int depth = 1;
int which(int value) { return 10; }
namespace inner {
static const int depth = 2;
int total() { return depth + outer::depth; }
}
}
namespace other { int which(float value) { return 20; } }
using namespace outer;
using other::which;

enum Level { Low = 1, High = Low << 2, Higher };
enum class Side : uint { Left = 3, Right };

struct Light { int power; };
typedef Light Lights[2];
using Count = uint2;

[numthreads(1, 1, 1)]
void main() {
  show(inner::total()); // CHECK: undef, i32 3,
  show(which(1)); // CHECK: undef, i32 10,
  show(which(1.5)); // CHECK: undef, i32 20,
  Level both = Low | Higher;
  show(both); // CHECK: undef, i32 5,
  show((int)Side::Right); // CHECK: undef, i32 4,
  show(sizeof(Lights) + sizeof(Count)); // CHECK: undef, i32 16,
  int depth = 7;
  {
    int depth = 8;
    show(depth); // CHECK: undef, i32 8,
  }
  Light Light = { depth };
  show(Light.power); // CHECK: undef, i32 7,
  // This enum has no negative values, so it is unsigned, but among other types it acts as an `int`.
  show(Low - High > Low); // CHECK: undef, i32 1,
  show(Low - 4); // CHECK: undef, i32 -3,
}
