using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>Heads off a moving target.</summary>
    [AddComponentMenu("Ludens/Behaviours/Pursue")]
    public sealed class Pursue : TargetSteering
    {
        internal override bool Describe(ref Rule rule) => Aim(BehaviourKind.Pursue, ref rule);
    }
}
