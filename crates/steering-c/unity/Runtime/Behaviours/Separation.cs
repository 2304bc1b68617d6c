using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>Keeps apart from its neighbours.</summary>
    [AddComponentMenu("Ludens/Behaviours/Separation")]
    public sealed class Separation : FlockSteering
    {
        internal override bool Describe(ref Rule rule) => Look(BehaviourKind.Separation, ref rule);
    }
}
