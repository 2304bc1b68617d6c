using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>Keeps off the edges of obstacles.</summary>
    [AddComponentMenu("Ludens/Behaviours/Avoid Walls")]
    public sealed class AvoidWalls : Steering
    {
        internal override bool Describe(ref Rule rule)
        {
            rule.Kind = BehaviourKind.AvoidWalls;
            return true;
        }
    }
}
