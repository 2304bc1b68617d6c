using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>Keeps behind the target, and out of its way.</summary>
    [AddComponentMenu("Ludens/Behaviours/Follow Leader")]
    public sealed class FollowLeader : TargetSteering
    {
        [Min(0)] public float distance = 2;

        internal override bool Describe(ref Rule rule)
        {
            rule.Distance = distance;
            return Aim(BehaviourKind.FollowLeader, ref rule);
        }
    }
}
