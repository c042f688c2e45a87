#include "sim/src/physics/engine.h"
#include "support/src/portable_math.h"

namespace tendril::sim {
namespace {

constexpr double kPullHz = 10;
constexpr double kStrongestPullPxPerS2 = 60'000;

float stiffness_of(const Spring& spring) {
  const double omega = portable::kTau * spring.hz;
  return static_cast<float>(spring.kg * omega * omega);
}

float damping_of(const Spring& spring) {
  return static_cast<float>(2 * spring.kg * spring.damping_ratio * portable::kTau * spring.hz);
}

}  // namespace

JointId Physics::Engine::keep(const b2JointDef& definition) {
  if (free_joints.empty()) {
    free_joints.push_back(static_cast<JointId>(joints.size()));
    joints.push_back(nullptr);
  }
  const JointId id = free_joints.back();
  free_joints.pop_back();
  joint(id) = world.CreateJoint(&definition);
  return id;
}

JointId Physics::add_joint(BodyId from, BodyId to, const Span& span, Point on_to) {
  b2DistanceJointDef definition;
  definition.bodyA = &engine_->body(from);
  definition.bodyB = &engine_->body(to);
  definition.localAnchorB = to_metres(on_to);
  definition.collideConnected = true;
  const JointId joint = engine_->keep(definition);
  set_span(joint, span);
  return joint;
}

void Physics::set_span(JointId joint, const Span& span) {
  auto& distance = *static_cast<b2DistanceJoint*>(engine_->joint(joint));
  distance.SetStiffness(stiffness_of(span.spring));
  distance.SetDamping(damping_of(span.spring));
  distance.SetLength(to_metres(span.rest_px));
  // Each limit is clamped by the other as it stands.
  distance.SetMinLength(0);
  distance.SetMaxLength(to_metres(span.most_px));
  distance.SetMinLength(to_metres(span.least_px));
  distance.GetBodyA()->SetAwake(true);
  distance.GetBodyB()->SetAwake(true);
}

JointId Physics::add_pull(BodyId body, Point at, double kg) {
  const Spring spring{kg, kPullHz, 1};
  b2MouseJointDef definition;
  definition.bodyA = engine_->nowhere;
  definition.bodyB = &engine_->body(body);
  definition.target = to_metres(at);
  definition.maxForce = to_metres(kg * kStrongestPullPxPerS2);
  definition.stiffness = stiffness_of(spring);
  definition.damping = damping_of(spring);
  definition.bodyB->SetAwake(true);
  return engine_->keep(definition);
}

void Physics::set_target(JointId pull, Point target) {
  static_cast<b2MouseJoint*>(engine_->joint(pull))->SetTarget(to_metres(target));
}

void Physics::remove(JointId joint) {
  engine_->world.DestroyJoint(engine_->joint(joint));
  engine_->free_joints.push_back(joint);
}

}  // namespace tendril::sim
