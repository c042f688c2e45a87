#include "sim/src/physics/engine.h"

namespace tendril::sim {

PullId Physics::add_pull(BodyId body, Point at, double kg) {
  b2MouseJointDef definition;
  definition.bodyA = engine_->nowhere;
  definition.bodyB = &engine_->body(body);
  definition.target = to_metres(at);
  definition.maxForce = to_metres(kg * kStrongestPullPxPerS2);
  definition.stiffness = static_cast<float>(kg * kPullRadiansPerS * kPullRadiansPerS);
  definition.damping = static_cast<float>(2 * kg * kPullRadiansPerS);
  definition.bodyB->SetAwake(true);
  auto& pulls = engine_->pulls;
  const auto id =
      static_cast<PullId>(pulls.empty() ? 0 : static_cast<int>(pulls.rbegin()->first) + 1);
  pulls[id] = static_cast<b2MouseJoint*>(engine_->world.CreateJoint(&definition));
  return id;
}

void Physics::set_target(PullId pull, Point target) {
  engine_->pulls.at(pull)->SetTarget(to_metres(target));
}

void Physics::remove(PullId pull) {
  engine_->world.DestroyJoint(engine_->pulls.extract(pull).mapped());
}

}  // namespace tendril::sim
