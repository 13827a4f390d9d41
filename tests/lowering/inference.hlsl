// Code that cannot run or cannot matter binds nothing, as in DXC.
// RUN: %hlslc -T ps_6_0 -E bits %s | FileCheck %s --implicit-check-not=unneeded
// RUN: %hlslc -T ps_6_0 -E implied %s | FileCheck %s --implicit-check-not=unneeded
// RUN: %hlslc -T ps_6_0 -E labelled %s | FileCheck %s --implicit-check-not=unneeded
// RUN: %hlslc -T ps_6_0 -E carried %s | FileCheck %s --implicit-check-not=unneeded
// RUN: %hlslc -T ps_6_0 -E unset %s | FileCheck %s --implicit-check-not=unneeded
// RUN: %hlslc -T ps_6_0 -E tabled %s | FileCheck %s --implicit-check-not=unneeded
// RUN: %hlslc -T ps_6_0 -E flagged %s | FileCheck %s --implicit-check-not=unneeded
// RUN: %hlslc -T ps_6_0 -E selected %s | FileCheck %s --implicit-check-not=unneeded
// RUN: %hlslc -T ps_6_0 -E guarded %s | FileCheck %s --check-prefix=GUARDED

// CHECK: ; needed
Buffer<uint> needed, unneeded;

uint bits(uint id : ID) : SV_Target {
  uint key = unneeded[0] << 24 | needed[0] << 8 | (unneeded[1] & 0xFF);
  return (key >> 8) & 0xFFFF;
}

uint implied(int level : LEVEL, uint limit : LIMIT) : SV_Target {
  if (level >= 3) return 0;
  if (level == 5) return unneeded[0];
  uint sum = 0;
  for (uint i = 0; i < limit; i++) sum += limit > i ? needed[i] : unneeded[i];
  return sum;
}

uint labelled(uint kind : KIND) : SV_Target {
  switch (kind) {
    case 2: return kind > 1 ? needed[0] : unneeded[0];
    case 4: return 1;
  }
  return 0;
}

uint carried(uint count : COUNT) : SV_Target {
  bool isWarm = true;
  uint sum = 0;
  for (uint i = 0; i < count; i++) {
    if (!isWarm) isWarm = unneeded[i];
    sum += needed[i];
  }
  for (uint j = 0; j < count; j++)
    if (!isWarm) isWarm = unneeded[j];
  return sum + isWarm;
}

// DXC takes an unset integer to equal what it is compared with, and an unset float to be NaN.
uint unset() : SV_Target {
  uint mode;
  float limit;
  if (limit < 1 || mode < 2) return unneeded[0];
  return needed[0];
}

static const float gains[6] = { 0.5, 0.25, 0, 0, 0, 0 };
uint tabled(uint band : BAND) : SV_Target {
  if (gains[band] == 0) return 0;
  return band < 4 ? needed[band] : unneeded[band];
}

uint pick(uint id, out Buffer<uint> source) {
  source = unneeded;
  if (id < 10) return 0;
  if (id > 20) return 1;
  source = needed;
  return 2;
}

uint flagged(uint id : ID) : SV_Target {
  Buffer<uint> source;
  if (pick(id, source) != 2) return 0;
  return source[id];
}

uint selected(uint id : ID) : SV_Target {
  Buffer<uint> source = needed;
  if (id & 1) source = unneeded;
  [branch] if (id & 1) return 7;
  return source[id];
}

// A remainder by zero is undefined, so it stays under its test. One by a constant may be computed anyway.
// GUARDED: br i1
// GUARDED: urem i32 %{{[0-9]+}}, %
// GUARDED-NOT: br i1
// GUARDED: select
uint guarded(uint size : SIZE, uint slot : SLOT) : SV_Target {
  uint wrapped = size ? slot % size : slot;
  return slot > 5 ? wrapped / 3 : wrapped;
}
