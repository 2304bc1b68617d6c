using Ludens.Core;
using UnityEngine;

namespace Ludens
{
    /// <summary>Keeps with its neighbours.</summary>
    [AddComponentMenu("Ludens/Behaviours/Cohesion")]
    public sealed class Cohesion : FlockSteering
    {
        internal override bool Describe(ref Rule rule) => Look(BehaviourKind.Cohesion, ref rule);
    }
}
