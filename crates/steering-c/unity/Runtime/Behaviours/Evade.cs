using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>Dodges a moving target.</summary>
    [AddComponentMenu("Ludens/Behaviours/Evade")]
    public sealed class Evade : TargetSteering
    {
        [Tooltip("It heeds the target only within this distance. 0 is always."), Min(0)]
        public float range;

        internal override bool Describe(ref Rule rule)
        {
            rule.Distance = range;
            return Aim(BehaviourKind.Evade, ref rule);
        }
    }
}
