using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>Steers round obstacles, as spheres. Flying vehicles need it.</summary>
    [AddComponentMenu("Ludens/Behaviours/Avoid Obstacles")]
    public sealed class AvoidObstacles : Steering
    {
        internal override bool Describe(ref Rule rule)
        {
            rule.Kind = BehaviourKind.AvoidObstacles;
            return true;
        }
    }
}
