using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>Follows the <see cref="SteeringGrid"/> to a target that seldom moves.</summary>
    [AddComponentMenu("Ludens/Behaviours/Follow Flow")]
    public sealed class FollowFlow : TargetSteering
    {
        internal override bool Describe(ref Rule rule)
        {
            if (!Aim(BehaviourKind.FollowFlow, ref rule)) return false;
            rule.Target = new Target { Point = Vehicle.World.ToCore(target.position) };
            return true;
        }
    }
}
