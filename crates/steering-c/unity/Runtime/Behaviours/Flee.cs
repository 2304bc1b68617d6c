using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>Runs from the target.</summary>
    [AddComponentMenu("Ludens/Behaviours/Flee")]
    public sealed class Flee : TargetSteering
    {
        [Tooltip("It heeds the target only within this distance. 0 is always."), Min(0)]
        public float range;

        internal override bool Describe(ref Rule rule)
        {
            rule.Distance = range;
            return Aim(BehaviourKind.Flee, ref rule);
        }
    }
}
