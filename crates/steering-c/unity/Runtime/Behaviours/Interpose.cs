using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>Keeps midway between two targets.</summary>
    [AddComponentMenu("Ludens/Behaviours/Interpose")]
    public sealed class Interpose : TargetSteering
    {
        public Transform other;

        internal override bool Describe(ref Rule rule)
        {
            return Aim(BehaviourKind.Interpose, ref rule) && Locate(other, ref rule.Other);
        }
    }
}
