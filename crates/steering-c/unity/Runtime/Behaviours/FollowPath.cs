using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>Follows two or more waypoints. Moving one starts the path again.</summary>
    [AddComponentMenu("Ludens/Behaviours/Follow Path")]
    public sealed class FollowPath : Steering
    {
        public Transform[] waypoints = { };
        public bool loop;
        [Tooltip("0 is the vehicle's maximum."), Min(0)]
        public float speed;

        Vec3[] points = { };

        internal override bool Describe(ref Rule rule)
        {
            System.Array.Resize(ref points, waypoints.Length);
            for (int i = 0; i < points.Length; i++)
            {
                if (waypoints[i] == null) return false;
                points[i] = Vehicle.World.ToCore(waypoints[i].position);
            }
            rule.Kind = BehaviourKind.FollowPath;
            rule.Points = points;
            rule.Closed = loop;
            rule.Speed = speed;
            return points.Length > 1;
        }
    }
}
