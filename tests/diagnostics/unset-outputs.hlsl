// RUN: %hlslc -T ps_6_0 %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %hlslc -T ps_6_0 -Wuninitialized -Wno-parameter-usage %s 2>&1 | FileCheck %s --check-prefix=LOCALS --implicit-check-not=warning:

void early(bool isHit, out float distance) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the 'out' parameter 'distance' is returned here, but has never been set
  if (!isHit) return;
  distance = 1;
}

void oneSided(bool isHit, out float distance) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: one way out of this branch leaves the 'out' parameter 'distance' unset
  if (isHit) distance = 1;
}

void added(out uint count) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the 'out' parameter 'count' is read here
  count++;
}

// Each of these may be right, or is meant.
void related(int side, out float sign) { if (side < 0) sign = -1; if (side >= 0) sign = 1; }
void looped(uint count, out uint last) { for (uint i = 0; i < count; i++) last = i; }
void listed(uint kind, out uint size) { switch (kind) { case 0: size = 4; break; case 1: size = 8; } }
void handedOn(out float sine, out float cosine) { sincos(1.0, sine, cosine); }
void unused([[maybe_unused]] out float value) {}

float2 main(float x : X) : SV_Target {
  float some;
  float2 none;
  // LOCALS: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [-Wsometimes-uninitialized]
  if (x > 0) some = x;
  // LOCALS: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [-Wuninitialized-read]
  return max(some, none);
}
