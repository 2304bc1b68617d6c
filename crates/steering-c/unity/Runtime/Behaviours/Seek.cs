using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>Heads for the target, and through it.</summary>
    [AddComponentMenu("Ludens/Behaviours/Seek")]
    public sealed class Seek : TargetSteering
    {
        internal override bool Describe(ref Rule rule) => Aim(BehaviourKind.Seek, ref rule);
    }
}
