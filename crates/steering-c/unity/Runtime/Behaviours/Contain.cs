using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>Keeps inside a box.</summary>
    [AddComponentMenu("Ludens/Behaviours/Contain")]
    public sealed class Contain : Steering
    {
        public Bounds bounds = new Bounds(Vector3.zero, Vector3.one * 40);

        readonly Vec3[] corners = new Vec3[2];

        internal override bool Describe(ref Rule rule)
        {
            corners[0] = Vehicle.World.ToCore(bounds.min);
            corners[1] = Vehicle.World.ToCore(bounds.max);
            rule.Kind = BehaviourKind.Contain;
            rule.Points = corners;
            return true;
        }
    }
}
