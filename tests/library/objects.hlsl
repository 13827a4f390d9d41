// RUN: %hlslc -T lib_6_5 %s | FileCheck %s
// RUN: %hlslc -T lib_6_x -DRESOURCES %s | FileCheck %s --check-prefixes=CHECK,OFFLINE

struct Vertex { float4 position : SV_Position; };

// CHECK-LABEL: define float @"\01?Height{{.*}}"([3 x %struct.Vertex]* nocapture readonly %patch, i32 %index)
// CHECK: getelementptr inbounds [3 x %struct.Vertex], [3 x %struct.Vertex]* %patch, i32 0, i32 %index, i32 0
export float Height(InputPatch<Vertex, 3> patch, uint index) { return patch[index].position.y; }

// CHECK-LABEL: define i1 @"\01?Advance
// CHECK: [[QUERY:%[0-9]+]] = load i32
// CHECK: @dx.op.rayQuery_Proceed.i1(i32 180, i32 [[QUERY]])
export bool Advance(inout RayQuery<0> query) { return query.Proceed(); }

// The result's address comes after `this`.
struct Counter { int count; Vertex Next(); };
// CHECK-LABEL: define float @"\01?Use
// CHECK: call void @"\01?Next@Counter{{.*}}"(%struct.Counter* nonnull %counter, %struct.Vertex* nonnull sret
export float Use(inout Counter counter) { return counter.Next().position.x; }

#ifdef RESOURCES
Buffer<float> table;
struct Material { float scale; Buffer<float> values; };
float Elsewhere(Buffer<float> values);

// OFFLINE-LABEL: define float @"\01?Read{{.*}}"(%struct.Material.hdl* nocapture readonly %material)
// OFFLINE: [[GIVEN:%[0-9]+]] = load %dx.types.Handle
// OFFLINE: @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle [[GIVEN]])
// OFFLINE: @dx.op.bufferLoad
float Read(Material material) { return material.values[0]; }

// OFFLINE-LABEL: define float @"\01?Give
// OFFLINE: [[TABLE:%[0-9]+]] = load %dx.types.Handle, %dx.types.Handle* @"\01?table
// OFFLINE: store %dx.types.Handle [[TABLE]], %dx.types.Handle* [[COPY:%[0-9]+]]
// OFFLINE: call float @"\01?Elsewhere{{.*}}"(%dx.types.Handle* nonnull [[COPY]])
float Give() { return Elsewhere(table); }

// OFFLINE-LABEL: define float @"\01?Choose
// OFFLINE: {{phi|select .*}} %dx.types.Handle
float Choose(Buffer<float> given, bool isOwn) {
  Buffer<float> chosen = given;
  if (isOwn) chosen = table;
  return chosen[0];
}
#endif
