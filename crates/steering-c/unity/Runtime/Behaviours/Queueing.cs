using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>Waits behind whoever is ahead.</summary>
    [AddComponentMenu("Ludens/Behaviours/Queueing")]
    public sealed class Queueing : Steering
    {
        [Min(0)] public float gap = 0.5f;

        internal override bool Describe(ref Rule rule)
        {
            rule.Kind = BehaviourKind.Queue;
            rule.Distance = gap;
            return true;
        }
    }
}
