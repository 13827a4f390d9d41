// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s
// RUN: not %hlslc -T cs_6_6 -E main -D UNDEFINED %s 2>&1 | FileCheck %s --check-prefix=UNDEFINED

// `struct Name` declares a name that is new, in the namespace around it.

#include "Inputs/show.hlsli"

int first(struct Pair pair);
struct Reader { int second(class Pair pair); int count(struct Heap heap); };
namespace inner { struct Made make(); }

struct Pair { int x, y; };
struct Heap { int count; };
namespace inner {
struct Made { int z; };
Made make() { Made made = {3}; return made; }
}

int first(Pair pair) { return pair.x; }
int Reader::second(Pair pair) { return pair.y; }
int Reader::count(Heap heap) { return heap.count; }

[numthreads(1, 1, 1)]
void main() {
  struct Pair pair = {1, 2};
  struct RayDesc ray = (RayDesc)5;
  Reader reader;
  show(first(pair)); // CHECK: undef, i32 1,
  show(reader.second(pair)); // CHECK: undef, i32 2,
  show(inner::make().z); // CHECK: undef, i32 3,
  show(reader.count((Heap)4)); // CHECK: undef, i32 4,
  show(ray.TMin); // CHECK: undef, i32 5,
#ifdef UNDEFINED
  struct Nothing nothing; // UNDEFINED: error: 'Nothing' is not yet defined
#endif
}
