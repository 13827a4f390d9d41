// An inout argument in shared memory does not store back what the callee left alone: other threads may have changed it.
// RUN: %hlslc -T cs_6_6 %s | FileCheck %s --implicit-check-not="store i32"
// RUN: %hlslc -T cs_6_6 -Od %s | FileCheck %s --implicit-check-not="store i32 {{.*}}addrspace"
// RUN: %hlslc -T lib_6_8 %s -DNODE | FileCheck %s --check-prefix=NODE --implicit-check-not="store i32"
struct Tile { uint limit, count; };
groupshared Tile tiles[2];
RWStructuredBuffer<uint> results;

uint limitOf(inout Tile tile, uint steps) {
  uint sum = 0;
  for (uint i = 0; i < steps; i++) sum += results[i] * tile.limit;
  return sum;
}
void setLimit(inout Tile tile) { tile.limit = 77; }

#ifdef NODE
// NODE: store i32 77
[Shader("node")] [NodeLaunch("broadcasting")] [NodeDispatchGrid(1, 1, 1)] [numthreads(64, 1, 1)]
void node(RWDispatchNodeInputRecord<Tile> input) { setLimit(input.Get()); }
#else
// CHECK: store i32 77
// CHECK: store i32 78
[numthreads(64, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  setLimit(tiles[thread & 1]);
  Tile copy = tiles[thread >> 5];
  copy.limit = 78;
  tiles[thread >> 5] = copy;
  GroupMemoryBarrierWithGroupSync();
  if (thread < limitOf(tiles[0], thread)) InterlockedAdd(tiles[0].count, 1);
  GroupMemoryBarrierWithGroupSync();
  results[thread] = tiles[thread & 1].count;
}
#endif
