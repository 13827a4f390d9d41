// RUN: not %hlslc -T ps_6_0 -E branches %s 2>&1 | FileCheck %s --check-prefix=BRANCH
// RUN: not %hlslc -T ps_6_0 -E branches -Od %s 2>&1 | FileCheck %s --check-prefix=USE
// RUN: not %hlslc -T ps_6_0 -E partly %s 2>&1 | FileCheck %s --check-prefix=PARTLY
// RUN: %hlslc -T ps_6_0 -E guarded %s | FileCheck %s --check-prefix=GUARDED

Texture2D day, night;

float4 branches(bool dark : DARK) : SV_Target {
  Texture2D sky = day;
  // BRANCH: :[[@LINE+1]]:3: error: {{.*}} [ambiguous-resource]
  if (dark)
    // BRANCH: :[[@LINE+1]]:{{[0-9]+}}: note: it may come from here
    sky = night;
  // BRANCH: :[[@LINE+2]]:10: note: it is used here
  // USE: :[[@LINE+1]]:10: error: {{.*}} [ambiguous-resource]
  return sky.Load(0);
}

float4 partly(bool dark : DARK) : SV_Target {
  Texture2D sky;
  // PARTLY: :[[@LINE+1]]:3: error: {{.*}} some path does not assign it
  if (dark) sky = night;
  return sky.Load(0);
}

// GUARDED: @dx.op.textureLoad
float4 guarded(bool dark : DARK) : SV_Target {
  Texture2D sky;
  if (dark) sky = night;
  return dark ? sky.Load(0) : 1;
}
