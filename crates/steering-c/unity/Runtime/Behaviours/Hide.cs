using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>Keeps an obstacle between itself and the target.</summary>
    [AddComponentMenu("Ludens/Behaviours/Hide")]
    public sealed class Hide : TargetSteering
    {
        internal override bool Describe(ref Rule rule) => Aim(BehaviourKind.Hide, ref rule);
    }
}
