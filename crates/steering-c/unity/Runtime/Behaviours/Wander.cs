using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>Roams.</summary>
    [AddComponentMenu("Ludens/Behaviours/Wander")]
    public sealed class Wander : Steering
    {
        [Tooltip("0 is the vehicle's maximum."), Min(0)]
        public float speed;

        internal override bool Describe(ref Rule rule)
        {
            rule.Kind = BehaviourKind.Wander;
            rule.Speed = speed;
            return true;
        }
    }
}
