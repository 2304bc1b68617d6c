using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>Stops at the target, and tells the vehicle that it has arrived.</summary>
    [AddComponentMenu("Ludens/Behaviours/Arrive")]
    public sealed class Arrive : TargetSteering
    {
        internal override bool Describe(ref Rule rule) => Aim(BehaviourKind.Arrive, ref rule);
    }
}
