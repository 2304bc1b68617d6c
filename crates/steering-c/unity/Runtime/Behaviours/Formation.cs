using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>Keeps a place beside the target, which should be a vehicle.</summary>
    [AddComponentMenu("Ludens/Behaviours/Formation")]
    public sealed class Formation : TargetSteering
    {
        public float ahead = -2, right = 2, above;

        readonly Vec3[] place = new Vec3[1];

        internal override bool Describe(ref Rule rule)
        {
            // The library's left is right-handed, as Unity's axes are only when seen in 2D.
            place[0] = new Vec3(ahead, Vehicle.World.IsFlat ? -right : right, above);
            rule.Points = place;
            return Aim(BehaviourKind.Formation, ref rule);
        }
    }
}
